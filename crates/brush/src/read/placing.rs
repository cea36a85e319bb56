//! Copying an instance into a map: turned, moved, with its variables filled in and its names made its own.

use std::cmp::Reverse;

use glam::{DAffine3, DMat3, DVec3, dvec3};
use tidewater_input::Finding;

use super::entity::angles_of;
use crate::{
    Bounds, Entity, Map, Plane, Side, Solid, WORLD_LIMIT,
    map::{spaced, vector},
    remarks::Remarks,
    rotation,
};

/// Keys that hold an entity's name, less any number at their end. VBSP learns them from the game's `.fgd` file.
const NAME_KEYS: [&str; 16] = [
    "targetname",
    "parentname",
    "target",
    "filtername",
    "damagefilter",
    "filter",
    "template",
    "entitytemplate",
    "lightingorigin",
    "attach",
    "nextkey",
    "altpath",
    "slavename",
    "lightningstart",
    "lightningend",
    "sourceentityname",
];
/// Keys besides `angles` that hold pitch, yaw and roll.
const ANGLE_KEYS: [&str; 3] = ["movedir", "pushdir", "gibdir"];
/// An overlay's axes.
const DIRECTION_KEYS: [&str; 3] = ["BasisU", "BasisV", "BasisNormal"];

pub(super) struct Placing {
    instance: usize,
    map_from_file: DAffine3,
    /// What goes before a name, and after it.
    affixes: [String; 2],
    /// `$name` and its value, the longest names first.
    variables: Vec<(String, String)>,
}

