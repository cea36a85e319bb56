//! Running gear: rigid models whose places follow from how far the wheels have turned.
//!
//! Mechanisms are solved in a side view, where a point is (x, z).

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    fmt,
    sync::Arc,
};

use glam::{Quat, Vec2, Vec3};
use tidewater_scene::{Model, Part};

use super::{
    layers::FITTINGS_FROM,
    materials,
    palette::{BRASS, GREASE, OILED, blotches},
};
use crate::modelling::{Axis, Builder, outline, recolour};

/// What a piece of gear rides on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mount {
    /// The body, from its origin.
    Body,
    /// The front riding point, which swivels to follow the track.
    FrontBogie,
}

/// One moving model of a vehicle.
#[derive(Clone)]
pub struct Gear {
    /// What is drawn.
    pub model: Arc<Model>,
    /// The frame that its place is in.
    pub mount: Mount,
    wheel_radius: f32,
    place: Arc<dyn Fn(f32) -> (Vec3, Quat) + Send + Sync>,
}

impl fmt::Debug for Gear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gear({})", self.model.name)
    }
}

impl Gear {
    /// `place` gives its origin and rotation from the radians that wheels of a radius have turned forwards.
    pub fn new(
        model: &Arc<Model>,
        wheel_radius: f32,
        place: impl Fn(f32) -> (Vec3, Quat) + Send + Sync + 'static,
    ) -> Self {
        Self { model: model.clone(), mount: Mount::Body, wheel_radius, place: Arc::new(place) }
    }

    /// Wheels on the rails, `x` metres forward. The model's axle lies along y through its origin.
    pub fn axle(model: &Arc<Model>, x: f32, wheel_radius: f32) -> Self {
        Self::new(model, wheel_radius, move |turn| {
            (Vec3::new(x, 0.0, wheel_radius), Quat::from_rotation_y(turn))
        })
    }

    /// A rod on each side, `out` metres from the centre line. `pins` gives two points from the angle of that side's
    /// crank: the model's origin is on the first, and its x axis runs through the second.
    pub(super) fn rods(
        model: &Arc<Model>,
        wheel_radius: f32,
        out: f32,
        pins: impl Fn(f32) -> [Vec2; 2] + Copy + Send + Sync + 'static,
    ) -> [Self; 2] {
        QUARTERS.map(|(side, lead)| {
            Self::new(model, wheel_radius, move |turn| {
                let [from, to] = pins(turn + lead);
                (Vec3::new(from.x, side * out, from.y), Quat::from_rotation_y(-(to - from).to_angle()))
            })
        })
    }

    /// The rods that couple axles at these x, from the rear, by cranks of a `throw`.
    pub(super) fn coupling_rods(axles: &[f32], wheel_radius: f32, throw: f32, out: f32) -> [Self; 2] {
        let rear = axles[0];
        let pins: Vec<f32> = axles.iter().map(|x| x - rear).collect();
        Self::rods(&rod("coupling rod", &pins, 0.11), wheel_radius, out, move |angle| {
            let pin = Vec2::new(rear, wheel_radius) + crank(angle) * throw;
            [pin, pin + Vec2::X]
        })
    }

    /// Its origin and rotation on its mount, once the vehicle has rolled so many metres forwards.
    pub fn place(&self, rolled: f64) -> (Vec3, Quat) {
        (self.place)((rolled / f64::from(self.wheel_radius)).rem_euclid(TAU.into()) as f32)
    }
}

/// Each side, as the sign of y, and the radians by which its crank leads. The right leads by a quarter turn.
const QUARTERS: [(f32, f32); 2] = [(1.0, 0.0), (-1.0, FRAC_PI_2)];

/// The way that a crank points at an angle. It starts forwards, and goes down as its wheel rolls on.
pub(super) fn crank(angle: f32) -> Vec2 {
    Vec2::from_angle(-angle)
}

