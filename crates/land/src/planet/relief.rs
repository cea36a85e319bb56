//! The planet's heights: continents, their coasts, hills, and ranges of mountains.

use glam::{DVec2, DVec3, Vec3Swizzles, Vec4};

use super::{Octaves, Region, Surface, home::SURVEYED, region::BROAD_OCTAVES, valleys};
use crate::noise::{self, smoothstep};

/// The depth of the open sea, in metres. No light comes back from deeper, so the bed is not shaped there.
pub(crate) const OCEAN_DEPTH: f32 = 120.0;
/// Metres that the land rises for each metre inland.
const RISE: f32 = 0.000_7;
/// Metres inland or offshore that the continents' noise stands for at 1, on the Earth.
const BREADTH: f32 = 2_300_000.0;
/// Metres across a continent there, and how strong each octave of its coast is beside the last.
const CONTINENT: f32 = 6_400_000.0;
const RAGGEDNESS: f32 = 0.6;
/// The noise at the coast, which leaves about a third of the planet as land.
const COAST: f32 = 0.14;
/// Metres from the valley floors to the crests of the highest mountains, and of the highest hills.
const PEAKS: f32 = 3_900.0;
const HILLS: f32 = 620.0;
/// The height of pack ice over the sea, in metres.
const FREEBOARD: f32 = 2.5;

impl Surface {
    /// Metres over the sea, without what is too fine for samples `texel` metres apart.
    pub(crate) fn height(&self, direction: DVec3, texel: f32, region: Option<Region>) -> f64 {
        let region = region.unwrap_or_else(|| self.region(direction, texel));
        let noise = self.octaves_in(&region, direction, texel);
        let inland = self.inland(noise, direction, region.continents);
        let height = if inland > 0.0 {
            self.land(noise, inland, &region)
        } else {
            // A beach, a shelf, and then the deep.
            let shelf =
                0.3 * -inland / (2_200.0 - inland) + 0.7 * smoothstep(1.5e4, 1.1e5 * self.scale(), -inland);
            -OCEAN_DEPTH * shelf
        };
        let ice = self.pack_ice(noise, &region);
        f64::from(if ice > 0.0 { height.max(FREEBOARD - (1.0 - ice) * 2.0 * OCEAN_DEPTH) } else { height })
    }

    /// Roughly the metres to the coast, which are negative at sea.
    pub(super) fn inland_at(&self, direction: DVec3, texel: f32) -> f32 {
        let noise = self.octaves(direction, texel, 1.0);
        self.inland(noise, direction, self.continents(noise))
    }

    /// As a [`Region`] has them.
    pub(super) fn continents(&self, noise: Octaves) -> Vec4 {
        let (scale, swirl) = (self.scale(), noise.swirl(3.6e6 * self.scale(), 7e5 * self.scale(), 1));
        swirl.extend(
            BREADTH * scale * noise.pushed(swirl).sum(CONTINENT * scale, BROAD_OCTAVES, RAGGEDNESS, 4),
        )
    }

    fn inland(&self, noise: Octaves, direction: DVec3, continents: Vec4) -> f32 {
        let scale = self.scale();
        let mut sum = continents.w - (COAST * BREADTH + self.planet.sea_level as f32 / RISE) * scale;
        if let Some(home) = &self.home {
            let slope = (home.landward.dot(direction.truncate()) * self.planet.radius) as f32;
            sum += self.shortfall * (1.0 - noise.away(0.0, (5e4 + 2.5 * self.shortfall.abs()).min(5e6)));
            sum += 1.5 * slope * (1.0 - noise.away(1e4, 6e4));
        }
        let mut strength = BREADTH * scale * RAGGEDNESS.powi(BROAD_OCTAVES as i32);
        let finer = CONTINENT * scale / (1 << BROAD_OCTAVES) as f32;
        for octave in noise.pushed(continents.truncate()).each(finer, 11, 14) {
            // Fine octaves matter only to the coast. Far from it, they fade and then are not worked out.
            let matters = smoothstep(24.0, 8.0, sum.abs() / strength);
            if matters == 0.0 {
                break;
            }
            // Round a layout the finer ones grow from nothing, so the coast leaves it the way that it must.
            let surveyed = smoothstep(0.6 * octave.metres, 0.25 * octave.metres, SURVEYED);
            let grown = surveyed.max(noise.away(0.0, 0.55 * octave.metres));
            sum += strength * matters * octave.kept * octave.value * grown;
            strength *= if octave.metres > 2e4 { RAGGEDNESS } else { 0.54 };
        }
        sum
    }

