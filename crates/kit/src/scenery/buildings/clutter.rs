//! What is left lying by the line and on platforms.

use glam::{Affine3A, Vec2, Vec3, vec3};
use tidewater_land::noise::{Random, smoothstep};

use super::{
    CREAM, FLAKING_RUST, GREEN, IRON, RUST, TARRED, TIMBER, WHITE,
    goods::{churn, drum, packing_case, sack},
    ironmongery::wheel,
    signs::{lettering, round_barrel},
    works::{Fabric, Works, ledge, panel, runs},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline, recolour},
    scenery::{Variant, chance::Chance, surfaces::Surface},
    stock::decal::Skin,
};

/// The model, darkened where it meets the ground and left out under so many pixels to the metre.
fn left_lying(works: Works, name: &str, drawn_from: f32) -> Variant {
    let splashed = Finish::new([58, 52, 42], 0.9);
    works
        .weathered(name, 0.045, |at, finish| {
            finish.under(splashed, 0.5 * smoothstep(0.16, 0.0, at.z) + 0.28 * runs(at * 3.0, 6.0))
        })
        .drawn_from(drawn_from)
}

/// Four scatterings of newspaper, wrappers, tins and bottles, 3 m across.
pub fn litter() -> Vec<Variant> {
    let scattering = |seed| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        works.painted(CREAM, |b| {
            for piece in 0..14 {
                let at = (random.in_disc() * random.between(0.4, 1.0) * Vec2::new(1.6, 1.1)).extend(0.012);
                let place = Affine3A::from_translation(at) * Affine3A::from_rotation_z(random.within(3.1));
                b.transformed(place, |b| match piece % 7 {
                    0 => paper(b, &mut random, [0.5, 0.36], Finish::new([182, 176, 158], 0.9), true),
                    1 | 2 => {
                        let colours = [[190, 186, 174], [150, 120, 82], [112, 78, 64], [70, 96, 130]];
                        let wrapper = Finish::new(random.pick(&colours), 0.8);
                        paper(b, &mut random, [0.17, 0.12], wrapper, false);
                    }
                    3 | 4 => bottle(b, &mut random),
                    5 => {
                        b.finish(Finish::new([150, 150, 146], 0.45).metal().under(RUST, random.unit()));
                        let tin = [[0.0, 0.0], [0.038, 0.0], [0.036, 0.11], [0.033, 0.11], [0.033, 0.01]];
                        b.at([0.0, 0.0, 0.028], |b| b.crease(50.0).lathe(Axis::X, &tin, 9));
                    }
                    _ => {
                        let mut ring = |z: f32, radius: f32| -> Vec<Vec3> {
                            let round = outline::circle(radius, 6).into_iter();
                            round.map(|at| at.extend(z) + random.direction() * 0.018).collect()
                        };
                        let ball =
                            [(0.0, 0.03), (0.035, 0.055), (0.075, 0.03)].map(|(z, radius)| ring(z, radius));
                        b.finish(Finish::new([186, 180, 166], 0.9)).crease(5.0).loft(&ball);
                    }
                });
            }
        });
        let mud = Finish::new([84, 74, 54], 0.9);
        works
            .weathered("litter", 0.05, |at, finish| finish.under(mud, 0.1 + 0.4 * runs(at * 5.0, 6.0)))
            .drawn_from(12.0)
    };
    [1, 2, 3, 4].map(scattering).into()
}

