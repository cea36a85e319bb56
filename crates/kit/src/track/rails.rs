//! Running rails, blades and guard rails.

use tidewater_land::noise::smoothstep;
use tidewater_scene::Part;

use super::{NEAR, PANEL, POLISHED, RUST, TrackModels, caps, strip};
use crate::modelling::{Builder, Finish, built, recolour};

const DUST: Finish = Finish::new([122, 104, 88], 1.0);

/// A flat-bottomed rail, from one edge of its foot over the head to the other.
#[rustfmt::skip]
const SECTION: [[f32; 2]; 12] = [
    [0.068, -0.15], [0.011, -0.125], [0.011, -0.05], [0.035, -0.038], [0.035, -0.009], [0.026, 0.0],
    [-0.026, 0.0], [-0.035, -0.009], [-0.035, -0.038], [-0.011, -0.05], [-0.011, -0.125], [-0.068, -0.15],
];
const SLAB: [[f32; 2]; 4] = [[0.038, -0.16], [0.038, -0.004], [-0.038, -0.004], [-0.038, -0.16]];

pub(super) fn running(models: &TrackModels) -> Vec<Part> {
    vec![
        models.rusty(polished).within(NEAR..f32::INFINITY),
        models.rusty(|b| rail(b, POLISHED, &SLAB, 1)).within(0.6..NEAR),
    ]
}

/// A panel of running rail in its full detail.
pub(super) fn polished(b: &mut Builder) {
    rail(b, POLISHED, &SECTION, 3);
    cut_ends(b);
}

pub(super) fn blade(models: &TrackModels) -> Part {
    let mut blade = built(|b| rail(b, POLISHED, &SECTION, 4));
    blade.vertices.iter_mut().for_each(|v| v.position.y *= 0.55 + 0.9 * v.position.x / PANEL);
    Part::new(blade, &models.rust).within(0.6..f32::INFINITY)
}

pub(super) fn guard(b: &mut Builder) {
    // Just under the running rails, so that theirs is the head that shows where the two meet.
    b.at([0.0, 0.0, -0.002], |b| {
        rail(b, RUST.shaded(1.15), &SECTION, 2);
        cut_ends(b);
    });
}

fn rail(b: &mut Builder, head: Finish, section: &[[f32; 2]], steps: usize) {
    let top = section.len() / 2;
    for span in [0..top, top..section.len()] {
        let mut side = built(|b| strip(b, &section[span], steps, |point| point));
        // Ballast dust lies on the foot, and grease from the flanges darkens the head.
        recolour(&mut side, |at, _, _| {
            RUST.under(DUST, 0.6 * smoothstep(-0.11, -0.15, at.z))
                .shaded(1.0 - 0.25 * smoothstep(-0.06, -0.03, at.z))
        });
        b.append(&side);
    }
    strip(b.finish(head), &section[top - 1..top + 1], steps, |point| point);
}

/// They stop short of the head's top, so that they cannot glint through it between panels.
fn cut_ends(b: &mut Builder) {
    caps(b.finish(RUST), &SECTION.map(|[y, z]| [y, z.min(-0.002)]));
}

#[cfg(test)]
mod tests {
    use super::{super::RAIL_OFFSET, *};

    #[test]
    fn rails_face_outward_at_standard_gauge() {
        let mesh = built(polished);
        let head: Vec<_> = mesh.vertices.iter().filter(|vertex| vertex.position.z > -0.03).collect();
        let half_head = head.iter().map(|vertex| vertex.position.y).fold(0.0, f32::max);
        assert!((2.0 * (RAIL_OFFSET - half_head) - 1.435).abs() < 1e-4);
        assert!(head.iter().filter(|vertex| vertex.metallic > 0).all(|vertex| vertex.normal.z > 0.9));
        assert!(mesh.vertices.iter().all(|vertex| vertex.normal.x * vertex.position.x > -1e-3));
    }
}
