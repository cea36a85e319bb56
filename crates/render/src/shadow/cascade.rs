//! Fitting shadow cascades to the camera.
//!
//! A cascade is a window on a grid of texels that is fixed to the layout. Its size does not depend on where
//! the camera looks, and it moves in whole pages. So still objects keep still shadows, and what has been drawn
//! stays good.

use std::ops::Range;

use glam::{DMat4, DVec2, DVec3, DVec4, IVec2, Vec2, Vec3Swizzles};
use tidewater_scene::Camera;

use super::pages::{Block, PAGES, Pages};
use crate::{
    frame::{Casters, View},
    options::Tuning,
};

/// Each cascade starts this many times nearer than the last one ends. It matches `BLEND` in `shadow.wgsl`.
const OVERLAP: f64 = 1.12;

/// All that decides what a texel holds, apart from the casters themselves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grid {
    /// Across the map, down it, and towards the light.
    pub axes: [DVec3; 3],
    /// The sides of a texel, in metres.
    pub texel: DVec2,
    /// Where depth is zero, in metres towards the light.
    pub floor: f64,
    /// Metres from there to where it is one.
    pub depth: f64,
    focal_length: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Cascade {
    pub grid: Grid,
    /// The grid's page that is the window's first.
    pub corner: IVec2,
    pub view: View,
    /// The pages that the picture may read.
    pub needed: Pages,
    /// It serves points up to this many metres from the camera.
    pub reach: f64,
    /// The widest that half a penumbra can be, in metres.
    pub search: f64,
    /// Whatever is less than this far down the map, in metres from the camera, is clear of all casters.
    pub ceiling: f64,
}

/// What the cascades are fitted to.
pub(super) struct Fitting<'a> {
    pub camera: &'a Camera,
    pub aspect: f64,
    /// As in the `Lens`.
    pub focal_length: f32,
    /// Towards the light.
    pub light: DVec3,
    /// The camera's height over the ground.
    pub altitude: f64,
    pub tuning: Tuning,
}