/// A creased sheet with one end curling up, and columns of grey if it is `printed`.
fn paper(b: &mut Builder, random: &mut Random, size: [f32; 2], finish: Finish, printed: bool) {
    let (size, curl) = (Vec2::from(size), random.between(0.08, 0.3));
    let point = |column: usize, row: usize, random: &mut Random| {
        let at = Vec2::new(column as f32 / 6.0, row as f32 / 4.0);
        let rise = curl * (at.x * at.x * at.y).powi(2) + 0.2 * (0.5 - (at.x - 0.5).abs()) * curl;
        ((at - 0.5 + random.in_disc() * 0.02) * size).extend(size.x * (rise + random.between(0.0, 0.035)))
    };
    let rows: [[Vec3; 7]; 5] =
        std::array::from_fn(|row| std::array::from_fn(|column| point(column, row, random)));
    b.finish(finish.shaded(random.between(0.8, 1.0))).crease(12.0).sheet(&rows);
    b.sheet(&rows.iter().rev().collect::<Vec<_>>());
    for (row, column) in (0..4).flat_map(|row| (0..6).map(move |column| (row, column))).filter(|_| printed) {
        let cell =
            [rows[row][column], rows[row][column + 1], rows[row + 1][column + 1], rows[row + 1][column]];
        let on =
            |[x, y]: [f32; 2]| cell[0].lerp(cell[1], x).lerp(cell[3].lerp(cell[2], x), y) + Vec3::Z * 0.005;
        // A picture or a headline fills its cell.
        let (lines, depth, ink) = if random.unit() < 0.15 { (1, 0.85, 0.35) } else { (4, 0.12, 0.55) };
        for y in (0..lines).map(|line| 0.06 + 0.25 * line as f32) {
            b.finish(finish.shaded(ink));
            b.quad([[0.08, y], [0.92, y], [0.92, y + depth], [0.08, y + depth]].map(on), [1, 1]);
        }
    }
}

fn bottle(b: &mut Builder, random: &mut Random) {
    let glass = random.pick(&[[52, 28, 12], [24, 50, 28], [150, 164, 156]]);
    let shape =
        [[0.0, 0.0], [0.035, 0.0], [0.036, 0.13], [0.028, 0.165], [0.014, 0.195], [0.013, 0.25], [0.0, 0.25]];
    b.at([0.0, 0.0, 0.026], |b| {
        b.finish(Finish::new(glass, 0.08)).crease(50.0).lathe(Axis::X, &shape, 9);
        if random.unit() < 0.4 {
            b.finish(CREAM.shaded(0.65)).lathe(Axis::X, &[[0.037, 0.05], [0.0375, 0.1]], 9);
        }
    });
}

/// Sleepers taken out of the track: a crossed stack, and a tumbled heap.
pub fn old_sleepers() -> Vec<Variant> {
    let pile = |name, layers: &[usize], crossed: bool, seed| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        works.solid(Fabric(Surface::Planks, TARRED), |b| {
            for (layer, &count) in layers.iter().enumerate() {
                let across = crossed && layer % 2 == 1;
                let pitch = if across { 2.0 / (count - 1) as f32 } else { 0.31 };
                for place in 0..count {
                    let aside = (place as f32 - (count - 1) as f32 / 2.0) * pitch;
                    let stray = if crossed { 1.5 } else { 4.5 };
                    b.turned(Axis::Z, if across { 90.0 } else { 0.0 } + random.within(stray), |b| {
                        let at = [random.within(0.06 * stray), aside, layer as f32 * 0.128 - 0.02];
                        b.at(at, |b| b.append(&sleeper(&mut random)));
                    });
                }
            }
        });
        works.fitting(RUST.under(IRON, 0.5).shaded(0.8), |b| {
            let chair = [
                [-0.18, 0.0],
                [0.18, 0.0],
                [0.18, 0.03],
                [0.1, 0.05],
                [0.08, 0.14],
                [0.05, 0.14],
                [0.04, 0.05],
                [-0.04, 0.05],
                [-0.04, 0.1],
                [-0.07, 0.1],
                [-0.1, 0.04],
                [-0.18, 0.03],
            ];
            let top = layers.len() as f32 * 0.128 - 0.022;
            for at in [[0.75, 0.05, top], [-0.6, 0.0, top], [1.6, 0.7, 0.0], [1.55, 0.3, 0.0]] {
                b.at(at, |b| {
                    b.turned(Axis::Z, random.within(40.0), |b| b.extrude(Axis::Y, &chair, -0.08..0.08, 0.008))
                });
            }
        });
        let top = layers.len() as f32 * 0.11;
        works.stand_in(TARRED.shaded(1.1), |b| b.cuboid([-1.3, -0.9, -0.2], [1.3, 0.9, top]));
        left_lying(works, name, 1.0)
    };
    vec![
        pile("stacked sleepers", &[7, 3, 7, 3, 7, 2, 4], true, 1),
        pile("heaped sleepers", &[6, 5, 3, 1], false, 2),
    ]
}

