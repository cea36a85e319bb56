//! Small parts that turn up on diesels, coaches and wagons alike: handles, springs, bolts, hinges and dials.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use tidewater_scene::{Mesh, Vertex};

use super::{
    decal::{Skin, disc},
    palette::{IRON, RED, STEEL, VOID, WHITE},
    spaced,
};
use crate::modelling::{Axis, Builder, Finish, outline, recolour};

/// The colour of transfers and lining.
pub const STRAW: Finish = Finish::new([204, 178, 116], 0.45);

/// A handle of round bar, bent in at both ends.
pub fn grab(b: &mut Builder, skin: Skin, from: [f32; 2], to: [f32; 2], lift: f32, radius: f32) {
    let (from, to) = (Vec2::from(from), Vec2::from(to));
    let bend = (to - from).normalize() * lift * 0.6;
    let half = |end: Vec2, bend: Vec2| {
        [
            skin.at(end, 0.0),
            skin.at(end, 0.5 * lift),
            skin.at(end + 0.3 * bend, 0.86 * lift),
            skin.at(end + bend, lift),
        ]
    };
    let mut path = half(from, bend).to_vec();
    path.push(skin.at(from.midpoint(to), lift));
    path.extend(half(to, -bend).into_iter().rev());
    b.tube(&path, radius, 6);
}

/// A laminated spring along x, with the foot of its buckle at the origin. Returns the middle of its front eye.
pub fn laminated_spring(b: &mut Builder, half_span: f32, leaves: usize, steel: Finish) -> Vec3 {
    const LEAF: f32 = 0.017;
    let height = |x: f32, leaf: usize| 0.025 + LEAF * leaf as f32 + 0.07 * (x / half_span).powi(2);
    for leaf in 0..leaves {
        let reach = half_span * (0.22 + 0.78 * leaf as f32 / (leaves - 1) as f32);
        let path: Vec<_> = spaced(-reach, reach, 3 + leaf / 2).map(|x| [x, 0.0, height(x, leaf)]).collect();
        let half = Vec2::new(0.047 + 0.004 * (leaf % 2) as f32, 0.44 * LEAF);
        b.finish(steel.shaded(0.88 + 0.2 * (leaf % 2) as f32)).sweep(&outline::rectangle(-half, half), &path);
    }
    let eye = Vec3::new(half_span, 0.0, height(half_span, leaves));
    b.finish(IRON).bevelled([-0.05, -0.064, 0.0], [0.05, 0.064, height(0.0, leaves) + 0.012], 0.008);
    b.both_ends(|b| b.at(eye, |b| b.cylinder(Axis::Y, 0.032, -0.058..0.058, 8)));
    eye
}

/// A helical spring that stands on the origin.
pub fn coil_spring(b: &mut Builder, radius: f32, wire: f32, height: f32, turns: f32) {
    let turn = |share: f32| (Vec2::from_angle(share * turns * TAU) * radius).extend(height * share);
    b.tube(&spaced(0.0, 1.0, (turns * 10.0) as usize).map(turn).collect::<Vec<_>>(), wire, 5);
    b.at(Vec3::ZERO, |b| b.finish(VOID).lathe(Axis::Z, &[[0.55 * radius, 0.0], [0.55 * radius, height]], 6));
}

/// `count` hexagonal heads from one point to another, on a surface that faces `normal`.
pub fn bolts(
    b: &mut Builder,
    from: impl Into<Vec3>,
    to: impl Into<Vec3>,
    count: usize,
    normal: Vec3,
    radius: f32,
) {
    let (from, to) = (from.into(), to.into());
    for at in spaced(0.0, 1.0, count).map(|share| from.lerp(to, share)) {
        b.sweep(&outline::circle(radius, 6), &[at, at + normal * radius]);
    }
}

