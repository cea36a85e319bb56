//! The inspector's controls.

use std::collections::{HashMap, HashSet};

use tidewater_glsl::{Kind, Macro, MacroKind};
use tidewater_material::{Control, Setting, Widget};

use super::{Document, edit::in_pass};
use crate::{
    effect::{Editor, Pass, Slot},
    value::{Value, is_on, macro_setting},
};

/// One pass's view of a control.
struct Row {
    owner: usize,
    control: Control,
    /// What it was before the user set anything.
    before: Setting,
}

impl Document {
    /// The macros and then the properties of the chosen technique, each followed by what it reveals.
    ///
    /// Passes that agree about a name share its control. If they do not, each has one, called `NAME@PASS`.
    pub fn controls(&self) -> Vec<Control> {
        let untouched = Self { edits: Vec::new(), ..self.clone() };
        let mut rows = Vec::new();
        for pass in self.chosen().drawn() {
            let macros = pass.macros.iter().filter(|(own, editor)| own.is_users && !editor.is_hidden);
            rows.extend(macros.map(|(own, editor)| self.macro_row(&untouched, pass, own, editor)));
        }
        for pass in self.chosen().drawn() {
            let slots = pass.slots.iter().filter(|slot| slot.is_listed());
            rows.extend(slots.map(|slot| self.slot_row(&untouched, pass, slot)));
        }
        nested(joined(&rows))
    }

    fn macro_row(&self, untouched: &Self, pass: &Pass, own: &Macro, editor: &Editor) -> Row {
        let widget = match &own.kind {
            MacroKind::Switch => Widget::Switch,
            MacroKind::Range(ends) => Widget::Numbers { range: Some(ends.map(f64::from)), step: Some(1.0) },
            MacroKind::Options(options) => Widget::Options(options.clone()),
        };
        let values = [self, untouched]
            .map(|it| macro_setting(own, it.macro_text(pass, &own.name).unwrap_or_default()));
        let mut row = self.row(pass, &own.name, editor, &own.needs, widget, values);
        row.control.is_shown |= pass.switch.as_ref() == Some(&own.name);
        row
    }

    fn slot_row(&self, untouched: &Self, pass: &Pass, slot: &Slot) -> Row {
        let Editor { range, step, .. } = slot.editor;
        let widget = match slot.uniform.kind {
            Kind::Texture | Kind::Cube => Widget::Texture,
            Kind::Bool(1) => Widget::Switch,
            Kind::Int(_) | Kind::Bool(_) => Widget::Numbers { range, step: step.or(Some(1.0)) },
            _ if slot.is_colour() => Widget::Colour,
            _ => Widget::Numbers { range, step },
        };
        let values = [self, untouched].map(|document| document.shown(pass, slot));
        let mut row = self.row(pass, &slot.name, &slot.editor, &slot.uniform.needs, widget, values);
        if slot.is_sprite_texture() && slot.editor.label.is_none() {
            row.control.label = "Sprite texture".to_owned();
        }
        row
    }

    /// The value that, if it were set, would change nothing.
    fn shown(&self, pass: &Pass, slot: &Slot) -> Setting {
        if slot.is_texture() {
            return Setting::Text(self.picture(pass, slot).text());
        }
        let numbers = match self.given(pass, &slot.uniform.name).last() {
            Some((last, Value::Numbers(numbers)))
                if last.name == slot.name && numbers.len() == slot.components.len() =>
            {
                numbers.clone()
            }
            _ => {
                let mut numbers = self.numbers(pass, &slot.uniform.name, slot.uniform.kind)
                    [slot.components.clone()]
                .to_vec();
                numbers
                    .iter_mut()
                    .take(if slot.is_linear { 3 } else { 0 })
                    .for_each(|it| *it = it.max(0.0).sqrt());
                numbers
            }
        };
        if slot.uniform.kind == Kind::Bool(1) {
            Setting::Switch(numbers[0] != 0.0)
        } else {
            Setting::Numbers(numbers)
        }
    }

    fn row(
        &self,
        pass: &Pass,
        name: &str,
        editor: &Editor,
        needs: &[String],
        widget: Widget,
        [value, before]: [Setting; 2],
    ) -> Row {
        let conditions = || pass.switch.iter().chain(needs).chain(&editor.parents).filter(|own| *own != name);
        // A parent that the shaders never test could not be ticked, and so hides nothing.
        let holds = |condition: &String| {
            let name = condition.trim_start_matches('!');
            self.macro_text(pass, name).is_none_or(|text| is_on(text) == (name == condition))
        };
        let parent = conditions().rfind(|name| pass.find_macro(name).is_some_and(|own| own.is_users));
        let warning = editor.is_deprecated.then(|| "Deprecated".to_owned());
        let control = Control {
            name: name.to_owned(),
            label: editor.label.clone().unwrap_or_else(|| name.to_owned()),
            tooltip: editor.tooltip.clone().or(warning),
            widget,
            is_changed: value != before,
            value,
            parent: parent.cloned(),
            is_shown: conditions().all(holds),
        };
        Row { owner: pass.owner, control, before }
    }
}

/// One control for each name on which the passes agree, and else one for each pass.
fn joined(rows: &[Row]) -> Vec<Control> {
    let (mut firsts, mut apart) = (HashMap::new(), HashSet::new());
    for row in rows {
        let first: &Row = firsts.entry(&row.control.name).or_insert(row);
        if row.owner != first.owner
            && (row.before != first.before || row.control.value != first.control.value)
        {
            apart.insert(row.control.name.as_str());
        }
    }
    let (mut controls, mut places) = (Vec::<Control>::new(), HashMap::new());
    for Row { owner, control, .. } in rows {
        let named = |name: &str| in_pass(name, apart.contains(name).then_some(*owner));
        let name = named(&control.name);
        let place = *places.entry(name.clone()).or_insert(controls.len());
        if let Some(known) = controls.get_mut(place) {
            known.is_shown |= control.is_shown;
            // No one switch reveals what another pass shows without it.
            known.parent.take_if(|parent| Some(&*parent) != control.parent.as_deref().map(named).as_ref());
            continue;
        }
        let label = if name == control.name {
            control.label.clone()
        } else {
            format!("{} (pass {owner})", control.label)
        };
        controls.push(Control {
            name,
            label,
            parent: control.parent.as_deref().map(named),
            ..control.clone()
        });
    }
    controls
}

/// In the same order, except that each is moved to follow its parent.
fn nested(controls: Vec<Control>) -> Vec<Control> {
    let places = HashMap::<_, usize>::from_iter(controls.iter().map(|control| &control.name).zip(0..));
    let (mut children, mut tops) = (vec![Vec::new(); controls.len()], Vec::new());
    for (place, control) in controls.iter().enumerate() {
        match control.parent.as_ref().and_then(|parent| places.get(parent)) {
            Some(&parent) => children[parent].push(place),
            None => tops.push(place),
        }
    }
    let (mut waiting, mut placed) = (Vec::from_iter(controls.into_iter().map(Some)), Vec::new());
    // Macros that reveal one another have no top, so the first that is left is taken for it.
    for top in tops.into_iter().chain(0..waiting.len()) {
        waiting[top].iter_mut().for_each(|control| control.parent = None);
        let mut stack = vec![top];
        while let Some(place) = stack.pop() {
            placed.extend(waiting[place].take());
            stack.extend(children[place].drain(..).rev());
        }
    }
    placed
}