/// It is bleached, except where its chairs stood and left their bolt holes.
fn sleeper(random: &mut Random) -> tidewater_scene::Mesh {
    let (mut b, wood) = (Builder::new(), TARRED.under(TIMBER, random.unit().powi(2)));
    let section = outline::rounded(&outline::rectangle([-0.125, 0.0], [0.125, 0.125]), 0.014, 1);
    let ring = |x: f32| -> Vec<Vec3> {
        section
            .iter()
            .map(|at| vec3(x, at.x, at.y) + random.direction() * vec3(0.035, 0.011, 0.003))
            .collect()
    };
    b.finish(wood).crease(30.0).loft(&[-1.3, -0.45, 0.45, 1.3].map(ring));
    b.both_ends(|b| {
        let patch = |b: &mut Builder, low: [f32; 2], high: [f32; 2], z: f32| {
            b.polygon(&Vec::from_iter(outline::rectangle(low, high).iter().map(|at| at.extend(z))));
        };
        patch(b.finish(wood.under(RUST, 0.5).shaded(0.75)), [0.57, -0.1], [0.94, 0.1], 0.129);
        for [x, y] in [[0.6, -0.015], [0.87, 0.04], [0.87, -0.07]] {
            patch(b.finish(IRON.shaded(0.3)), [x, y], [x + 0.03, y + 0.03], 0.132);
        }
    });
    // Each takes its own piece of the boards' texture, whose joints pass for splits.
    let (mut mesh, shift) = (b.build(), random.in_disc() * 2.4);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.uv = vertex.uv * Vec2::new(0.7, 2.9) + shift);
    mesh
}

/// Three groups of oil drums, some on their sides.
pub fn oil_drums() -> Vec<Variant> {
    let paints = [[54, 70, 88], [92, 52, 44], [56, 72, 58], [40, 40, 40], [138, 120, 70]];
    let group = |(standing, lying, seed): (&[[f32; 2]], &[[f32; 3]], u32)| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        let upright = standing.iter().map(|&[x, y]| Affine3A::from_translation(vec3(x, y, -0.01)));
        let fallen = lying.iter().map(|&[x, y, turn]| {
            Affine3A::from_translation(vec3(x, y, 0.285))
                * Affine3A::from_rotation_z(turn)
                * Affine3A::from_rotation_y(90_f32.to_radians())
        });
        for place in upright.chain(fallen) {
            let paint = Finish::new(paints[(seed as usize + (random.unit() * 3.5) as usize) % 5], 0.5);
            let place = place * Affine3A::from_rotation_z(random.within(3.0));
            works.painted(IRON, |b| b.transformed(place, |b| drum(b, paint, &mut random)));
            works.solid(FLAKING_RUST, |b| {
                let skin = [[0.287, 0.03], [0.287, 0.85], [0.275, 0.864], [0.0, 0.868]];
                b.transformed(place, |b| b.lathe(Axis::Z, &skin, 18));
            });
            if standing.len() < 5 {
                works.fine(WHITE.under(paint, 0.4), |b| {
                    b.transformed(place, |b| b.both_ways(|b| round_lettering(b, "OIL", 0.285, 0.44, 0.11)));
                });
            }
        }
        left_lying(works, "oil drums", 4.0)
    };
    let groups: [(&[_], &[_], _); 3] = [
        (&[[-0.32, 0.0], [0.31, 0.1], [-0.05, 0.62]], &[[-0.3, -0.7, 0.2]], 0),
        (&[[-0.62, 0.3], [0.0, 0.33], [0.63, 0.28], [-0.3, -0.26], [0.36, -0.35]], &[], 2),
        (&[[-0.35, 0.2]], &[[0.1, 0.4, -0.1], [-0.1, -0.3, -0.3]], 4),
    ];
    groups.map(group).into()
}