/// A hinge whose pin is upright at `pin`, with a strap that reaches `strap` metres to the right.
pub fn hinge(b: &mut Builder, skin: Skin, pin: [f32; 2], strap: f32) {
    let [x, z] = pin;
    b.rod(skin.at([x, z - 0.04], 0.014), skin.at([x, z + 0.04], 0.014), 0.013, 6);
    b.beam(skin.at(pin, 0.006), skin.at([x + strap, z], 0.006), 0.014, 0.045);
}

/// A column of `count` louvres pressed out of the sheet between two corners.
pub fn pressed_louvres(
    b: &mut Builder,
    skin: Skin,
    low: [f32; 2],
    high: [f32; 2],
    count: usize,
    paint: Finish,
) {
    let pitch = (high[1] - low[1]) / count as f32;
    let across = [(low[0], 0.0), (low[0] + 0.025, 1.0), (high[0] - 0.025, 1.0), (high[0], 0.0)];
    for z in (0..count).map(|louvre| low[1] + pitch * louvre as f32) {
        let row =
            |up: f32, lift: f32| across.map(|(x, out)| skin.at([x, z + up * pitch], 0.001 + lift * out));
        b.finish(Finish { roughness: 0.85, ..paint }).sheet(&[
            row(0.26, 0.02),
            row(0.55, 0.016),
            row(0.95, 0.003),
        ]);
        b.finish(VOID).sheet(&[row(0.0, 0.002), row(0.26, 0.02)]);
    }
}

/// A gauge that faces +x.
pub fn dial(b: &mut Builder, radius: f32) {
    b.finish(STEEL).cylinder(Axis::X, radius, 0.0..0.02, 10);
    b.finish(WHITE).lathe(Axis::X, &[[0.82 * radius, 0.022], [0.0, 0.022]], 10);
    b.finish(VOID).beam([0.024, 0.0, 0.0], [0.024, 0.45 * radius, 0.55 * radius], 0.005, 0.005);
}

/// A wheel with four spokes, to be turned by hand about z.
pub fn handwheel(b: &mut Builder, radius: f32) {
    let mut rim: Vec<Vec3> = outline::circle(radius, 12).iter().map(|point| point.extend(0.0)).collect();
    rim.push(rim[0]);
    b.tube(&rim, 0.014, 5);
    for spoke in [0, 3] {
        b.rod(rim[spoke], -rim[spoke], 0.01, 4);
    }
}

/// The company's badge, `size` metres from its centre to the ends of its bar: a monogram in a ring.
pub fn badge(b: &mut Builder, skin: Skin, centre: [f32; 2], size: f32) {
    let (middle, bar) = (Vec2::from(centre), Vec2::new(size, 0.12 * size));
    skin.patch(b.finish(STRAW), &outline::rectangle(middle - bar, middle + bar), 0.004);
    skin.patch(b, &disc(centre, 0.52 * size, 20), 0.006);
    skin.patch(b.finish(RED.shaded(0.7)), &disc(centre, 0.43 * size, 20), 0.009);
    skin.write(b.finish(WHITE), "TR", centre, 0.38 * size, 0.012);
}

/// The triangles of a hull that have a corner for which `keep` holds, turned to face inwards.
pub fn lining(hull: &Mesh, finish: Finish, keep: impl Fn(Vec3) -> bool) -> Mesh {
    let turned = |vertex: &Vertex| Vertex {
        position: vertex.position - vertex.normal * 0.004,
        normal: -vertex.normal,
        ..*vertex
    };
    let mut lining = Mesh::default();
    let mut renumbered = vec![None; hull.vertices.len()];
    for triangle in hull.indices.chunks_exact(3) {
        if triangle.iter().any(|&index| keep(hull.vertices[index as usize].position)) {
            for index in [0, 2, 1].map(|corner| triangle[corner] as usize) {
                lining.indices.push(*renumbered[index].get_or_insert_with(|| {
                    lining.vertices.push(turned(&hull.vertices[index]));
                    lining.vertices.len() as u32 - 1
                }));
            }
        }
    }
    recolour(&mut lining, |_, _, _| finish);
    lining
}
