//! Each kind of foliage as an atlas: a spray of single leaves, and clumps and masses of them for afar.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::Random;
use tidewater_material::Material;

use super::{
    GOLDEN_ANGLE,
    canvas::{Canvas, Cell, EVEN, Ink, LOBED, OVAL, POINTED, TAPERED, on_curve},
};
use crate::scenery::chance::Chance;

/// A branch's end with its leaves, growing up from the middle of the bottom edge. It keeps clear of the
/// atlas's solid corner.
pub const SPRAY: Cell = Cell::new(10.0, 10.0, 246.0, 246.0);
/// Half a dozen sprays together.
pub const CLUMPS: [Cell; 2] = [Cell::new(256.0, 0.0, 128.0, 128.0), Cell::new(384.0, 0.0, 128.0, 128.0)];
/// A large part of a crown.
pub const MASSES: [Cell; 2] = [Cell::new(256.0, 128.0, 128.0, 128.0), Cell::new(384.0, 128.0, 128.0, 128.0)];

const TWIG: Vec3 = vec3(0.06, 0.048, 0.032);

/// A kind of foliage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaf {
    /// Lobed leaves in bunches. Drawn smaller, they are hawthorn's too.
    Oak,
    /// Rows of narrow leaflets.
    Ash,
    /// Small leaves on hanging strands.
    Birch,
    /// Brushes of blue-green needles.
    Pine,
    /// Flat, dark fronds.
    Spruce,
    /// Spines and yellow flowers.
    Gorse,
    /// Narrow leaves on long, hanging withies.
    Willow,
}

impl Leaf {
    /// The material, drawn on first use.
    pub fn material(self) -> Arc<Material> {
        static ATLASES: [LazyLock<Arc<Material>>; 7] = [
            LazyLock::new(|| Leaf::Oak.atlas("oak leaves", 0.3)),
            LazyLock::new(|| Leaf::Ash.atlas("ash leaves", 0.33)),
            LazyLock::new(|| Leaf::Birch.atlas("birch leaves", 0.35)),
            LazyLock::new(|| Leaf::Pine.atlas("pine needles", 0.18)),
            LazyLock::new(|| Leaf::Spruce.atlas("spruce needles", 0.15)),
            LazyLock::new(|| Leaf::Gorse.atlas("gorse", 0.15)),
            LazyLock::new(|| Leaf::Willow.atlas("willow leaves", 0.38)),
        ];
        ATLASES[self as usize].clone()
    }

    /// Whether its twigs hang.
    pub fn weeps(self) -> bool {
        matches!(self, Self::Birch | Self::Willow)
    }

    fn atlas(self, name: &str, translucency: f32) -> Arc<Material> {
        Canvas::foliage(name, translucency, move || self.drawn())
    }

    fn drawn(self) -> Canvas {
        let mut brush = Brush { leaf: self, canvas: Canvas::new(), random: Random::new(40 + self as u32) };
        brush.canvas.select(SPRAY);
        match self {
            Self::Birch => brush.strands(),
            Self::Willow => brush.withies(),
            Self::Spruce => brush.frond(),
            _ => brush.shoots(),
        }
        for (cells, tufts, size) in [(CLUMPS, 19, 0.2), (MASSES, 44, 0.18)] {
            for cell in cells {
                brush.canvas.select(cell);
                brush.clump(tufts, size);
            }
        }
        brush.canvas
    }

    /// Linear albedo of the older leaves and of the newest.
    fn greens(self) -> [Vec3; 2] {
        match self {
            Self::Oak => [vec3(0.050, 0.084, 0.020), vec3(0.108, 0.142, 0.030)],
            Self::Ash => [vec3(0.062, 0.100, 0.026), vec3(0.114, 0.152, 0.036)],
            Self::Birch => [vec3(0.082, 0.125, 0.030), vec3(0.155, 0.185, 0.044)],
            Self::Pine => [vec3(0.044, 0.074, 0.034), vec3(0.084, 0.116, 0.048)],
            Self::Spruce => [vec3(0.046, 0.076, 0.030), vec3(0.084, 0.118, 0.040)],
            Self::Gorse => [vec3(0.044, 0.072, 0.026), vec3(0.090, 0.120, 0.036)],
            Self::Willow => [vec3(0.084, 0.126, 0.038), vec3(0.150, 0.190, 0.058)],
        }
    }
}

