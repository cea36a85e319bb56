//! A map's light map: its lamps, its sky, and what its surfaces pass on.
//!
//! The renderer's own lamps were the alternative, but only a dozen of them cast shadows, and a map has one in every
//! room. The sun is left to the renderer, whose shadows are sharper. Lamps are worked out at every texel. The rest
//! changes slowly, and is gathered on a coarser grid by rays that are traced once and serve every bounce.

mod atlas;
mod chart;
mod lamps;
mod rays;

use std::f32::consts::TAU;

use glam::{DVec3, Vec3, Vec4};
use rayon::prelude::*;
use tidewater_brush::Bounds;

pub use self::lamps::MOST_LAMPS;
pub(crate) use self::{atlas::Atlas, lamps::Lights, rays::Rays};
use self::{
    chart::{Chart, Sample},
    lamps::Lamp,
};
use crate::{
    faces::Face,
    look::{Kind, Looks},
};

/// The texels that all faces aim to have together. The largest faces give way first.
const TEXELS: f64 = 160_000.0;
/// Texels along the side of a patch of the coarse grid.
const PATCH: u32 = 3;
/// The rays that all patches aim to have together, and the least and the most for one.
const RAYS: usize = 1_200_000;
const RAYS_OF_A_PATCH: [usize; 2] = [16, 192];
const LAMPS_OF_A_FACE: usize = 128;
const BOUNCES: usize = 4;
/// A lamp's light is left out under the first of these. Under the second, its shadows are only as fine as the patches.
const FAINT: [f32; 2] = [0.002, 0.03];
/// So that what no light reaches can still be made out.
const GLOOM: f32 = 0.006;
/// The least light from the void, so that the outside of a map that leaks can be.
const VOID_LIGHT: f32 = 0.25;

/// Where a gathering ray ends: on a patch, by its number, or one of these.
const SKY: u32 = u32::MAX;
const VOID: u32 = u32::MAX - 1;
const DARK: u32 = u32::MAX - 2;

struct Baker<'a> {
    faces: &'a [Face],
    looks: &'a Looks,
    lights: &'a Lights,
    rays: &'a Rays,
    /// For each face that takes light.
    grids: Vec<Option<Grid>>,
    rays_of_a_patch: usize,
}

struct Grid {
    fine: Chart,
    coarse: Chart,
    /// The number of its first patch.
    first: usize,
}

/// What is known of a face before light bounces.
#[derive(Default)]
struct Survey {
    /// For each texel, the lamps' light and the share of the sun that may reach it.
    direct: Vec<Vec4>,
    /// For each patch, the light of the lamps and the sun, and where its rays end unless it is buried.
    incident: Vec<Vec3>,
    ends: Vec<Option<Vec<u32>>>,
}

/// Light with no shadows, which only tells one side of a thing from the next.
pub(crate) fn even(faces: &[Face], looks: &Looks) -> Atlas {
    let lit = |face: &Face| {
        let chart =
            Chart::of(face).spaced(if face.pieces[0].triangles.len() > 16 { 64.0 } else { 1e5 }, 256.0);
        let light = |normal: Vec3| Vec3::splat(0.62 + normal.dot(Vec3::new(0.12, 0.2, 0.3))).extend(0.0);
        let samples = chart.samples(face).into_iter().map(|sample| Some(light(sample?.normal)));
        Some((chart, chart.filled(samples.collect())?))
    };
    Atlas::new(&Vec::from_par_iter(faces.par_iter().map(|it| looks[it.look].takes_light().then(|| lit(it))?)))
}

pub(crate) fn bake(faces: &[Face], looks: &Looks, lights: &Lights, rays: &Rays) -> Atlas {
    let (grids, patches) = grids(faces, looks);
    let rays_of_a_patch = (RAYS / patches.max(1)).clamp(RAYS_OF_A_PATCH[0], RAYS_OF_A_PATCH[1]);
    let baker = Baker { faces, looks, lights, rays, grids, rays_of_a_patch };
    let each_face = || (0..faces.len()).into_par_iter().with_max_len(4);
    let surveys = Vec::from_par_iter(each_face().map(|face| baker.survey(face).unwrap_or_default()));
    let mut gathered = Vec::from_iter(surveys.iter().map(|it| vec![Vec3::ZERO; it.incident.len()]));
    for _ in 0..BOUNCES {
        let given = faces.iter().zip(&surveys).zip(&gathered).flat_map(|((face, survey), gathered)| {
            let look = &looks[face.look];
            survey.incident.iter().zip(gathered).map(move |(a, b)| (a + b) * look.reflectivity)
        });
        let given = Vec::from_iter(given);
        gathered = each_face().map(|face| baker.gather(face, &surveys[face], &given)).collect();
    }
    let finished = |face: usize| {
        let Grid { fine, coarse, .. } = baker.grids[face].as_ref()?;
        let smooth = coarse.blurred(&gathered[face]);
        let texels = surveys[face].direct.iter().enumerate().map(|(index, direct)| {
            let around = coarse.around(fine.share_of(index)).map(|(patch, weight)| smooth[patch] * weight);
            direct + (around.iter().sum::<Vec3>() + GLOOM).extend(0.0)
        });
        Some((*fine, texels.collect()))
    };
    Atlas::new(&Vec::from_par_iter(each_face().map(finished)))
}