/// Capitals round an upright barrel, centred on its +y side at the height `z`.
fn round_lettering(b: &mut Builder, text: &str, radius: f32, z: f32, height: f32) {
    Skin(&round_barrel(radius)).write(b, text, [0.0, z], height, 0.001);
}

/// Churns waiting for the milk train, four or seven together.
pub fn milk_churns() -> Vec<Variant> {
    let group = |count: u32| {
        let (mut works, mut random) = (Works::default(), Random::new(count));
        works.painted(IRON, |b| {
            for place in 0..count {
                let at = Vec2::new(
                    (place as f32 - (count - 1) as f32 / 2.0) * 0.21,
                    (place % 2) as f32 * 0.37 - 0.18,
                );
                b.at((at + random.in_disc() * 0.03).extend(0.0), |b| {
                    b.turned(Axis::X, random.within(2.0), |b| {
                        churn(b, &mut random, true);
                        // Each farm paints its own band, and ties on a label.
                        let band = [[88, 58, 50], [66, 76, 86], [122, 112, 84]][place as usize % 3];
                        b.finish(Finish::new(band, 0.7)).lathe(Axis::Z, &[[0.169, 0.37], [0.169, 0.42]], 14);
                        b.turned(Axis::Z, random.within(70.0), |b| {
                            round_lettering(b.finish(IRON.shaded(1.5)), "DAIRY", 0.167, 0.29, 0.045);
                            b.finish(CREAM).beam([0.0, 0.115, 0.6], [0.02, 0.168, 0.51], 0.05, 0.002);
                        });
                    });
                });
            }
        });
        left_lying(works, "milk churns", 5.0)
    };
    [4, 7].map(group).into()
}

/// A slatted seat on cast-iron ends, facing +y, in green and in brown.
pub fn bench() -> Vec<Variant> {
    let seat = |paint: Finish| {
        let (mut works, mut random) = (Works::default(), Random::new(3));
        works.painted(paint, |b| {
            let seat = [[0.25, 0.42, -22.0], [0.15, 0.435, 3.0], [0.05, 0.425, 5.0], [-0.05, 0.42, 0.0]];
            for [y, z, tilt] in
                seat.into_iter().chain([[-0.16, 0.56, -76.0], [-0.19, 0.68, -76.0], [-0.225, 0.8, -72.0]])
            {
                b.at([0.0, y, z], |b| {
                    b.turned(Axis::X, tilt, |b| {
                        b.append(&slat(paint, &mut random));
                        b.finish(IRON.under(RUST, 0.5));
                        b.rivets([-0.86, 0.0, 0.014], [0.86, 0.0, 0.014], 3, Vec3::Z, 0.011);
                    });
                });
            }
            let castings: [&[[f32; 2]]; 4] = [
                &[[-0.32, -0.05], [-0.22, 0.1], [-0.14, 0.3], [-0.15, 0.42], [-0.21, 0.64], [-0.27, 0.86]],
                &[[0.3, -0.05], [0.23, 0.08], [0.21, 0.22], [0.26, 0.34], [0.23, 0.395], [-0.14, 0.39]],
                &[[-0.2, 0.13], [-0.08, 0.24], [0.04, 0.27], [0.14, 0.23], [0.22, 0.12]],
                &[
                    [-0.2, 0.63],
                    [0.0, 0.62],
                    [0.17, 0.645],
                    [0.26, 0.61],
                    [0.27, 0.54],
                    [0.21, 0.48],
                    [0.22, 0.4],
                ],
            ];
            for (x, count) in [(-0.86, 4), (0.0, 3), (0.86, 4)] {
                for casting in &castings[..count] {
                    let path = outline::rounded(casting, 0.06, 1);
                    let ends = [casting[0], casting[casting.len() - 1]].map(Vec2::from);
                    let path = [&ends[..1], &path[2..path.len() - 2], &ends[1..]].concat();
                    let section = outline::rectangle([-0.02, -0.014], [0.02, 0.014]);
                    b.finish(IRON.shaded(0.75)).crease(50.0);
                    b.sweep(&section, &Vec::from_iter(path.iter().map(|at| [x, at.x, at.y])));
                }
                let ring = [[0.04, -0.012], [0.058, -0.012], [0.058, 0.012], [0.04, 0.012], [0.04, -0.012]];
                b.at([x, 0.04, 0.33], |b| b.lathe(Axis::X, &ring, 8));
                for y in [-0.29, 0.28] {
                    b.cuboid([x - 0.035, y - 0.045, -0.05], [x + 0.035, y + 0.045, 0.018]);
                }
            }
            b.rod([-0.86, 0.04, 0.26], [0.86, 0.04, 0.26], 0.01, 4);
        });
        left_lying(works, "bench", 4.0)
    };
    [GREEN, Finish::new([78, 56, 44], 0.5)].map(seat).into()
}

