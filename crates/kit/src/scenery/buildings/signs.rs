//! Lettering, boards and posters, on walls that face +y.

use glam::{Vec2, Vec3, vec3};

use super::{
    CREAM, IRON,
    works::{Works, ledge, panel},
};
use crate::{
    modelling::{Builder, Finish},
    stock::decal::Skin,
};

/// Capitals `height` metres tall, centred on a point whose y is that of the face they are on.
pub fn lettering(b: &mut Builder, text: &str, [x, y, z]: [f32; 3], height: f32) {
    Skin(&|at: Vec2, lift: f32| vec3(x - at.x, y + lift, z + at.y)).write(b, text, [0.0; 2], height, 0.004);
}

/// The side of an upright barrel, for a [`Skin`] whose middle faces +y.
pub fn round_barrel(radius: f32) -> impl Fn(Vec2, f32) -> Vec3 + Copy {
    move |at, lift| (Vec2::from_angle(at.x / radius).rotate(Vec2::Y) * (radius + lift)).extend(at.y)
}

/// A board that fits its text, in the colours of its ground and of its letters and border.
pub fn board(
    works: &mut Works,
    text: &str,
    [x, y, z]: [f32; 3],
    height: f32,
    [ground, letters]: [Finish; 2],
) {
    let (half, rise) = (height * (0.385 * text.len() as f32 + 0.5), height * 0.95);
    works.fine(letters, |b| {
        ledge(b, [x - half, y, z - rise], [x + half, y + 0.03, z + rise]);
        lettering(b, text, [x, y + 0.034, z], height);
        let border = 0.12 * height;
        panel(
            b.finish(ground),
            [x - half + border, z - rise + border],
            [x + half - border, z + rise - border],
            y + 0.034,
        );
    });
}

/// What a poster shows.
#[derive(Clone, Copy)]
pub enum Poster {
    /// A sail off a headland.
    Coast,
    /// The sun over hills.
    Moors,
    /// Columns of times.
    Trains,
}

impl Poster {
    /// A sheet 0.56 m by 0.9 m in its frame, about a point of the wall.
    pub fn paste(self, works: &mut Works, at: [f32; 3]) {
        works.fitting(IRON.under(CREAM, 0.4), |b| b.at(at, |b| panel(b, [-0.3, -0.47], [0.3, 0.47], 0.01)));
        works.fine(IRON, |b| {
            b.at(at, |b| {
                ledge(b, [-0.32, 0.0, -0.49], [0.32, 0.025, 0.49]);
                let mut y = 0.025;
                let mut print = |colour: [u8; 3], shape: &[[f32; 2]]| {
                    y += 0.0005;
                    b.finish(Finish::new(colour, 0.7))
                        .polygon(&Vec::from_iter(shape.iter().map(|&[x, z]| [-x, y, z])));
                };
                let band =
                    |half: f32, low: f32, high: f32| [[-half, low], [half, low], [half, high], [-half, high]];
                print([222, 212, 184], &band(0.28, -0.45, 0.45));
                let (title, z) = match self {
                    Self::Coast => {
                        print([140, 178, 196], &band(0.25, 0.08, 0.42));
                        print([44, 100, 136], &band(0.25, -0.27, 0.08));
                        print([96, 124, 70], &[[-0.25, -0.05], [0.04, 0.05], [-0.08, 0.19], [-0.25, 0.24]]);
                        print([218, 186, 116], &[[-0.25, -0.27], [0.12, -0.27], [-0.25, -0.1]]);
                        print([176, 66, 42], &[[0.06, -0.1], [0.2, -0.1], [0.15, 0.16]]);
                        ("SEASIDE", -0.36)
                    }
                    Self::Moors => {
                        print([226, 178, 104], &band(0.25, -0.27, 0.42));
                        print(
                            [112, 88, 124],
                            &[[-0.25, -0.27], [0.25, -0.27], [0.25, 0.1], [0.08, 0.24], [-0.25, 0.04]],
                        );
                        print(
                            [70, 100, 62],
                            &[[-0.25, -0.27], [0.25, -0.27], [0.25, -0.16], [-0.14, 0.02], [-0.25, -0.02]],
                        );
                        ("MOORS", -0.36)
                    }
                    Self::Trains => {
                        for z in (0..7).map(|line| 0.2 - 0.095 * line as f32) {
                            print([150, 144, 128], &band(0.23, z, z + 0.045));
                        }
                        ("TRAINS", 0.35)
                    }
                };
                lettering(b.finish(Finish::new([40, 48, 76], 0.7)), title, [0.0, y, z], 0.085);
            });
        });
    }
}