struct Brush {
    leaf: Leaf,
    canvas: Canvas,
    random: Random,
}

impl Brush {
    /// The ink of one leaf. `front` is 0 at the back of the picture and 1 at the front.
    fn ink(&mut self, front: f32, tilt: Vec2) -> Ink {
        let [old, new] = self.leaf.greens();
        let colour = old.lerp(new, 0.6 * front + 0.4 * self.random.unit().powi(2)) * (0.72 + 0.36 * front);
        Ink {
            // Some leaves catch the light and many lie in their neighbours' shade.
            colour: colour * (0.5 + 1.45 * self.random.unit().powf(1.7)),
            tilt: (tilt + self.random.in_disc() * 0.55).clamp_length_max(0.8),
            sky: 0.62 + 0.38 * front,
        }
    }

    fn blossom(&mut self) -> Ink {
        Ink::flat(vec3(0.62, 0.5, 0.03) * self.random.between(0.6, 1.0))
    }

    /// Twigs that fan out from one stem, each ending in a leafy shoot.
    fn shoots(&mut self) {
        const SHOOTS: usize = 21;
        let stem = [vec2(0.0, -1.0), vec2(0.12, -0.3), vec2(-0.04, 0.45)];
        self.canvas.curve(stem, [0.022, 0.01], Ink::flat(TWIG));
        for shoot in 0..SHOOTS {
            // A sunflower's spiral fills the disc evenly; the stride shuffles its order of depth.
            let place = (shoot * 13 % SHOOTS) as f32 + 0.5;
            let tip = Vec2::from_angle(place * GOLDEN_ANGLE) * (place / SHOOTS as f32).sqrt() * 0.76
                + self.random.in_disc() * 0.14;
            let root = on_curve(stem, (0.55 + 0.55 * tip.y - 0.35 * tip.x.abs()).clamp(0.05, 1.0));
            let twig = [root, root.midpoint(tip) + self.random.in_disc() * 0.12, tip];
            self.canvas.curve(twig, [0.012, 0.007], Ink::flat(TWIG));
            let (front, tilt) = (shoot as f32 / SHOOTS as f32, self.random.in_disc() * 0.5);
            let heading = (tip - twig[1]).normalize_or(Vec2::Y);
            match self.leaf {
                Leaf::Ash => self.leaflets(tip, heading, front, tilt),
                Leaf::Pine | Leaf::Gorse => self.needles(tip, heading, front, tilt),
                _ => self.leafy_shoot(tip, heading, front, tilt),
            }
        }
    }

    fn leafy_shoot(&mut self, tip: Vec2, heading: Vec2, front: f32, tilt: Vec2) {
        for leaf in 0..26 {
            let stalk = tip - heading * (25 - leaf) as f32 * 0.01 + self.random.in_disc() * 0.125;
            let length = self.random.between(0.065, 0.11);
            let along = Vec2::from_angle(self.random.within(2.1)).rotate(heading);
            let ink = self.ink(0.7 * front + 0.3 * leaf as f32 / 26.0, tilt + along * 0.2);
            let width = length * self.random.between(0.4, 0.72);
            self.canvas.stroke(stalk, stalk + along * length, width, LOBED, ink);
        }
    }

