//! The pictures in the palettes. They are drawn beforehand by `tidewater gallery --palette`, since a weak computer
//! would take minutes over them.

use eframe::egui::{
    self, Align2, Color32, ColorImage, FontId, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui,
    Vec2, WidgetInfo, epaint::RectShape, pos2, vec2,
};

use super::theme;
use crate::window::shelves;

/// The pixels of one picture, and the pictures in a row of the sheet.
pub const THUMBNAIL: [u32; 2] = [128, 96];
pub const THUMBNAIL_COLUMNS: u32 = 10;

const SHEET: &[u8] = include_bytes!("palette.jpg");
const TILE: Vec2 = vec2(68.0, 51.0);
const CAPTION: f32 = 15.0;

/// The sheet, which is decoded when a palette is first opened.
#[derive(Default)]
pub struct Thumbnails(Option<TextureHandle>);

impl Thumbnails {
    /// Tiles for some ids with their names. Gives the place of one that is clicked.
    pub fn grid<'a>(
        &mut self,
        ui: &mut Ui,
        tiles: impl IntoIterator<Item = (&'a str, String)>,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let sheet = self.0.get_or_insert_with(|| {
            let image = image::load_from_memory(SHEET).expect("the sheet is part of the program").into_rgb8();
            let image = ColorImage::from_rgb([image.width() as usize, image.height() as usize], &image);
            ui.ctx().load_texture("palette", image, TextureOptions::LINEAR)
        });
        let (mut clicked, order) = (None, Vec::from_iter(shelves::pictured()));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
            for (index, (id, name)) in tiles.into_iter().enumerate() {
                let cell = order.iter().position(|own| *own == id).map(|cell| cell as u32);
                clicked = clicked.or(tile(ui, sheet, cell, &name, is_chosen(index)).then_some(index));
            }
        });
        clicked
    }
}

fn tile(ui: &mut Ui, sheet: &TextureHandle, cell: Option<u32>, name: &str, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(TILE + vec2(0.0, CAPTION), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, name));
    let (picture, painter) = (Rect::from_min_size(rect.min, TILE), ui.painter());
    match cell {
        Some(cell) => {
            let size = vec2(THUMBNAIL[0] as f32, THUMBNAIL[1] as f32) / sheet.resolution_vec2();
            let corner =
                pos2((cell % THUMBNAIL_COLUMNS) as f32 * size.x, (cell / THUMBNAIL_COLUMNS) as f32 * size.y);
            let inside = Rect::from_min_size(corner, size).shrink2(size * 0.01);
            painter.add(RectShape::filled(picture, 5, Color32::WHITE).with_texture(sheet.id(), inside));
        }
        None => {
            painter.rect_filled(picture, 5, theme::RAISED);
            super::icons::PLACE.paint(
                painter,
                Rect::from_center_size(picture.center(), Vec2::splat(24.0)),
                theme::FAINT,
            );
        }
    }
    let ink = if is_chosen { theme::BRASS } else { theme::TEXT };
    if is_chosen || response.hovered() || response.has_focus() {
        painter.rect_stroke(picture, 5, (if is_chosen { 2.5 } else { 1.5 }, ink), StrokeKind::Inside);
    }
    let mut job = egui::text::LayoutJob::simple_singleline(name.to_owned(), FontId::proportional(10.5), ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(TILE.x + 3.0);
    let words = painter.layout_job(job);
    let is_cut = words.elided;
    painter.galley(
        Align2::CENTER_TOP.anchor_size(picture.center_bottom() + vec2(0.0, 1.0), words.size()).min,
        words,
        ink,
    );
    if is_cut { response.on_hover_text(name) } else { response }.clicked()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sheet_has_a_picture_for_everything_on_the_shelves_and_no_more() {
        let sheet = image::load_from_memory(SHEET).unwrap().into_luma8();
        let cells = THUMBNAIL_COLUMNS * sheet.height() / THUMBNAIL[1];
        let is_drawn = |cell: &u32| {
            let (left, top) =
                (cell % THUMBNAIL_COLUMNS * THUMBNAIL[0], cell / THUMBNAIL_COLUMNS * THUMBNAIL[1]);
            (8..THUMBNAIL[1] - 8).any(|down| sheet.get_pixel(left + 16, top + down).0[0] > 20)
        };
        let drawn = (0..cells).filter(is_drawn).count();
        assert_eq!(drawn, shelves::pictured().count(), "run `./dev run gallery --palette` into this folder");
    }
}
