//! The ground as it is drawn for the sun.
//!
//! Light that enters the ground can only leave by a slope steeper than itself, so gentler tiles are left out. The rest
//! need no finer a grid than the map's texels can show. A coarser grid is sunk until it is nowhere over the ground that
//! the camera sees, so that it never shades that. Neither holds over a tunnel, whose roof may be thin and level.

use glam::{Affine3A, DVec3, Mat3, Vec3, Vec4};
use tidewater_land::{TILE_CELLS, on_mesh};
use tidewater_scene::Hollow;

use super::{
    STRIDES,
    instance::{Chosen, TileInstance},
};
use crate::{
    frame::{Sight, View},
    shadow::Pages,
};

/// What a view of the sun's may do without.
#[derive(Clone, Copy)]
pub(crate) struct Thrift {
    /// Metres by which a grid may be wrong.
    error: f32,
    /// Whether each tile may have half as many cells along a side as the camera sees, however wrong that is.
    halves: bool,
    /// The pages that tunnels lie in.
    tunnels: Pages,
}

impl Thrift {
    /// Sets what a view of the ground leaves out, if it looks away from a `light` with texels of `texel` metres. A camera
    /// that `is_buried` may see what lies under gentle ground.
    pub(crate) fn impose(view: &mut View, sight: &Sight, light: DVec3, texel: f64, is_buried: bool) {
        let tunnels = Self::pages_of(&sight.scene.hollows, view, sight.lens.eye);
        let halves = sight.tuning.halves_ground_casters;
        view.thrift = Some(Self { error: texel as f32 * if halves { 1.5 } else { 0.25 }, halves, tunnels });
        if !is_buried {
            // Less a margin for the sun's width, and for the tilt of far ground.
            view.dip = 0.8 * light.z / light.truncate().length().max(0.1) - 0.03;
        }
    }

    /// The pages of a view that some tunnels touch, if the camera is at `eye`.
    fn pages_of(hollows: &[Hollow], view: &View, eye: DVec3) -> Pages {
        let mut pages = Pages::default();
        for Hollow { ends: [from, to], half_width, height, .. } in hollows {
            let half = ((to - from).abs() / 2.0 + half_width.max(*height)).as_vec3();
            let middle = (from.midpoint(*to) - eye).as_vec3();
            pages
                .insert(view.pages_under(Affine3A::from_mat3_translation(Mat3::from_diagonal(half), middle)));
        }
        pages
    }
}

/// For each of [`STRIDES`], the most metres by which that grid passes over a tile's corners, and under them.
#[derive(Clone, Copy, Default)]
pub(super) struct Straying([[f32; 2]; STRIDES.len()]);

impl Straying {
    pub(super) fn of(heights: &[f32]) -> Self {
        const ACROSS: usize = TILE_CELLS + 1;
        let height = |x: usize, y: usize| f64::from(heights[y * ACROSS + x]);
        Self(STRIDES.map(|stride| {
            let rise = |index: usize| {
                let (x, y) = (index % ACROSS, index / ACROSS);
                (on_mesh(height, ACROSS, stride, (x, y)) - height(x, y)) as f32
            };
            (0..heights.len())
                .map(rise)
                .fold([0.0; 2], |[over, under], rise| [rise.max(over), (-rise).max(under)])
        }))
    }
}

impl Chosen {
    /// Its grid in a view and the metres by which that is sunk, or nothing if it shades nothing there.
    pub(super) fn grid_in(&self, view: &View) -> Option<(usize, f32)> {
        let as_seen = Some((self.mesh, 0.0));
        let is_steep = self.bounds.steepest > view.dip;
        let Some(thrift) = &view.thrift else { return as_seen.filter(|_| is_steep) };
        if self.is_holed || thrift.tunnels.meets(view.pages_under(self.shape)) {
            return as_seen;
        }
        let Straying(straying) = self.straying;
        let dropped: f32 =
            self.leaf.shapes().iter().zip(straying).map(|(weight, [_, under])| weight * under).sum();
        let serves = |grid: &usize| {
            straying[*grid].iter().sum::<f32>() + dropped <= thrift.error
                || thrift.halves && *grid == self.mesh + 1
        };
        let coarsest = (self.mesh + 1..STRIDES.len()).rev().find(serves);
        coarsest.map(|grid| (grid, straying[grid][0] + dropped)).or(as_seen).filter(|_| is_steep)
    }

    /// As it is drawn with what [`Chosen::grid_in`] gave.
    pub(super) fn instance_as(&self, (grid, sunk): (usize, f32)) -> TileInstance {
        if grid == self.mesh {
            return self.instance;
        }
        let lowered =
            (self.shape.matrix3.z_axis.normalize_or(Vec3::Z.into()) * -sunk).extend(self.straying.0[grid][1]);
        TileInstance {
            origin_skirt: self.instance.origin_skirt + lowered,
            morph: Vec4::ZERO,
            ..self.instance
        }
    }
}