impl Placing {
    pub fn new(entity: &Entity, instance: usize) -> Self {
        let name = entity.name().map_or_else(|| format!("InstanceAuto{}", instance + 1), str::to_owned);
        let affixes = match entity.number("fixup_style").unwrap_or(0.0) {
            1.0 => [String::new(), format!("-{name}")],
            2.0 => Default::default(),
            _ => [format!("{name}-"), String::new()],
        };
        let replacements = entity.keys.iter().filter(|(key, _)| stem(key).eq_ignore_ascii_case("replace"));
        let pairs = replacements.map(|(_, text)| text.split_once(' ').unwrap_or((text, "")));
        // The keys are numbered with two digits.
        let pairs = pairs.filter(|(name, _)| name.len() > 1 && name.starts_with('$')).take(100);
        let mut variables = Vec::from_iter(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())));
        variables.sort_by_key(|(name, _)| Reverse(name.len()));
        let origin = entity.origin.unwrap_or_default();
        let map_from_file = DAffine3::from_mat3_translation(rotation(entity.angles), origin);
        Self { instance, map_from_file, affixes, variables }
    }

    /// No fewer bytes than the text that a copy stands for. Variables within variables could double it at each depth.
    pub fn cost(&self, file: &Map) -> usize {
        let text = file.source.text();
        let longest = self.variables.iter().map(|(_, value)| value.len()).max().unwrap_or(0);
        let names_of =
            |it: &Entity| it.outputs.len() + it.keys.iter().filter(|(key, _)| is_name(key)).count();
        let names: usize = file.entities.iter().map(names_of).sum();
        // A displacement's rows may be left out of the text.
        let meshes = file.solids.iter().flat_map(|it| &it.sides).filter_map(|it| it.displacement.as_ref());
        let points: usize = meshes.map(|mesh| mesh.positions.len()).sum();
        text.len() + points * 64 + text.matches('$').count() * longest + names * self.affixes.concat().len()
    }

    pub fn copy(&self, file: &Map, map: &mut Map, remarks: &mut Remarks) {
        let first_entity = map.entities.len();
        map.entities.extend(file.entities.iter().map(|entity| self.entity(entity.clone())));
        for solid in &file.solids {
            let mut solid = self.solid(solid.clone());
            let reach = solid.bounds.min.abs().max(solid.bounds.max.abs());
            if !reach.cmple(DVec3::splat(WORLD_LIMIT)).all() {
                let message =
                    format!("its instance puts brush {} beyond the world, so it is skipped", solid.id);
                let finding =
                    Finding::warning("degenerate-brush", message).with_fix("move the func_instance");
                remarks
                    .push(solid.place.remark(finding.with_position(self.map_from_file.translation.into())));
                continue;
            }
            solid.entity = solid.entity.map(|entity| first_entity + entity);
            solid
                .entity
                .map_or(&mut map.world, |entity| &mut map.entities[entity])
                .solids
                .push(map.solids.len());
            map.solids.push(solid);
        }
    }

    fn solid(&self, mut solid: Solid) -> Solid {
        solid.place.instance = Some(self.instance);
        for side in &mut solid.sides {
            self.side(side);
        }
        solid.bounds = Bounds::around(solid.sides.iter().flat_map(|side| &side.winding));
        solid
    }

    fn side(&self, side: &mut Side) {
        let DAffine3 { matrix3: turn, translation } = self.map_from_file;
        side.place.instance = Some(self.instance);
        let meshes =
            side.displacement.iter_mut().flat_map(|it| it.positions.iter_mut().chain(&mut it.flat_positions));
        for point in side.winding.iter_mut().chain(meshes) {
            *point = self.map_from_file.transform_point3(*point);
        }
        let normal = turn * side.plane.normal;
        let on_plane =
            side.winding[0] - normal * (normal.dot(side.winding[0] - translation) - side.plane.distance);
        side.plane = Plane::snapped(normal, on_plane);
        for axis in &mut side.axes {
            axis.direction = turn * axis.direction;
            axis.shift -= axis.direction.dot(translation) / axis.scale;
        }
    }

    fn entity(&self, mut entity: Entity) -> Entity {
        entity.place.instance = Some(self.instance);
        let has_origin_brush = entity.origin != entity.vector("origin");
        for (key, value) in &mut entity.keys {
            *value = self.filled(value);
            if is_name(key) {
                *value = self.renamed(value);
            }
        }
        for output in &mut entity.outputs {
            output.target = self.renamed(&self.filled(&output.target));
            output.input = self.filled(&output.input);
            output.parameter = self.filled(&output.parameter);
        }
        let origin = if has_origin_brush { entity.origin } else { entity.vector("origin") };
        entity.origin = origin.map(|origin| self.map_from_file.transform_point3(origin));
        if let Some(origin) = entity.origin {
            replace(&mut entity, "origin", |_| origin);
        }
        replace(&mut entity, "BasisOrigin", |point| self.map_from_file.transform_point3(point));
        entity.angles = angles_of(&entity);
        if self.map_from_file.matrix3 != DMat3::IDENTITY {
            self.turn(&mut entity);
        }
        entity.solids.clear();
        entity
    }

    fn turn(&self, entity: &mut Entity) {
        let turn = self.map_from_file.matrix3;
        let turned = |angles| angles_from(turn * rotation(angles));
        // A light's `pitch` stands in for that of its angles, and counts upwards.
        let pitch = entity.number("pitch").filter(|&pitch| entity.class.starts_with("light") && pitch != 0.0);
        // A brush entity's sides are turned already.
        if entity.solids.is_empty() {
            let angles = turned(pitch.map_or(entity.angles, |pitch| entity.angles.with_x(-pitch)));
            entity.angles = if pitch.is_some() { angles.with_x(-angles.x) } else { angles };
            let kept = entity.angles;
            replace(entity, "angles", |_| kept);
            for (_, value) in entity.keys.iter_mut().filter(|(key, _)| key.eq_ignore_ascii_case("pitch")) {
                *value = pitch.map_or_else(|| value.clone(), |_| kept.x.to_string());
            }
        }
        for key in ANGLE_KEYS {
            replace(entity, key, turned);
        }
        for key in DIRECTION_KEYS {
            replace(entity, key, |direction| turn * direction);
        }
    }

    /// With each `$name` replaced, in any letter case.
    fn filled(&self, text: &str) -> String {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some(at) = rest.find('$') {
            filled += &rest[..at];
            rest = &rest[at..];
            let starts = |name: &str| rest.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
            let variable = self.variables.iter().find(|(name, _)| starts(name));
            let (name, value) = variable.map_or(("$", "$"), |(name, value)| (name, value));
            filled += value;
            rest = &rest[name.len()..];
        }
        filled + rest
    }

    /// Names that start with `@` are shared by the whole map, and those with `!` are the engine's.
    fn renamed(&self, name: &str) -> String {
        let [before, after] = &self.affixes;
        if name.is_empty() || name.starts_with(['@', '!']) {
            name.into()
        } else {
            format!("{before}{name}{after}")
        }
    }
}

fn stem(key: &str) -> &str {
    key.trim_end_matches(|character: char| character.is_ascii_digit())
}

fn is_name(key: &str) -> bool {
    NAME_KEYS.iter().any(|name| name.eq_ignore_ascii_case(stem(key)))
}

/// Changes a key that holds three numbers, if the entity has it.
fn replace(entity: &mut Entity, key: &str, change: impl Fn(DVec3) -> DVec3) {
    for (_, value) in entity.keys.iter_mut().filter(|(own, _)| own.eq_ignore_ascii_case(key)) {
        *value = spaced(change(vector(value)));
    }
}

/// The inverse of [`rotation`]. Straight up or down, the roll is taken as 0.
fn angles_from(turn: DMat3) -> DVec3 {
    let DMat3 { x_axis: forward, y_axis: left, z_axis: up } = turn;
    let level = forward.truncate().length();
    let (yaw, roll) = if level > 1e-6 {
        (forward.y.atan2(forward.x), left.z.atan2(up.z))
    } else {
        ((-left.x).atan2(left.y), 0.0)
    };
    dvec3((-forward.z).atan2(level), yaw, roll).map(f64::to_degrees)
}