    fn leaflets(&mut self, tip: Vec2, heading: Vec2, front: f32, tilt: Vec2) {
        for leaf in 0..6 {
            let along = Vec2::from_angle((leaf as f32 - 2.5) * 0.7 + self.random.within(0.4)).rotate(heading);
            let stalk = tip - heading * self.random.between(0.06, 0.13);
            let ink = self.ink(front, tilt);
            self.canvas.stroke(stalk, stalk + along * 0.16, 0.006, EVEN, ink);
            for leaflet in 0..9 {
                let at = stalk + along * (0.04 + 0.032 * (leaflet / 2) as f32);
                let turn = if leaflet == 8 { 0.0 } else { (leaflet % 2) as f32 * 2.0 - 1.0 };
                let end = at + Vec2::from_angle(turn + self.random.within(0.2)).rotate(along) * 0.065;
                self.canvas.stroke(at, end, 0.026, OVAL, ink);
            }
        }
    }

    fn needles(&mut self, tip: Vec2, heading: Vec2, front: f32, tilt: Vec2) {
        for _ in 0..8 {
            let along = Vec2::from_angle(self.random.within(1.1)).rotate(heading);
            let base = tip - heading * 0.12 + self.random.in_disc() * 0.15;
            let ink = self.ink(front, tilt);
            for needle in 0..20 {
                let at = base + along * needle as f32 * 0.005;
                let point = Vec2::from_angle(self.random.within(1.1)).rotate(along);
                let colour = ink.colour * self.random.between(0.75, 1.25);
                self.canvas.stroke(at, at + point * 0.07, 0.011, TAPERED, Ink { colour, ..ink });
            }
            if self.leaf == Leaf::Gorse && tip.y > 0.25 && self.random.unit() < 0.2 {
                for _ in 0..7 {
                    let at = base + along * self.random.between(0.04, 0.14) + self.random.in_disc() * 0.04;
                    let (end, ink) = (at + self.random.bearing() * 0.04, self.blossom());
                    self.canvas.stroke(at, end, 0.03, OVAL, ink);
                }
            }
        }
    }

    /// Twigs that arch over and hang.
    fn strands(&mut self) {
        const STRANDS: usize = 17;
        for strand in 0..STRANDS {
            let place = (strand * 7 % STRANDS) as f32 + 0.5;
            let top = Vec2::from_angle(place * GOLDEN_ANGLE) * (place / STRANDS as f32).sqrt() * 0.64
                + vec2(0.0, 0.28);
            let swing = top.x * 0.25 + self.random.within(0.1);
            let drop = self.random.between(0.35, 0.65);
            let twig = [top, top + vec2(swing, 0.05), top + vec2(swing * 1.1, -drop)];
            self.canvas.curve(twig, [0.008, 0.005], Ink::flat(TWIG));
            let tilt = self.random.in_disc() * 0.5;
            for _ in 0..44 {
                let at = on_curve(twig, self.random.unit()) + self.random.in_disc() * 0.055;
                let along = Vec2::from_angle(self.random.within(1.2)).rotate(Vec2::NEG_Y);
                let ink = self.ink(strand as f32 / STRANDS as f32, tilt);
                let width = self.random.between(0.03, 0.056);
                self.canvas.stroke(at, at + along * 0.072, width, POINTED, ink);
            }
        }
    }

    /// A curtain of twigs that fall almost straight.
    fn withies(&mut self) {
        const WITHIES: usize = 22;
        for withy in 0..WITHIES {
            let x = ((withy * 9 % WITHIES) as f32 / WITHIES as f32 - 0.5) * 1.6 + self.random.within(0.05);
            let top = vec2(x * 0.6, 0.95 - 0.6 * x * x - self.random.between(0.0, 0.5));
            let twig = [top, vec2(x, top.y), vec2(x * 1.05, self.random.between(-0.9, -0.2))];
            let tilt = self.random.in_disc() * 0.5;
            for _ in 0..60 {
                let at = on_curve(twig, self.random.unit().sqrt());
                let along = Vec2::from_angle(self.random.within(0.6)).rotate(Vec2::NEG_Y);
                let ink = self.ink(withy as f32 / WITHIES as f32, tilt);
                self.canvas.stroke(at, at + along * 0.1, 0.022, OVAL, ink);
            }
        }
    }

