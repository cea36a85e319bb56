//! Flat outlines to extrude, sweep and loft.

use std::f32::consts::TAU;

use glam::Vec2;

/// A regular polygon about the origin, anticlockwise, with its corners at `radius`.
pub fn circle(radius: f32, sides: usize) -> Vec<Vec2> {
    (0..sides).map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32) * radius).collect()
}

/// `steps + 1` points on an ellipse, between two angles in degrees anticlockwise from x.
pub fn arc(centre: impl Into<Vec2>, radii: impl Into<Vec2>, degrees: [f32; 2], steps: usize) -> Vec<Vec2> {
    let (centre, radii) = (centre.into(), radii.into());
    let angle = |step: usize| degrees[0] + (degrees[1] - degrees[0]) * step as f32 / steps as f32;
    (0..=steps).map(|step| centre + Vec2::from_angle(angle(step).to_radians()) * radii).collect()
}

/// A rectangle between two opposite corners, anticlockwise.
pub fn rectangle(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Vec<Vec2> {
    let (a, b) = (a.into(), b.into());
    let (low, high) = (a.min(b), a.max(b));
    vec![low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)]
}

/// The outline with each corner replaced by a curve of `steps` pieces that starts `reach` from the corner.
pub fn rounded(outline: &[impl Into<Vec2> + Copy], reach: f32, steps: usize) -> Vec<Vec2> {
    let curve = |[before, corner, after]: [Vec2; 3]| {
        let towards = |other: Vec2| corner.move_towards(other, reach.min(corner.distance(other) * 0.49));
        let (start, end) = (towards(before), towards(after));
        (0..=steps).map(move |step| {
            let t = step as f32 / steps as f32;
            start.lerp(corner, t).lerp(corner.lerp(end, t), t)
        })
    };
    neighbours(&vectors(outline)).flat_map(curve).collect()
}

/// An anticlockwise outline with every edge moved inwards by `distance`, or outwards if it is negative.
pub fn inset(outline: &[Vec2], distance: f32) -> Vec<Vec2> {
    let moved = |[before, corner, after]: [Vec2; 3]| {
        let inwards = [corner - before, after - corner].map(|edge| edge.normalize_or_zero().perp());
        corner + (inwards[0] + inwards[1]) * distance / (1.0 + inwards[0].dot(inwards[1])).max(0.2)
    };
    neighbours(outline).map(moved).collect()
}

/// The outline with each edge cut into equal pieces that are shorter than `longest`.
pub(crate) fn divided(outline: &[Vec2], longest: f32) -> Vec<Vec2> {
    let pieces = |[_, from, to]: [Vec2; 3]| {
        let count = 1 + (from.distance(to) / longest) as usize;
        (0..count).map(move |piece| from.lerp(to, piece as f32 / count as f32))
    };
    neighbours(outline).flat_map(pieces).collect()
}

/// The outline, reversed if it ran clockwise.
pub fn anticlockwise(outline: &[impl Into<Vec2> + Copy]) -> Vec<Vec2> {
    let mut outline = vectors(outline);
    if neighbours(&outline).map(|[_, corner, after]| corner.perp_dot(after)).sum::<f32>() < 0.0 {
        outline.reverse();
    }
    outline
}

fn vectors(outline: &[impl Into<Vec2> + Copy]) -> Vec<Vec2> {
    outline.iter().map(|&point| point.into()).collect()
}

fn neighbours(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    let count = outline.len();
    (0..count).map(move |index| [index + count - 1, index, index + 1].map(|index| outline[index % count]))
}