/// One slat of a bench, along x. Its paint has worn through in places.
fn slat(paint: Finish, random: &mut Random) -> tidewater_scene::Mesh {
    let mut b = Builder::new();
    let section =
        [[-0.043, -0.014], [0.043, -0.014], [0.043, 0.007], [0.033, 0.014], [-0.033, 0.014], [-0.043, 0.007]];
    b.loft(&Vec::from_iter((-6..=6).map(|cut| section.map(|[y, z]| vec3(0.95 * cut as f32 / 6.0, y, z)))));
    let (mut mesh, shift, faded) = (b.build(), random.within(3.0), random.between(0.0, 0.25));
    recolour(&mut mesh, |at, _, _| {
        let edge = if at.y.abs() > 0.04 { 0.55 } else { 0.2 };
        paint.shaded(0.9).under(TIMBER.shaded(0.85), faded + edge * runs(at * 1.5 + Vec3::X * shift, 6.0))
    });
    mesh
}

/// A porter's four-wheeled barrow, with luggage and with mail.
pub fn barrow() -> Vec<Variant> {
    const DECK: f32 = 0.48;
    let laden = |name, load: fn(&mut Builder, &mut Random)| {
        let (mut works, mut random) = (Works::default(), Random::new(5));
        works.painted(IRON.under(RUST, 0.3), |b| {
            for x in [-0.55, 0.55] {
                b.rod([x, -0.42, 0.18], [x, 0.42, 0.18], 0.018, 5);
                b.cuboid([x - 0.04, -0.3, 0.19], [x + 0.04, 0.3, DECK - 0.1]);
                b.both_sides(|b| {
                    b.at([x, 0.37, 0.18], |b| {
                        b.turned(Axis::Z, 90.0, |b| b.scaled([0.5; 3], |b| wheel(b, 0.37)))
                    });
                });
            }
            b.rod([0.6, 0.0, 0.24], [1.0, 0.0, 0.3], 0.016, 5);
            b.rod([1.0, 0.0, 0.3], [1.08, 0.0, 1.15], 0.014, 5);
            b.rod([1.08, -0.16, 1.15], [1.08, 0.16, 1.15], 0.016, 5);
            b.both_ends(|b| {
                let hoop = outline::rounded(&outline::rectangle([-0.38, 0.3], [0.38, 1.0]), 0.14, 3);
                let hoop = hoop[7..].iter().chain(&hoop[..1]).map(|at| [0.88, at.x, at.y]);
                b.tube(&hoop.collect::<Vec<_>>(), 0.013, 5);
                b.rod([0.88, -0.38, 0.74], [0.88, 0.38, 0.74], 0.01, 4);
            });
            b.finish(GREEN)
                .both_sides(|b| b.bevelled([-0.92, 0.32, DECK - 0.11], [0.92, 0.41, DECK - 0.025], 0.008));
        });
        works.fine(CREAM.shaded(0.85), |b| {
            b.both_ways(|b| {
                lettering(b, "PARCELS 12", [0.0, 0.408, DECK - 0.068], 0.045);
                b.finish(IRON).both_ends(|b| {
                    b.rivets([0.5, 0.41, DECK - 0.07], [0.86, 0.41, DECK - 0.07], 3, Vec3::Y, 0.012)
                });
                b.finish(CREAM.shaded(0.85));
            });
        });
        works.solid(Fabric(Surface::Planks, TIMBER), |b| {
            b.bevelled([-0.9, -0.42, DECK - 0.03], [0.9, 0.42, DECK], 0.006)
        });
        works.painted(TIMBER, |b| b.at(Vec3::Z * DECK, |b| load(b, &mut random)));
        left_lying(works, name, 4.0)
    };
    vec![laden("luggage barrow", luggage), laden("mail barrow", mail)]
}

