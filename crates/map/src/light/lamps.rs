//! A map's lights, as VRAD reads them. Light is a share of that which shows a texture as it is.

use std::collections::HashMap;

use glam::{DVec3, Vec3};
use tidewater_brush::{Entity, Map};
use tidewater_keyvalues::numbers;

/// The distance at which a lamp has its stated brightness.
const REFERENCE: f32 = 100.0;
/// No map has more, and each costs time at every face.
pub const MOST_LAMPS: usize = 8192;

/// All that lights a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lights {
    pub lamps: Vec<Lamp>,
    pub daylight: Option<Daylight>,
}

/// A `light_environment`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Daylight {
    pub to_sun: DVec3,
    pub sun: Vec3,
    /// On a surface that sees nothing but sky.
    pub sky: Vec3,
}

/// A `light` or a `light_spot`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub position: Vec3,
    light: Vec3,
    /// The light is divided by a + b d + c d², and ends at a distance.
    falloff: [f32; 3],
    end: f32,
    cone: Option<Cone>,
}

#[derive(Clone, Copy, Debug)]
struct Cone {
    axis: Vec3,
    /// The cosines at which it begins to fade and is gone.
    edges: [f32; 2],
    exponent: f32,
}

/// The first entity of each name, in lower case.
type Named<'a> = HashMap<String, &'a Entity>;

impl Lights {
    pub fn of(map: &Map) -> Self {
        let named = map.entities.iter().rev().filter_map(|it| Some((it.name()?.to_ascii_lowercase(), it)));
        let named = &Named::from_iter(named);
        let is_lamp = |entity: &&Entity| ["light", "light_spot"].contains(&&*entity.class);
        // A named light may be switched on later, and starts dark if its first flag is set.
        let is_on = |entity: &&Entity| entity.name().is_none() || flags(entity) & 1 == 0;
        let lamps = map.entities.iter().filter(is_lamp).filter(is_on).take(MOST_LAMPS);
        let daylight = map.of_class("light_environment").next().map(|(_, entity)| {
            let sun = light(entity, "_light").unwrap_or_default();
            Daylight { to_sun: -aim(entity, named), sun, sky: light(entity, "_ambient").unwrap_or(sun / 2.0) }
        });
        Self { lamps: lamps.filter_map(|entity| Lamp::of(entity, named)).collect(), daylight }
    }

    pub fn is_empty(&self) -> bool {
        self.lamps.is_empty() && self.daylight.is_none()
    }
}

impl Lamp {
    fn of(entity: &Entity, named: &Named) -> Option<Self> {
        let number = |key| entity.number(key).unwrap_or(0.0).clamp(0.0, 1e9) as f32;
        let (half, none) = (number("_fifty_percent_distance"), number("_zero_percent_distance"));
        let none = if none > half { none } else { 2.0 * half };
        let stated = ["_constant_attn", "_linear_attn", "_quadratic_attn"].map(number);
        let falloff = match stated {
            _ if half > 0.0 => falloff_through(half, none),
            [0.0, 0.0, 0.0] => [1.0, 0.0, 0.0],
            _ => stated.map(|part| part / divisor(stated, REFERENCE)),
        };
        let is_cut_off = half > 0.0 && number("_hardfalloff") > 0.0;
        let cone = (entity.class == "light_spot").then(|| {
            let inner = Some(number("_inner_cone")).filter(|it| *it > 0.0).unwrap_or(10.0);
            let edges = [inner, number("_cone").max(inner)].map(|it| it.min(90.0).to_radians().cos());
            Cone { axis: aim(entity, named).as_vec3(), edges, exponent: number("_exponent") }
        });
        let position = entity.origin?.clamp_length_max(1e5).as_vec3();
        let end = if is_cut_off { none } else { f32::MAX };
        Some(Self { position, light: light(entity, "_light")?, falloff, end, cone })
    }

    /// The most light of any colour that it gives at a distance.
    pub fn most_at(&self, distance: f32) -> f32 {
        self.light.max_element() * self.share_at(distance)
    }

    /// Its light on a surface with nothing in between.
    pub fn shine(&self, position: Vec3, normal: Vec3) -> Vec3 {
        let (to_lamp, distance) = (self.position - position).normalize_and_length();
        let spot = self.cone.map_or(1.0, |Cone { axis, edges: [inner, outer], exponent }| {
            let cosine = -axis.dot(to_lamp);
            let share = ((cosine - outer) / (inner - outer).max(1e-6)).clamp(0.0, 1.0);
            cosine.max(0.0) * if exponent > 0.0 && exponent != 1.0 { share.powf(exponent) } else { share }
        });
        self.light * (normal.dot(to_lamp).max(0.0) * spot * self.share_at(distance))
    }

    fn share_at(&self, distance: f32) -> f32 {
        (4.0 - 4.0 * distance / self.end).clamp(0.0, 1.0) / divisor(self.falloff, distance.max(1.0))
    }
}

fn divisor([constant, linear, quadratic]: [f32; 3], distance: f32) -> f32 {
    constant + distance * (linear + distance * quadratic)
}

/// The falloff that halves the light at one distance, and leaves as near to a 256th at another as it can
/// without brightening on the way.
fn falloff_through(half: f32, none: f32) -> [f32; 3] {
    let quadratic = ((255.0 / none - 1.0 / half) / (none - half)).clamp(0.0, half.powi(-2));
    [1.0, 1.0 / half - quadratic * half, quadratic]
}

fn flags(entity: &Entity) -> i64 {
    entity.number("spawnflags").unwrap_or(0.0) as i64
}

/// `red green blue brightness`, whose colour has a gamma of 2.2 and whose brightness has none.
fn light(entity: &Entity, key: &str) -> Option<Vec3> {
    let parts =
        Vec::from_iter(numbers(entity.text(key)?).take(4).map(|it| it.clamp(0.0, 1e6) as f32 / 255.0));
    match parts[..] {
        [grey] => Some(Vec3::splat(grey.powf(2.2))),
        [red, green, blue, ref rest @ ..] => {
            Some(Vec3::new(red, green, blue).powf(2.2) * rest.first().unwrap_or(&1.0))
        }
        _ => None,
    }
}

/// The way that a light shines. Unlike any other entity's, its pitch is upward.
fn aim(entity: &Entity, named: &Named) -> DVec3 {
    let target = entity.text("target").and_then(|name| named.get(&name.to_ascii_lowercase()));
    let target = target.and_then(|target| (target.origin? - entity.origin?).try_normalize());
    target.unwrap_or_else(|| {
        let pitch = entity.number("pitch").filter(|pitch| *pitch != 0.0).unwrap_or(entity.angles.x);
        tidewater_brush::rotation(DVec3::new(-pitch, entity.angles.y, 0.0)).x_axis
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lamp_is_half_as_bright_where_its_author_says() {
        for (half, none) in [(100.0, 200.0), (64.0, 4096.0), (10.0, 30_000.0)] {
            assert!((divisor(falloff_through(half, none), half) - 2.0).abs() < 1e-4);
        }
        assert!((divisor(falloff_through(64.0, 4096.0), 4096.0) - 256.0).abs() < 0.01);
    }
}