/// Builds both ends of a cranked axle. `shapes` draws the left one, with its crank along +x.
pub(super) fn quartered(b: &mut Builder, mut shapes: impl FnMut(&mut Builder)) {
    for (side, lead) in QUARTERS {
        b.transformed(glam::Affine3A::from_rotation_y(lead), |b| b.scaled([1.0, side, 1.0], &mut shapes));
    }
}

/// The point that is `reaches` from two others: the one to the left, going from the first to the second.
pub(super) fn knuckle([from, to]: [Vec2; 2], reaches: [f32; 2]) -> Vec2 {
    let (way, apart) = (to - from).normalize_and_length();
    let along = (reaches[0].powi(2) - reaches[1].powi(2) + apart * apart) / (2.0 * apart);
    from + way * along + way.perp() * (reaches[0].powi(2) - along * along).max(0.0).sqrt()
}

/// The point at a height that is `reach` from another, and ahead of it.
pub(super) fn slider(from: Vec2, reach: f32, height: f32) -> Vec2 {
    Vec2::new(from.x + (reach * reach - (height - from.y).powi(2)).sqrt(), height)
}

/// A fluted steel rod along x, with a bushed eye at each of `pins`. It is the same from both sides.
pub(super) fn rod(name: &str, pins: &[f32], depth: f32) -> Arc<Model> {
    let (half, thick) = (depth / 2.0, 0.2 * depth + 0.004);
    let mut near = Builder::new();
    let flute = [[thick, half], [thick, 0.62 * half], [0.45 * thick, 0.45 * half]];
    let side = flute.into_iter().chain(flute.into_iter().rev().map(|[y, z]| [y, -z]));
    let section: Vec<_> = side.clone().chain(side.rev().map(|[y, z]| [-y, z])).collect();
    for span in pins.windows(2) {
        let ring = |x: f32| section.iter().map(|&[y, z]| Vec3::new(x, y, z)).collect();
        near.finish(OILED).loft(&super::spaced(span[0], span[1], 6).map(ring).collect::<Vec<Vec<_>>>());
    }
    for &x in pins {
        near.at(Vec3::X * x, |b| {
            let eye = outline::circle(0.95 * depth, 20);
            b.finish(OILED).extrude(Axis::Y, &eye, -1.5 * thick..1.5 * thick, 0.3 * thick);
            b.finish(BRASS.under(GREASE, 0.3)).cylinder(Axis::Y, 0.62 * depth, -1.6 * thick..1.6 * thick, 16);
            b.finish(OILED.shaded(0.8)).cylinder(Axis::Y, 0.45 * depth, -1.9 * thick..1.9 * thick, 14);
            b.extrude(Axis::Y, &outline::circle(0.24 * depth, 6), -2.5 * thick..2.5 * thick, 0.002);
            b.finish(OILED).bevelled(
                [-0.35 * depth, -thick, 0.0],
                [0.35 * depth, thick, 1.25 * depth],
                0.004,
            );
        });
    }
    let mut far = Builder::new();
    far.finish(OILED.shaded(0.8)).cuboid([pins[0], -thick, -half], [pins[pins.len() - 1], thick, half]);
    moving(name, [far, near], 2.0)
}

/// A moving model from its far and its near shape. Under `least` pixels to the metre it is left out.
pub(super) fn moving(name: &str, shapes: [Builder; 2], least: f32) -> Arc<Model> {
    /// It turns under its vehicle, so shade cannot be baked into any one side of it.
    const SKY_LIGHT: u8 = 190;
    let ranges = [least..FITTINGS_FROM, FITTINGS_FROM..f32::INFINITY];
    let part = |(shape, range): (Builder, _)| {
        let mut mesh = shape.build();
        recolour(&mut mesh, |at, _, finish| finish.shaded(0.85 + 0.3 * blotches(at, [0.3; 3], 5)));
        mesh.vertices.iter_mut().for_each(|vertex| vertex.colour[3] = SKY_LIGHT);
        Part::new(mesh, &materials::IRONWORK).within(range)
    };
    let parts = shapes.into_iter().zip(ranges).map(part).filter(|part| part.mesh.triangles() > 0);
    Arc::new(Model { name: name.to_owned(), parts: parts.collect() })
}