    /// A bough with side shoots in herringbone, each furred with needles.
    fn frond(&mut self) {
        const SHOOTS: usize = 44;
        self.canvas.stroke(Vec2::NEG_Y, vec2(0.0, 0.9), 0.03, TAPERED, Ink::flat(TWIG));
        for shoot in 0..=SHOOTS {
            let t = shoot as f32 / SHOOTS as f32;
            let side = if shoot == SHOOTS { 0.0 } else { (shoot % 2) as f32 * 2.0 - 1.0 };
            let along = Vec2::from_angle(side * self.random.between(0.75, 1.05)).rotate(Vec2::Y);
            let length = (0.2 + 0.85 * POINTED(t)) * self.random.between(0.6, 1.0);
            let root = vec2(0.0, -0.95 + 1.7 * t);
            for sprig in 0..(length * 26.0) as usize {
                let out = sprig as f32 / 26.0;
                let turn = ((sprig % 3) as f32 - 1.0) * self.random.between(0.5, 0.9);
                let (at, point) = (root + along * out, Vec2::from_angle(turn).rotate(along));
                let ink = self.ink((out / length).powi(2), Vec2::ZERO);
                self.canvas.stroke(at, at + point * (0.08 + 0.1 * (length - out)), 0.03, TAPERED, ink);
            }
        }
    }

    /// Tufts heaped into a dome, each lit as a small dome itself, with strays round the edge.
    fn clump(&mut self, tufts: usize, size: f32) {
        for tuft in 0..tufts {
            let front = tuft as f32 / tufts as f32;
            let out = (1.0 - front).sqrt() * self.random.between(0.8, 1.04) * (1.0 - 1.15 * size);
            let mut centre = Vec2::from_angle(tuft as f32 * GOLDEN_ANGLE + self.random.within(0.5)) * out;
            let stretch = match self.leaf {
                Leaf::Birch => vec2(0.7, 1.3),
                Leaf::Willow => {
                    // Withies hang from a rounded top, so only their lower ends are ragged.
                    centre.y = centre.y * 0.8 - 0.08;
                    vec2(0.55 + 0.6 * centre.y.max(0.0), 1.4 - 0.9 * centre.y)
                }
                Leaf::Pine => vec2(1.2, 0.7),
                Leaf::Spruce => {
                    centre = vec2(centre.x * (0.9 - 1.0 * centre.y), centre.y * 1.1);
                    vec2(0.9 - 0.5 * centre.y, 0.8)
                }
                _ => vec2(1.1, 0.85),
            } * size
                * self.random.between(0.7, 1.25);
            let (tone, flowers) = (self.random.between(0.8, 1.2), self.random.unit() < 0.3);
            for _ in 0..64 {
                let offset = self.random.bearing() * self.random.unit().powf(0.7) * 1.35;
                let at = centre + offset * stretch;
                let lit = (0.4 + 0.2 * front + 0.6 * offset.y).clamp(0.0, 1.0);
                let mut ink = self.ink(lit, centre * 0.4 + offset * 0.6);
                ink.colour *= tone * (1.0 + 0.2 * offset.y);
                if self.leaf == Leaf::Gorse && flowers && self.random.unit() < 0.2 {
                    ink = self.blossom();
                }
                let along = match self.leaf {
                    Leaf::Spruce => vec2(at.x.signum(), -0.8) + self.random.in_disc() * 0.4,
                    Leaf::Willow => vec2(self.random.within(0.3), 1.6),
                    _ => self.random.bearing(),
                } * size
                    * 0.2;
                self.canvas.stroke(at - along, at + along, size * 0.22, OVAL, ink);
            }
        }
    }
}