impl Fitting<'_> {
    /// The objects' cascades, nearest first.
    pub(super) fn objects(&self) -> impl Iterator<Item = Cascade> {
        let (count, first) = (self.tuning.cascades, self.first_reach());
        spans(first, self.tuning.shadow_reach.max(first * count as f64), count)
            .map(|span| self.fit(span, None))
    }

    /// The cascades of a ground that lies within `heights`, nearest first.
    pub(super) fn ground(&self, heights: Range<f64>) -> impl Iterator<Item = Cascade> {
        let count = self.tuning.ground_cascades;
        // Rounded, since the extremes change a little with the choice of tiles.
        let heights = (heights.start / 128.0).floor() * 128.0..((heights.end / 128.0).floor() + 1.0) * 128.0;
        spans(self.first_ground_reach(), self.ground_reach(), count)
            .map(move |span| self.fit(span, Some(heights.clone())))
    }

    /// Metres to the last shadow of the ground.
    pub(super) fn ground_reach(&self) -> f64 {
        self.tuning
            .ground_shadow_reach
            .max(3.0 * self.first_ground_reach() * self.tuning.ground_cascades as f64)
    }

    fn first_ground_reach(&self) -> f64 {
        (2.0 * self.first_reach()).max(if self.tuning.ground_cascades > 2 { 150.0 } else { 350.0 })
    }

    /// A high camera has nothing near it, and a long lens looks far. Sizes go in steps, to be steady between.
    fn first_reach(&self) -> f64 {
        /// The tangent of half the usual lens's 50°.
        const USUAL_HALF_HEIGHT: f64 = 0.466;
        let zoom = (USUAL_HALF_HEIGHT / self.camera.half_extent(1.0).y).clamp(1.0, 8.0);
        let start = if self.tuning.cascades > 2 { 24.0 } else { 48.0 };
        stepped(start * zoom + 2.0 * self.altitude.max(0.0), 1.5)
    }

    fn fit(&self, span: Range<f64>, ground: Option<Range<f64>>) -> Cascade {
        let Self { camera, focal_length, .. } = *self;
        let [right, up, ahead] = Camera { eye: self.light, at: DVec3::ZERO, fov: 0.0 }.axes();
        let axes = [right, -up, -ahead];
        let in_light = |position: DVec3| DVec3::from(axes.map(|axis| axis.dot(position)));
        let (size, eye) = (f64::from(self.tuning.shadow_size), in_light(camera.eye));

        // The least sphere round the part of the view's cone that lies within the span of distances.
        let rim = DVec2::new(1.0, camera.half_extent(self.aspect).length()).normalize();
        let along = ((span.start + span.end) / (2.0 * rim.x)).min(span.end * rim.x);
        let radius = stepped((rim * span.end).distance(DVec2::X * along).max(span.end - along), 1.04);
        let mut centre = camera.eye + camera.axes()[2] * along;
        let mut half = DVec2::splat(radius);
        let mut ceiling = f64::from(f32::MIN);
        // A low sun sees the ground nearly edge on, so its rows can be crowded into that band.
        if let Some(heights) = &ground {
            let band = radius * ahead.z.abs() + (heights.end - heights.start) / 2.0 * up.z;
            if band < radius {
                (centre.z, half.y) = (heights.start.midpoint(heights.end), band);
                ceiling = in_light(centre).y - band - eye.y;
            }
        }
        // Hills cast from much farther off than objects, so their penumbras are wider.
        let (search, caster_reach, step) = match ground {
            Some(_) => ((0.1 * radius).min(25.0), 30_000.0, 8_000.0),
            None => ((0.025 * radius).min(1.5), 2_500.0, 2.0 * span.end),
        };
        // There is room for the search, for the filter, and for rounding to a page.
        let texel = 2.0 * (half + search) / (size * f64::from(PAGES - 1) / f64::from(PAGES) - 8.0);
        let page = texel * size / f64::from(PAGES);
        let corner = (in_light(centre).xy() / page).round() - f64::from(PAGES / 2);

        // Depth and detail are measured from a plane near the camera, which moves only in long steps.
        let anchor = (eye.z / step).round() * step;
        let behind = step / 2.0 + 1.1 * span.end;
        let grid =
            Grid { axes, texel, floor: anchor - behind, depth: 2.0 * behind + caster_reach, focal_length };
        let offset = eye.xy() - (corner + f64::from(PAGES / 2)) * page;
        let x = axes[0].extend(offset.x) / (texel.x * size / 2.0);
        let y = -axes[1].extend(offset.y) / (texel.y * size / 2.0);
        let z = axes[2].extend(eye.z - grid.floor) / grid.depth;
        let detail =
            ((0.7 / texel.x) as f32).min(focal_length / (0.4 * span.end) as f32) * self.tuning.caster_detail;
        let mut view =
            View::new(DMat4::from_cols(x, y, z, DVec4::W).transpose(), [right, up, ahead], Some(detail))
                .detailed_from(axes[2].extend(eye.z - anchor).as_vec4(), step as f32 / 2.0);
        view.casters = if ground.is_some() { Casters::Ground } else { Casters::Objects };

        let in_pages = |offset: DVec3| ((eye + in_light(offset)).xy() / page - corner).as_vec2();
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|at| camera.ray(at, self.aspect));
        let slice = [span.start, span.end / rim.x].map(|far| corners.map(|ray| in_pages(ray * far)));
        let margin = ((search + 4.0 * texel) / page).as_vec2();
        let needed = under_hull(slice.as_flattened(), margin).without(&beyond(
            in_pages(DVec3::ZERO),
            (span.end / page).as_vec2(),
            margin,
        ));
        Cascade { grid, corner: corner.as_ivec2(), view, needed, reach: span.end, search, ceiling }
    }
}

/// The least power of `ratio` that is at least `value`.
fn stepped(value: f64, ratio: f64) -> f64 {
    ratio.powf(value.log(ratio).ceil())
}

/// The distances that each of `count` cascades serves, if their reaches grow evenly from `first` to `last`.
fn spans(first: f64, last: f64, count: usize) -> impl Iterator<Item = Range<f64>> {
    let reach = move |index: usize| first * (last / first).powf(index as f64 / (count - 1) as f64);
    (0..count).map(move |index| index.checked_sub(1).map_or(0.0, reach) / OVERLAP..reach(index))
}

