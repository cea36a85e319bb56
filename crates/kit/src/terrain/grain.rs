//! The fine texture of grass, soil, rock and stones. Each is drawn as a relief, which gives its bumps too.

use glam::{Vec2, Vec3, Vec4};
use rayon::prelude::*;
use tidewater_land::noise::{self, Broad, Random, smoothstep};
use tidewater_material::{Encoding, Texture};

use super::heap::heap;

const SIZE: usize = 512;

/// A square of values that tiles.
struct Sheet(Vec<f32>);

impl Sheet {
    fn of(value: impl Fn(Vec2) -> f32 + Sync) -> Self {
        Self((0..SIZE * SIZE).into_par_iter().map(|index| value(uv(index))).collect())
    }

    /// Scaled to a mean of one half, so that it does not change the colour that it multiplies.
    fn levelled(self) -> Self {
        let scale = 0.5 * self.0.len() as f32 / self.0.iter().sum::<f32>();
        Self(self.0.into_iter().map(|value| value * scale).collect())
    }

    /// The tilt of its normal, about one half.
    fn tilt(&self, index: usize, steepness: f32) -> Vec2 {
        let at = |dx: usize, dy: usize| self.0[(index / SIZE + dy) % SIZE * SIZE + (index + dx) % SIZE];
        0.5 + Vec2::new(at(SIZE - 1, 0) - at(1, 0), at(0, SIZE - 1) - at(0, 1)) * steepness
    }
}

fn uv(index: usize) -> Vec2 {
    Vec2::new((index % SIZE) as f32, (index / SIZE) as f32) / SIZE as f32
}

fn texture(encoding: Encoding, texel: impl Fn(usize) -> Vec4) -> Texture {
    Texture::new(SIZE, SIZE, encoding, (0..SIZE * SIZE).map(texel).collect())
}

/// Blades laid one over another, combed into tussocks.
fn grass() -> Sheet {
    let mut sheet = Sheet(vec![0.3; SIZE * SIZE]);
    let mut random = Random::new(41);
    for _ in 0..42_000 {
        let root = Vec2::new(random.unit(), random.unit());
        let direction = Vec2::from_angle(5.0 * noise::tiling(root, [7, 7], 1, 1) + random.between(-1.1, 1.1));
        let (length, tone) = (random.between(5.0, 15.0), random.between(0.35, 1.0).powi(2) + 0.2);
        for step in 0..length as usize {
            let at = (root * SIZE as f32 + direction * step as f32 + SIZE as f32).as_uvec2();
            sheet.0[at.y as usize % SIZE * SIZE + at.x as usize % SIZE] =
                tone * (0.65 + 0.5 * step as f32 / length);
        }
    }
    let tussocks = Broad::new([12, 12], 3, 2);
    let tussocks = Sheet::of(|uv| 1.0 + 0.6 * tussocks.at(uv));
    Sheet(sheet.0.iter().zip(tussocks.0).map(|(blade, tussock)| blade * tussock).collect())
}

fn stone_tone(bits: u32) -> f32 {
    0.62 + 0.85 * ((bits >> 24) as f32 / 255.0).powi(2)
}

/// Jointed rock, as large blocks that have split into smaller: its tone, and the tilt of the face at a point.
fn rock(uv: Vec2, [folds, coarse]: &[Broad; 2]) -> (f32, Vec2) {
    let (wave, rough) = (folds.at(uv), coarse.at(uv) + 0.25 * noise::tiling(uv, [64, 64], 2, 17));
    let bent = uv + 0.035 * wave + Vec2::new(0.012, -0.009) * rough;
    let block = noise::cell((bent * Vec2::new(14.0, 7.0)).as_dvec2(), 7, 14);
    let flake = noise::cell((bent * Vec2::new(23.0, 46.0)).as_dvec2(), 23, 16);
    let face = |bits: u32| Vec2::new((bits & 0xff) as f32, (bits >> 8 & 0xff) as f32) / 255.0 - 0.5;
    // Joints open only here and there, or the face would look paved.
    let joint = smoothstep(0.13, 0.0, block.margin) * smoothstep(-0.2, 0.3, wave + rough);
    let tone = 0.45 + 0.25 * stone_tone(block.id) + 0.35 * stone_tone(flake.id) + 0.6 * rough;
    (tone * (1.0 - 0.6 * joint), 0.5 * face(block.id) + 0.4 * face(flake.id))
}

/// The two maps of [`Material::ground`](tidewater_material::Material::ground).
pub(super) fn ground() -> [Texture; 2] {
    let grass = grass().levelled();
    // Clods from close by. The shader also lays it over grass at larger scales, as tussocks and rank patches.
    let (clods, folds) =
        (Broad::new([9, 9], 2, 11), [Broad::new([5, 5], 2, 13), Broad::new([16, 16], 2, 15)]);
    let soil = Sheet::of(|uv| {
        let (broad, fine) = (clods.at(uv), noise::tiling(uv, [34, 34], 3, 12));
        1.0 - 0.12 * broad + 0.36 * fine - 0.3 * smoothstep(0.15, 0.55, 0.9 * broad - fine)
    })
    .levelled();
    let (tones, facets): (Vec<f32>, Vec<Vec2>) =
        (0..SIZE * SIZE).into_par_iter().map(|i| rock(uv(i), &folds)).unzip();
    let rock = Sheet(tones).levelled();
    let (heights, bits) = heap(SIZE, 64.0);
    let stone = |(height, bits): (f32, u32)| stone_tone(bits) * (0.5 + 0.5 * smoothstep(0.0, 0.6, height));
    let gravel = Sheet(heights.into_iter().zip(bits).map(stone).collect()).levelled();
    let grain = texture(Encoding::Linear, |i| Vec4::new(grass.0[i], soil.0[i], rock.0[i], gravel.0[i]));
    [
        grain,
        texture(Encoding::Linear, |i| {
            let (turf, stone) =
                (soil.tilt(i, 1.5) + grass.tilt(i, 0.25) - 0.5, rock.tilt(i, 1.1) + facets[i]);
            Vec4::from((turf, stone)).clamp(Vec4::ZERO, Vec4::ONE)
        }),
    ]
}

/// The colour map and the surface map of ballast, two metres a side.
pub(super) fn ballast() -> [Texture; 2] {
    let (heights, bits) = heap(SIZE, 32.0);
    let heights = Sheet(heights);
    let open = |index: usize| 0.3 + 0.7 * smoothstep(0.15, 0.85, heights.0[index]);
    let colour = texture(Encoding::Colour, |index| {
        let warmth = (bits[index] >> 12 & 0xff) as f32 / 255.0;
        let hue = Vec3::new(0.92, 0.96, 1.0).lerp(Vec3::new(1.08, 0.97, 0.86), warmth);
        let speckle = 0.88 + 0.24 * noise::unit(index as i32, 0, 6);
        (hue * 0.66 * stone_tone(bits[index]) * speckle * open(index)).extend(1.0)
    });
    [
        colour,
        texture(Encoding::Linear, |index| {
            heights
                .tilt(index, 2.2)
                .clamp(Vec2::splat(0.1), Vec2::splat(0.9))
                .extend(0.5)
                .extend(0.4 + 0.6 * open(index))
        }),
    ]
}