    fn land(&self, noise: Octaves, inland: f32, region: &Region) -> f32 {
        let scale = self.scale();
        let mut floor = 22.0 * inland / (inland + 900.0) + RISE * inland / scale;
        let (hilliness, ranges) = (region.relief.x, region.relief.y);
        let mut hills = HILLS * (0.16 + 0.84 * (hilliness * hilliness).max(ranges.sqrt()));
        let mut peaks = PEAKS * ranges;
        if let Some(home) = &self.home {
            let [near, far] = [noise.away(5e4, 1.5e5), noise.away(5e4, 3e5)];
            let own = home.floor.max(5.0) * (inland / 3_000.0).min(1.0);
            floor = own + (floor - own) * far;
            hills = home.hills + (hills - home.hills) * near;
            peaks = home.peaks + (peaks - home.peaks) * far;
        }
        let [hills, peaks] = [hills, peaks].map(|metres| metres * self.planet.roughness as f32);
        let [basins, ridges, spurs] = lie(noise, 3);
        let worn = (0.42 + 0.7 * basins) * (ridges + (0.06 + 0.2 * ridges) * spurs);
        let mut height = floor + hills * (0.3 * basins + 0.8 * worn) * inland / (inland + 7.0 * hills);
        if peaks > 0.0 {
            let shape = 0.05 + 0.14 * basins + 0.92 * worn + 0.12 * worn.min(0.6) * crags(noise);
            height += peaks * shape * inland / (inland + 5.0 * peaks);
        }
        height
    }

    /// From 0 on the plains to 1 along the spine of a great range. Ranges follow the zero lines of one noise, where a
    /// second lets them.
    pub(super) fn ranges(&self, noise: Octaves) -> f32 {
        let scale = self.scale();
        let is_allowed = smoothstep(-0.36, 0.16, noise.sum(2.9e6 * scale, 2, 0.5, 9));
        if is_allowed == 0.0 {
            return 0.0;
        }
        let aside = noise.sum(4.2e6 * scale, 6, 0.48, 10).abs();
        is_allowed * (0.66 * smoothstep(0.26, 0.0, aside).powi(2) + 0.34 * smoothstep(0.46, 0.08, aside))
    }
}

/// How high a point stands among its valleys, from 0 to about 1, at the first `sizes` of three: river basins, ridges,
/// and their spurs.
pub(super) fn lie(noise: Octaves, sizes: usize) -> [f32; 3] {
    /// Metres in a cell of the worn square at each size. No two share a period.
    const CELLS: [f64; 3] = [2_300.0, 290.0, 47.0];
    let seen = |plan: DVec2, axis: u32| {
        let seed = noise.seed.wrapping_mul(31).wrapping_add(axis);
        let mut plan =
            plan + DVec2::new(noise::unit(0, 0, seed).into(), noise::unit(1, 0, seed).into()) * 1e6;
        std::array::from_fn::<_, 3, _>(|size| {
            if size >= sizes {
                return 0.0;
            }
            // Each size is turned and bent, so that its square is not seen to repeat.
            let swirl = plan / (CELLS[size] * 83.0);
            let bend = DVec2::new(noise::gradient(swirl, seed).into(), noise::gradient(swirl, !seed).into());
            plan = DVec2::new(0.8, 0.6).rotate(plan);
            valleys::height(plan / CELLS[size] + 7.5 * bend, noise.texel / CELLS[size] as f32)
        })
    };
    // The square is laid on from whichever axis is most nearly overhead, and two blend where they meet.
    let (point, facing) = (noise.point, noise.point.normalize().abs().as_vec3());
    let weights = (facing - facing.max_element() + 0.012).max(glam::Vec3::ZERO);
    let sides = [point.yz(), point.zx(), point.xy()].into_iter().zip(weights.to_array()).zip(0..);
    let each = sides
        .filter(|((_, weight), _)| *weight > 0.0)
        .map(|((plan, weight), axis)| glam::Vec3::from(seen(plan, axis)) * weight);
    (each.sum::<glam::Vec3>() / weights.element_sum()).into()
}

/// Sharp ribs, about zero: Musgrave's ridged multifractal.
fn crags(noise: Octaves) -> f32 {
    let (mut sum, mut strength, mut weight) = (0.0, 1.0, 1.0);
    for octave in noise.each(1_300.0, 6, 13) {
        let ridge = (1.0 - 1.3 * octave.value.abs()).max(0.0).powi(2);
        sum += strength * weight * (ridge - 0.48) * octave.kept;
        (strength, weight) = (strength * 0.52, (0.3 + 1.4 * ridge * weight).min(1.0));
    }
    sum
}