fn luggage(b: &mut Builder, random: &mut Random) {
    let cases = [
        ([-0.35, 0.0, 0.0], [0.45, 0.27, 0.42], [40, 43, 46]),
        ([0.48, 0.02, 0.0], [0.24, 0.34, 0.2], [84, 58, 40]),
        ([0.46, 0.0, 0.2], [0.2, 0.3, 0.17], [126, 108, 80]),
        ([-0.3, 0.0, 0.42], [0.3, 0.2, 0.17], [66, 42, 32]),
    ];
    for (at, [x, y, z], colour) in cases {
        let hide = Finish::new(colour, 0.55);
        b.at(at, |b| {
            b.turned(Axis::Z, random.within(9.0), |b| {
                b.finish(hide).bevelled([-x, -y, 0.0], [x, y, z], 0.025);
                b.finish(hide.shaded(0.6)).bevelled(
                    [-x - 0.003, -y - 0.003, 0.66 * z],
                    [x + 0.003, y + 0.003, 0.72 * z],
                    0.004,
                );
                b.both_ends(|b| {
                    b.bevelled([0.5 * x, -y - 0.005, 0.0], [0.5 * x + 0.035, y + 0.005, z + 0.005], 0.015)
                });
                let handle = [(-0.06, 0.0), (-0.04, 0.035), (0.04, 0.035), (0.06, 0.0)];
                b.both_sides(|b| b.tube(&handle.map(|(along, out)| [along, y + out, 0.45 * z]), 0.009, 4));
                b.both_ways(|b| {
                    let (left, low) = (random.between(-0.4, 0.0) * x, random.between(0.08, 0.2) * z);
                    panel(b.finish(CREAM.shaded(0.7)), [left - 0.09, low], [left, low + 0.055], y + 0.002);
                    b.finish(Finish::new([160, 132, 76], 0.4).metal());
                    b.both_ends(|b| {
                        ledge(b, [0.72 * x, y, 0.56 * z], [0.72 * x + 0.03, y + 0.009, 0.76 * z])
                    });
                    b.finish(hide.shaded(0.55)).both_ends(|b| {
                        for low in [-0.002, z - 0.048] {
                            b.cuboid(
                                [x - 0.055, y - 0.055, low + 0.004],
                                [x - 0.002, y - 0.002, low + 0.046],
                            );
                        }
                    });
                });
            });
        });
    }
}

fn mail(b: &mut Builder, random: &mut Random) {
    for at in [[-0.62, 0.12, 0.0], [-0.25, -0.1, 0.0], [0.1, 0.12, 0.0]] {
        b.finish(Finish::new([126, 118, 100], 0.95).shaded(random.between(0.8, 1.1)));
        b.at(at, |b| sack(b, random, 12));
    }
    b.at([0.56, -0.05, 0.035], |b| b.scaled([0.45, 0.55, 0.35], |b| packing_case(b, TIMBER.shaded(1.2))));
}