/// The grid of each face, and the number of patches in all.
fn grids(faces: &[Face], looks: &Looks) -> (Vec<Option<Grid>>, usize) {
    let charts = Vec::from_iter(faces.iter().map(|it| looks[it.look].takes_light().then(|| Chart::of(it))));
    let spaced = |most: f64| {
        charts.iter().zip(faces).map(move |(chart, face)| Some((*chart)?.spaced(face.spacing.max(4.0), most)))
    };
    let fits = |most: &f64| spaced(*most).flatten().map(|it| it.count()).sum::<usize>() as f64 <= TEXELS;
    let most = (0..28).map(|step| 32_768.0 * 0.75_f64.powi(step)).find(fits).unwrap_or(9.0);
    let mut patches = 0;
    let grid = |fine: Option<Chart>| {
        let (coarse, first) = (fine?.coarser(PATCH), patches);
        patches += coarse.count();
        Some(Grid { fine: fine?, coarse, first })
    };
    (spaced(most).map(grid).collect(), patches)
}

impl Baker<'_> {
    fn survey(&self, index: usize) -> Option<Survey> {
        let (face, Grid { fine, coarse, first }) = (&self.faces[index], self.grids[index].as_ref()?);
        let [texels, patches] = [fine, coarse].map(|chart| {
            Vec::from_iter(chart.samples(face).into_iter().map(|it| it.filter(|it| !self.is_buried(it))))
        });
        let ends =
            patches.iter().zip(*first..).map(|(patch, number)| Some(self.ends(patch.as_ref()?, number)));
        let ends = Vec::from_iter(ends);

        let mut lit = Vec::from_iter(texels.iter().map(|texel| texel.map(|_| Vec4::ZERO)));
        for (most, lamp) in self.lamps_near(face) {
            let reached = Vec::from_iter(patches.iter().map(|it| Some(self.reaches(lamp, it.as_ref()?))));
            if most < FAINT[1] && !reached.contains(&Some(true)) {
                continue;
            }
            let known = |index: usize| {
                let mut around =
                    coarse.around(fine.share_of(index)).into_iter().filter_map(|it| reached[it.0]);
                around.next().filter(|first| around.all(|other| other == *first))
            };
            for (index, (texel, sum)) in texels.iter().zip(&mut lit).enumerate() {
                let (Some(texel), Some(sum)) = (texel, sum) else { continue };
                let light = lamp.shine(texel.position, texel.normal);
                let guess = (light.max_element() < FAINT[1]).then(|| known(index)).flatten();
                if light != Vec3::ZERO && guess.unwrap_or_else(|| self.reaches(lamp, texel)) {
                    *sum += light.extend(0.0);
                }
            }
        }

        let mut sums = vec![Vec4::ZERO; coarse.count()];
        let mut is_outdoors = ends.iter().flatten().flatten().any(|end| *end >= VOID);
        for (index, (texel, sum)) in texels.iter().zip(&mut lit).enumerate() {
            let (Some(texel), Some(sum)) = (texel, sum) else { continue };
            let sun = self.sun_on(texel);
            sum.w = f32::from(sun.is_some());
            is_outdoors |= sun.is_some();
            sums[coarse.nearest(fine.share_of(index))] +=
                (sum.truncate() + sun.unwrap_or_default()).extend(1.0);
        }
        let means = sums.into_iter().map(|sum| (sum.w > 0.0).then(|| sum.truncate() / sum.w));
        let incident = coarse.filled(means.collect()).unwrap_or_else(|| vec![Vec3::ZERO; coarse.count()]);
        let mut direct = fine.filled(lit).unwrap_or_else(|| vec![Vec4::ZERO; fine.count()]);
        // The renderer draws the sun's shadows, but not in the skybox, nor surely through every thin wall.
        if !face.is_in_skybox {
            direct.iter_mut().for_each(|texel| texel.w = is_outdoors.into());
        }
        Some(Survey { direct, incident, ends })
    }

    /// Inside a detail brush, or under a displacement.
    fn is_buried(&self, sample: &Sample) -> bool {
        self.rays.first(sample.position, sample.normal).is_some_and(|hit| hit.is_from_behind)
    }

    /// The lamps that matter most to a face, each with the most light that it could give.
    fn lamps_near(&self, face: &Face) -> impl Iterator<Item = (f32, &Lamp)> {
        let Bounds { min, max } = Bounds::around(face.corners.iter().map(|corner| &corner.position));
        let near = self.lights.lamps.iter().filter_map(|lamp| {
            let at = lamp.position.as_dvec3();
            let distance = at.distance(at.clamp(min, max)) as f32;
            let most = Some(lamp.most_at(distance)).filter(|most| *most >= FAINT[0])?;
            let is_in_front = face.corners.iter().any(|it| it.normal.as_dvec3().dot(at - it.position) > 0.0);
            // Of lamps that do not fade, the nearer is the less likely to be behind a wall.
            is_in_front.then_some((most / (1e3 + distance), most, lamp))
        });
        let mut near = Vec::from_iter(near);
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near.into_iter().take(LAMPS_OF_A_FACE).map(|(_, most, lamp)| (most, lamp))
    }

    fn reaches(&self, lamp: &Lamp, sample: &Sample) -> bool {
        let (to_lamp, distance) = (lamp.position - sample.position).normalize_and_length();
        self.rays.is_clear(sample.position, to_lamp, distance - 0.1)
    }

    /// The sun's light on a sample, if it gets there. In a map that leaks, the void is sky too.
    fn sun_on(&self, sample: &Sample) -> Option<Vec3> {
        let daylight = self.lights.daylight?;
        let to_sun = daylight.to_sun.as_vec3();
        let cosine = Some(sample.normal.dot(to_sun)).filter(|cosine| *cosine > 0.0)?;
        let hit = self.rays.first(sample.position, to_sun);
        hit.is_none_or(|hit| self.is_sky(hit.face)).then(|| daylight.sun * cosine)
    }

    fn is_sky(&self, face: usize) -> bool {
        self.looks[self.faces[face].look].kind == Kind::Sky
    }

    /// Where the rays of a patch end. They lie on a spiral that weighs each direction by its cosine.
    fn ends(&self, patch: &Sample, number: usize) -> Vec<u32> {
        let (across, up) = patch.normal.any_orthonormal_pair();
        // Roberts's R2 sequence, so that patches side by side have unlike spirals.
        let [turn, shift] = [0.754_877_666, 0.569_840_291].map(|step| (number as f64 * step).fract() as f32);
        let end = |ray: usize| {
            let spread = (ray as f32 + shift) / self.rays_of_a_patch as f32;
            let (sine, cosine) = (TAU * (ray as f32 * 0.618_034 + turn)).sin_cos();
            let direction =
                (across * cosine + up * sine) * spread.sqrt() + patch.normal * (1.0 - spread).sqrt();
            let Some(hit) = self.rays.first(patch.position, direction) else { return VOID };
            if self.is_sky(hit.face) {
                return SKY;
            }
            let (face, grid) = (&self.faces[hit.face], self.grids[hit.face].as_ref());
            grid.filter(|_| !hit.is_from_behind).map_or(DARK, |Grid { coarse, first, .. }| {
                let corners = face.corners_of(face.triangles[hit.triangle]).into_iter();
                let flat: DVec3 =
                    corners.zip(hit.weights.to_array()).map(|(it, w)| it.flat * f64::from(w)).sum();
                (first + coarse.nearest(coarse.share_at(flat))) as u32
            })
        };
        (0..self.rays_of_a_patch).map(end).collect()
    }

    /// The light on each patch of a face from the sky, and from what every patch has `given`.
    fn gather(&self, face: usize, survey: &Survey, given: &[Vec3]) -> Vec<Vec3> {
        let sky = self.lights.daylight.map_or(Vec3::ZERO, |daylight| daylight.sky);
        let light = |end: &u32| match *end {
            SKY => sky,
            VOID => sky.max(Vec3::splat(VOID_LIGHT)),
            patch => given.get(patch as usize).copied().unwrap_or_default(),
        };
        let mean = |ends: &Vec<u32>| ends.iter().map(light).sum::<Vec3>() / ends.len() as f32;
        let means = survey.ends.iter().map(|ends| ends.as_ref().map(mean)).collect();
        let filled = self.grids[face].as_ref().and_then(|grid| grid.coarse.filled(means));
        filled.unwrap_or_else(|| vec![Vec3::ZERO; survey.ends.len()])
    }
}
