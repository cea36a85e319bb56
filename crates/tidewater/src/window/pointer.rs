//! What the mouse is doing over the picture in one frame, as a tool needs it.

use eframe::egui::{self, Key, Modifiers, PointerButton, Pos2, Response};
use glam::{DVec2, DVec3};
use tidewater_layout::edit::Ray;

use super::{
    look::{Overlay, theme},
    pick,
    project::Project,
};

/// What a tool works with.
pub struct Hand<'a> {
    pub project: &'a mut Project,
    pub overlay: &'a Overlay,
    pub pointer: Pointer,
    pub context: &'a egui::Context,
}

/// The first button. While the camera has the mouse, there is no pointer at all.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
    pub at: Option<Pos2>,
    pub is_pressed: bool,
    /// From the frame in which it is pressed to the one before it is let go.
    pub is_held: bool,
    /// Whether it has moved far enough since it was pressed that this is no click.
    pub is_dragged: bool,
    pub is_released: bool,
    pub is_double_clicked: bool,
    /// The other button has been clicked, or Esc pressed.
    pub is_dismissed: bool,
    pub modifiers: Modifiers,
    /// Since the last frame.
    pub seconds: f64,
    /// Whether a menu is open, which Esc closes instead.
    has_menu: bool,
}

impl Pointer {
    /// `before` is the pointer of the last frame.
    pub fn read(ui: &egui::Ui, view: &Response, before: Self, is_steering: bool) -> Self {
        let (is_escaped, is_over) =
            (pressed(ui.ctx(), Key::Escape) && !before.has_menu, view.contains_pointer());
        let (is_on_view, has_menu) = (view.is_pointer_button_down_on(), egui::Popup::is_any_open(ui.ctx()));
        let (is_double_clicked, is_put_down) = (view.double_clicked(), view.secondary_clicked());
        ui.input(|input| {
            let mouse = &input.pointer;
            let is_pressed = !is_steering && is_on_view && mouse.button_pressed(PointerButton::Primary);
            let is_held = is_pressed || before.is_held && mouse.primary_down();
            let is_free = is_over && !is_steering && !mouse.any_down();
            Self {
                at: mouse.latest_pos().filter(|_| is_held || before.is_held || is_free),
                is_dragged: before.is_held && (before.is_dragged || mouse.is_decidedly_dragging()),
                is_released: before.is_held && !is_held,
                is_dismissed: is_escaped || is_put_down,
                modifiers: input.modifiers,
                seconds: f64::from(input.stable_dt).min(0.25),
                is_double_clicked,
                is_pressed,
                is_held,
                has_menu,
            }
        })
    }

    pub fn is_clicked(&self) -> bool {
        self.is_released && !self.is_dragged
    }
}

impl Hand<'_> {
    pub fn ray(&self) -> Option<Ray> {
        Some(pick::ray(&self.overlay.camera, self.overlay.rect, self.pointer.at?))
    }

    /// The ground under the pointer.
    pub fn ground(&self) -> Option<DVec3> {
        pick::ground(self.project.stage.ground(), self.ray()?)
    }

    /// The same, or the water over it, but only within the layout's square.
    pub fn surface(&self) -> Option<DVec3> {
        let (ray, stage) = (self.ray()?, &self.project.stage);
        pick::landscape(stage, ray).filter(|at| stage.ground().outside(at.truncate()) <= 0.0)
    }

    /// For a distance from the camera, the metres that look like some points, and no fewer than `least`.
    pub fn reach(&self, points: f64, least: f64) -> impl Fn(f64) -> f64 + use<> {
        let angle =
            points * 2.0 * self.overlay.camera.half_extent(1.0).y / f64::from(self.overlay.rect.height());
        move |distance| (angle * distance).max(least)
    }

    /// Words beside the pointer, on red if they say why something cannot be done.
    pub fn tell(&self, text: impl Into<String>, is_fault: bool) {
        if let Some(at) = self.pointer.at {
            self.overlay.label(
                at + egui::vec2(0.0, 26.0),
                14.0,
                text.into(),
                if is_fault { theme::RED } else { theme::PANEL },
            );
        }
    }

    pub fn pressed(&self, key: Key) -> bool {
        pressed(self.context, key)
    }

    /// Whether a key has been pressed, or is still down.
    pub fn holds(&self, key: Key) -> bool {
        let is_down = self.context.input(|input| input.key_down(key) && input.modifiers.is_none());
        self.pressed(key) || is_down && keys_are_free(self.context)
    }

    /// What `[` and `]` multiply a size by.
    pub fn resizing(&self) -> f64 {
        1.2_f64.powi(i32::from(self.pressed(Key::CloseBracket)) - i32::from(self.pressed(Key::OpenBracket)))
    }

    /// The degrees that R turns something by.
    pub fn turning(&self) -> f64 {
        f64::from(self.pressed(Key::R)) * if self.pointer.modifiers.shift { -15.0 } else { 15.0 }
    }
}

/// The points that something has been dragged by in this frame, right and down.
pub fn dragged(response: &Response) -> DVec2 {
    let moved = response.drag_delta();
    DVec2::new(moved.x.into(), moved.y.into())
}

/// Whether the keys are free for commands, with nothing being typed and no question or menu open.
pub fn keys_are_free(context: &egui::Context) -> bool {
    !context.text_edit_focused()
        && context.memory(|memory| memory.top_modal_layer().is_none())
        && !context.data(|data| data.get_temp(egui::Id::unique(WAS_TYPING)).unwrap_or(false))
}

const WAS_TYPING: &str = "was typing";

/// Notes at the end of a frame that a field has the keys, so that the Enter or Esc that leaves it does nothing more.
pub fn note_typing(context: &egui::Context) {
    let is_typing = context.text_edit_focused();
    context.data_mut(|data| _ = data.insert_temp(egui::Id::unique(WAS_TYPING), is_typing));
}

/// Whether a key has been pressed as a command, without Ctrl or Alt.
pub fn pressed(context: &egui::Context, key: Key) -> bool {
    let is_it = |event: &egui::Event| matches!(event, egui::Event::Key { key: own, pressed: true, modifiers, .. } if *own == key && !modifiers.command && !modifiers.alt);
    context.input(|input| input.events.iter().any(is_it)) && keys_are_free(context)
}
