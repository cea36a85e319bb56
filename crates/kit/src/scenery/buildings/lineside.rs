//! Poles and fences.

use std::sync::{Arc, LazyLock};

use glam::{Vec3, vec3};
use tidewater_land::noise::Random;
use tidewater_scene::{Model, Part};

use super::{
    IRON, TARRED, TIMBER, WHITE, ZINC,
    signs::lettering,
    works::{Fabric, Works, panel},
};
use crate::{
    modelling::{Axis, Builder, Finish},
    scenery::{Variant, chance::Chance, surfaces::Surface},
};

/// The heights of a pole's arms, and how far out their insulators stand.
const ARMS: [f32; 3] = [6.1, 6.5, 6.9];
const INSULATORS: [f32; 2] = [0.3, 0.58];

/// The length of [`wires`], in metres.
pub const WIRE_SPAN: f32 = 50.0;

/// The wires between two poles that stand on x, either side of the origin. They are four times too thick, or they
/// would seldom touch a pixel.
pub fn wires() -> Arc<Model> {
    static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
        let (mut b, mut random) = (Builder::new(), Random::new(5));
        b.finish(Finish::new([62, 70, 66], 0.6)).crease(130.0);
        for (y, z) in
            ARMS.into_iter().flat_map(|z| INSULATORS.into_iter().flat_map(move |y| [(y, z), (-y, z)]))
        {
            let sag = random.between(0.4, 0.6);
            let point = |t: f32| vec3(t * WIRE_SPAN / 2.0, y, z + 0.19 - sag * (1.0 - t * t));
            b.tube(&[-1.0, -0.67, -0.33, 0.0, 0.33, 0.67, 1.0].map(point), 0.006, 3);
        }
        let part = Part::new(b.build(), &Surface::Plain.material()).within(14.0..f32::INFINITY).shadowless();
        Arc::new(Model { name: "wires".to_owned(), parts: vec![part] })
    });
    MODEL.clone()
}

/// A creosoted pole with three arms across y, for wires that run along x.
pub fn telegraph_pole() -> Vec<Variant> {
    let mut works = Works::default();
    works.solid(Fabric(Surface::Planks, TARRED.under(TIMBER, 0.55)), |b| {
        b.upright_grain(true).crease(60.0).lathe(
            Axis::Z,
            &[[0.14, -1.2], [0.125, 1.0], [0.085, 7.3], [0.0, 7.38]],
            7,
        );
        for z in ARMS {
            b.cuboid([0.07, -0.65, z], [0.15, 0.65, z + 0.075]);
        }
    });
    works.fitting(Finish { roughness: 0.25, ..WHITE }, |b| {
        let insulator = [[0.01, 0.0], [0.01, 0.06], [0.042, 0.06], [0.028, 0.17], [0.0, 0.18]];
        for (y, z) in ARMS.into_iter().flat_map(|z| INSULATORS.map(|y| (y, z))) {
            b.both_sides(|b| b.at([0.11, y, z + 0.07], |b| b.crease(75.0).lathe(Axis::Z, &insulator, 5)));
        }
        for step in 0..6 {
            let (y, z) = (((step % 2) as f32 * 2.0 - 1.0) * 0.24, 3.8 + step as f32 * 0.36);
            b.finish(IRON).rod([0.0, 0.0, z], [0.0, y, z], 0.012, 3);
        }
    });
    works.fine(IRON, |b| {
        b.both_sides(|b| b.beam([0.16, 0.42, ARMS[0]], [0.11, 0.0, ARMS[0] - 0.55], 0.01, 0.03));
        for z in ARMS {
            b.rod([-0.11, 0.0, z + 0.04], [0.17, 0.0, z + 0.04], 0.016, 4);
        }
        // A zinc roof keeps the rain out of the end grain.
        b.finish(ZINC);
        b.extrude(Axis::X, &[[-0.13, 7.28], [0.13, 7.28], [0.0, 7.43]], -0.12..0.12, 0.0);
        panel(b.finish(WHITE), [-0.06, 1.75], [0.06, 1.85], 0.125);
        lettering(b.finish(IRON), "47", [0.0, 0.125, 1.8], 0.06);
    });
    vec![works.on_land("telegraph pole", 0.1)]
}

/// Six metres of post and rail. The post at its +x end is left to the next length.
pub fn fence() -> Vec<Variant> {
    const BLEACHED: Finish = Finish::new([140, 133, 118], 0.9);
    let length = |seed| {
        let (mut works, mut random) = (Works::default(), Random::new(seed));
        works.solid(Fabric(Surface::Planks, BLEACHED), |b| {
            for x in [-2.95, -0.95, 1.05] {
                let top = vec3(x + random.within(0.09), random.within(0.05), random.between(1.14, 1.34));
                b.finish(BLEACHED.shaded(random.between(0.7, 1.05))).upright_grain(true);
                // The top is cut to shed rain.
                let post = |(at, slope): (Vec3, f32)| {
                    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                        .map(|(x, y)| at + vec3(0.052 * x, 0.045 * y, slope * y))
                };
                b.loft(&[(vec3(x, 0.0, -1.0), 0.0), (top, 0.03)].map(post));
                b.upright_grain(false);
                for z in [0.36, 0.72, 1.06] {
                    // Cleft rails follow the grain, and thin towards their ends.
                    let rail = [(-0.05, 0.042), (random.between(0.7, 1.3), 0.06), (2.03, 0.042)].map(
                        |(along, half)| {
                            let at = vec3(x + along, 0.045, z + random.within(0.04));
                            [vec3(0.0, 0.0, -half), vec3(0.0, 0.8 * half, 0.3 * half), vec3(0.0, 0.0, half)]
                                .map(|out| at + out)
                        },
                    );
                    let mossy = BLEACHED.under(Finish::new([96, 104, 76], 0.9), random.unit().powi(2));
                    b.finish(mossy.shaded(random.between(0.72, 1.1))).loft(&rail);
                }
            }
            // It ends a run, and is otherwise hidden in the first post of the next length.
            b.finish(BLEACHED.shaded(0.85))
                .upright_grain(true)
                .cuboid([3.01, -0.035, -1.0], [3.09, 0.035, 1.13]);
        });
        works.on_land("fence", 0.1)
    };
    [3, 4].map(length).into()
}