/// The pages within `margin` of the convex hull of `points`.
fn under_hull(points: &[Vec2], margin: Vec2) -> Pages {
    let mut pages = Pages::default();
    for row in (0..PAGES).map(|row| row as f32) {
        let (top, bottom) = (row - margin.y, row + 1.0 + margin.y);
        let inside = points.iter().filter(|point| (top..=bottom).contains(&point.y)).map(|point| point.x);
        let crossings = [top, bottom].into_iter().flat_map(|y| {
            let pairs = points
                .iter()
                .filter(move |a| a.y < y)
                .flat_map(move |a| points.iter().filter(move |b| b.y >= y).map(move |b| (a, b)));
            pairs.map(move |(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
        });
        let (left, right) =
            inside.chain(crossings).fold((f32::MAX, f32::MIN), |(a, b), x| (a.min(x), b.max(x)));
        pages.insert(Block::under(Vec2::new(left - margin.x, row), Vec2::new(right + margin.x, row)));
    }
    pages
}

/// The pages that are more than `margin` outside an ellipse.
fn beyond(centre: Vec2, radii: Vec2, margin: Vec2) -> Pages {
    let mut pages = Pages::ALL;
    for row in (0..PAGES).map(|row| row as f32) {
        let rise = ((row + 0.5 - centre.y).abs() - 0.5 - margin.y).max(0.0) / radii.y;
        if rise <= 1.0 {
            let half = radii.x * (1.0 - rise * rise).sqrt() + margin.x;
            pages.remove(Block::under(Vec2::new(centre.x - half, row), Vec2::new(centre.x + half, row)));
        }
    }
    pages
}

#[cfg(test)]
mod tests {
    use tidewater_material::Quality;

    use super::*;

    const LIGHT: DVec3 = DVec3::new(0.48, -0.64, 0.6);

    fn camera(step: u32) -> Camera {
        let eye = DVec3::new(700.0 + 0.013 * f64::from(step), -300.0, 20.0);
        Camera { eye, at: eye + DVec2::from_angle(f64::from(step)).extend(-0.2), fov: 50.0 }
    }

    fn fitting(camera: &Camera, light: DVec3) -> Fitting<'_> {
        Fitting {
            camera,
            aspect: 1.8,
            focal_length: 770.0,
            light,
            altitude: 2.0,
            tuning: Tuning::of(Quality::High),
        }
    }

    #[test]
    fn a_fixed_point_keeps_its_place_in_a_texel() {
        let place = |step: u32| {
            let view = fitting(&camera(step), LIGHT).objects().next().unwrap().view;
            let point = (DVec3::new(705.0, -297.0, 18.0) - camera(step).eye).as_vec3();
            view.uniform.clip_from_world.transform_point3(point).truncate() * 1024.0
        };
        for step in 1..20 {
            let moved = place(step) - place(0);
            assert!((moved - moved.round()).length() < 0.01, "moved {moved} texels");
        }
    }

    #[test]
    fn each_cascade_draws_all_that_shades_what_it_serves() {
        for (step, light) in
            (0..12).zip([LIGHT, DVec3::new(0.8, 0.6, 0.03).normalize(), DVec3::Z].iter().cycle())
        {
            let camera = camera(step);
            let fitting = fitting(&camera, *light);
            for cascades in [fitting.objects().collect::<Vec<_>>(), fitting.ground(0.0..100.0).collect()] {
                let mut near = 0.1;
                for cascade in cascades {
                    let view = cascade.view.only(cascade.needed);
                    let rays = (0..25)
                        .map(|i| camera.ray(DVec2::new(f64::from(i % 5), f64::from(i / 5)) / 4.0, 1.8));
                    let receivers = rays.flat_map(|ray| [ray * near, ray * cascade.reach]);
                    let is_served = |at: &DVec3| {
                        view.casters == Casters::Objects || (0.0..100.0).contains(&(at.z + 20.0))
                    };
                    for receiver in receivers.filter(is_served) {
                        for (up, aside) in [(0.0, 0.0), (30.0, 1.0), (900.0, -1.0)] {
                            let caster =
                                receiver + *light * up + cascade.grid.axes[1] * aside * cascade.search;
                            assert!(view.sees_sphere(caster.as_vec3(), 0.0), "{receiver} in step {step}");
                        }
                    }
                    near = cascade.reach / OVERLAP;
                }
            }
        }
    }
}
