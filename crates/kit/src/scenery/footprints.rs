//! What a train would hit: upright boxes for the solid things in the catalogue.

use glam::Vec2;

/// A solid upright box in a model's frame, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// Its middle, along x and y.
    pub centre: Vec2,
    /// From its middle to its sides, along x and y.
    pub half_size: Vec2,
    /// The height of its underside.
    pub bottom: f32,
    /// The height of its top.
    pub top: f32,
}

/// The solid parts of an item, which serve for all its variants: a tree's trunk, or a building's main walls.
/// What a train runs under or through has several. There are none for what a train would push aside, or for
/// an unknown id. Nothing is generated.
pub fn footprints(id: &str) -> impl Iterator<Item = Footprint> {
    SOLID.iter().filter(move |entry| entry.0 == id).map(
        |&(_, [back, front], [right, left], [bottom, top])| {
            let (low, high) = (Vec2::new(back, right), Vec2::new(front, left));
            Footprint { centre: low.midpoint(high), half_size: (high - low) / 2.0, bottom, top }
        },
    )
}

/// An id, and where one of its boxes begins and ends along x, y and z.
type Entry = (&'static str, [f32; 2], [f32; 2], [f32; 2]);

const SOLID: &[Entry] = &[
    ("oak", [-0.5, 0.5], [-0.5, 0.5], [0.0, 8.0]),
    ("ash", [-0.35, 0.35], [-0.35, 0.35], [0.0, 8.0]),
    ("birch", [-0.15, 0.15], [-0.15, 0.15], [0.0, 8.0]),
    ("pine", [-0.3, 0.3], [-0.3, 0.3], [0.0, 14.0]),
    ("spruce", [-0.25, 0.25], [-0.25, 0.25], [0.0, 12.0]),
    ("willow", [-0.45, 0.45], [-0.45, 0.45], [0.0, 6.0]),
    ("rock", [-1.1, 1.3], [-0.8, 0.8], [-0.5, 0.9]),
    ("crag", [-3.0, 3.0], [-3.0, 3.0], [-4.0, 1.0]),
    ("cow", [-0.85, 1.0], [-0.35, 0.35], [0.0, 1.3]),
    ("car", [-1.85, 1.85], [-0.75, 0.75], [0.0, 1.45]),
    ("lorry", [-3.0, 3.0], [-1.05, 1.05], [0.0, 2.2]),
    ("terrace", [-5.0, 5.0], [-9.0, 3.5], [0.0, 5.4]),
    ("villa", [-5.0, 5.0], [-3.8, 5.0], [0.0, 6.0]),
    ("shop", [-3.0, 3.0], [-3.5, 3.5], [0.0, 6.0]),
    ("cottage", [-5.5, 5.5], [-3.1, 3.1], [0.0, 5.2]),
    ("barn", [-10.0, 10.35], [-3.6, 3.6], [0.0, 4.4]),
    ("church", [-11.4, 12.4], [-3.7, 3.7], [0.0, 5.4]),
    ("warehouse", [-12.0, 12.0], [-5.0, 5.0], [0.0, 9.4]),
    ("station", [-7.0, 9.9], [-2.5, 2.5], [0.0, 4.0]),
    // To the wall under the coping, which leaves room for a long vehicle to swing out on a curve.
    ("platform", [-10.0, 10.0], [-2.0, 1.75], [-1.5, 0.915]),
    // Up to its height halfway down the slope.
    ("platform-ramp", [-3.0, 3.0], [-2.0, 1.75], [-1.5, 0.315]),
    ("signal-box", [-3.18, 3.18], [-1.98, 1.98], [0.0, 5.0]),
    // The platform's side with the office, the wall across the track from it, and the roof between them.
    ("goods-shed", [-9.0, 9.0], [1.75, 8.4], [-1.5, 5.6]),
    ("goods-shed", [-12.8, -9.0], [3.8, 8.0], [-1.5, 3.0]),
    ("goods-shed", [-9.0, 9.0], [-2.6, -2.0], [-1.5, 5.6]),
    ("goods-shed", [-9.0, 9.0], [-2.0, 1.75], [4.8, 5.6]),
    ("water-tower", [-3.1, 4.7], [-1.9, 1.9], [-1.0, 7.2]),
    // The stairs on each side, and the span.
    ("footbridge", [-10.2, 1.0], [4.9, 6.9], [-0.6, 6.3]),
    ("footbridge", [-10.2, 1.0], [-6.9, -4.9], [-0.6, 6.3]),
    ("footbridge", [-1.0, 1.0], [-4.9, 4.9], [4.8, 6.3]),
    // Up to the coping's underside, so that track may be laid flush with its top.
    ("quay-wall", [-10.0, 10.0], [-6.0, 0.0], [-9.0, -0.4]),
    ("quay-steps", [-4.6, 5.0], [0.0, 1.5], [-9.0, -0.4]),
    ("jetty", [-6.0, 6.0], [-1.5, 1.5], [-9.0, -0.4]),
    ("watermill", [-7.0, 7.0], [-12.5, 6.2], [-3.0, 5.0]),
    ("dam", [-4.0, 4.0], [-1.2, 1.3], [-4.5, 0.4]),
    ("weir", [-4.0, 4.0], [-1.2, 3.2], [-4.5, 0.4]),
    ("lock-wall", [-5.0, 5.0], [-3.0, 0.0], [-4.5, -0.3]),
    ("lock-gate", [-0.2, 0.9], [-2.3, 2.3], [-4.5, 0.6]),
    ("narrowboat", [-9.0, 9.0], [-1.05, 1.05], [-0.7, 1.5]),
    ("crane", [-1.1, 1.1], [-1.1, 1.1], [-1.0, 3.5]),
    ("boat", [-6.5, 6.5], [-2.1, 2.1], [-1.3, 1.5]),
    ("rowing-boat", [-1.8, 2.0], [-0.7, 0.7], [-0.2, 0.45]),
    ("cargo", [-1.1, 1.4], [-1.3, 0.6], [0.0, 1.0]),
    ("old-sleepers", [-1.3, 1.3], [-0.9, 0.9], [0.0, 0.5]),
    ("oil-drums", [-0.6, 0.6], [-0.6, 0.6], [0.0, 0.85]),
    ("garden-wall", [-3.0, 3.0], [-0.11, 0.11], [-0.8, 1.1]),
    ("garden-shed", [-1.3, 1.3], [-0.95, 0.95], [0.0, 1.8]),
    ("pillar-box", [-0.25, 0.25], [-0.25, 0.25], [0.0, 1.4]),
    ("phone-box", [-0.46, 0.46], [-0.46, 0.46], [0.0, 2.3]),
    ("war-memorial", [-1.15, 1.15], [-1.15, 1.15], [0.0, 1.7]),
    ("telegraph-pole", [-0.12, 0.12], [-0.12, 0.12], [-1.2, 7.3]),
    ("lamp", [-0.1, 0.1], [-0.1, 0.1], [-1.0, 3.5]),
    ("yard-lamp", [-0.13, 0.13], [-0.13, 0.13], [-1.2, 7.2]),
    ("harbour-light", [-1.0, 1.0], [-1.0, 1.0], [-1.0, 7.5]),
    ("semaphore-danger", [-0.12, 0.6], [-0.12, 0.12], [-1.0, 7.0]),
    ("semaphore-clear", [-0.12, 0.6], [-0.12, 0.12], [-1.0, 7.0]),
    ("colour-light-danger", [-0.2, 0.7], [-0.2, 0.2], [-1.0, 4.8]),
    ("colour-light-caution", [-0.2, 0.7], [-0.2, 0.2], [-1.0, 4.8]),
    ("colour-light-clear", [-0.2, 0.7], [-0.2, 0.2], [-1.0, 4.8]),
];
