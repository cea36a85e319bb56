//! Frustum culling and the choice of parts.
//!
//! Standing instances are gathered into clusters of one model in one square of the plan, so that a wood out of
//! view, or sleepers too far off to see, cost one test.

use std::collections::BTreeMap;

use glam::{DVec3, Mat3};
use tidewater_scene::{Instance, Zone};

use super::{
    PartChoice,
    disturbance::Disturbance,
    models::{GpuInstance, GpuModel, GpuPart, Placed},
};
use crate::frame::View;

/// The side of a cluster's square, in metres.
const CLUSTER_SIDE: f64 = 96.0;

pub(super) struct Cluster {
    pub model: usize,
    pub is_prop: bool,
    pub zone: Zone,
    low: DVec3,
    high: DVec3,
    largest_scale: f32,
    members: Vec<Placed>,
}

impl Cluster {
    /// Instances with their state in the last frame, gathered by model and square.
    pub(super) fn gather<'a>(
        pairs: impl Iterator<Item = (&'a Instance, &'a Instance)>,
        models: &[GpuModel],
    ) -> Vec<Self> {
        let mut clusters = BTreeMap::new();
        for (instance, before) in pairs {
            let (model, is_prop, zone) = (instance.model.index(), instance.is_prop, instance.zone);
            let square = (instance.position.truncate() / CLUSTER_SIDE).floor().as_ivec2().to_array();
            let empty = || Self {
                model,
                is_prop,
                zone,
                low: DVec3::MAX,
                high: DVec3::MIN,
                largest_scale: 0.0,
                members: Vec::new(),
            };
            let cluster = clusters.entry((model, square, is_prop, zone)).or_insert_with(empty);
            let placed = models[model].place(instance, before);
            let middle = placed.position + placed.middle.as_dvec3();
            cluster.low = cluster.low.min(middle - f64::from(placed.radius));
            cluster.high = cluster.high.max(middle + f64::from(placed.radius));
            cluster.largest_scale = cluster.largest_scale.max(instance.scale);
            cluster.members.push(placed);
        }
        clusters.into_values().collect()
    }

    /// All of it, as something that has come or gone.
    pub(super) fn disturbance(&self) -> Disturbance {
        Disturbance {
            model: self.model,
            largest_scale: self.largest_scale,
            middle: self.low.midpoint(self.high),
            half_axes: Mat3::from_diagonal((self.high - self.low).as_vec3() / 2.0),
        }
    }

    /// Whether any of it may be drawn in a view.
    fn shows_in(&self, view: &View, lens: Lens, models: &[GpuModel]) -> bool {
        let (low, high) = ((self.low - lens.eye).as_vec3(), (self.high - lens.eye).as_vec3());
        let (distance, least) = match (view.shadow_detail, models[self.model].vanishes_under) {
            (None, _) if view.parts == PartChoice::Finest => return view.sees_box(low, high),
            (None, [least, _]) => (self.distance(lens.eye + view.eye.as_dvec3()), least),
            (Some(_), [_, least]) => (view.remoteness(low.midpoint(high), low.distance(high) / 2.0), least),
        };
        lens.detail(view, distance) * self.largest_scale * self.reprieve(lens) >= least
            && view.sees_box(low, high)
    }

    fn reprieve(&self, lens: Lens) -> f32 {
        if self.is_prop { lens.reprieve } else { 1.0 }
    }

    fn distance(&self, eye: DVec3) -> f32 {
        eye.distance(eye.clamp(self.low, self.high)) as f32
    }
}

/// The camera, which decides the detail in every view so that shadows match what casts them.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    pub eye: DVec3,
    /// Pixels covered by a metre, one metre away.
    pub focal_length: f32,
    /// A prop that casts a shadow keeps its last parts this many times farther off. A coarse view that lost whole
    /// objects would be noticed.
    pub reprieve: f32,
}

impl Lens {
    /// Pixels per metre, for something at a distance from the camera.
    pub(super) fn detail(self, view: &View, distance: f32) -> f32 {
        (self.focal_length / distance.max(0.1)).min(view.shadow_detail.unwrap_or(f32::MAX))
    }
}

/// Adds each instance that `view` sees to the lists of the parts that it shows, roughly near to far.
pub(super) fn cull<'a>(
    clusters: impl Iterator<Item = &'a Cluster>,
    (models, parts): (&[GpuModel], &[GpuPart]),
    view: &View,
    lens: Lens,
    lists: &mut [Vec<GpuInstance>],
) {
    let for_shadow = view.shadow_detail.is_some();
    let shown = clusters.filter(|cluster| cluster.shows_in(view, lens, models));
    let mut seen: Vec<_> =
        shown.map(|cluster| (cluster.distance(lens.eye + view.eye.as_dvec3()), cluster)).collect();
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, cluster) in seen {
        let own = models[cluster.model].parts.clone();
        for placed in &cluster.members {
            let position = (placed.position - lens.eye).as_vec3();
            let middle = position + placed.middle;
            if !view.sees_sphere(middle, placed.radius) {
                continue;
            }
            let mut detail = lens.detail(view, view.remoteness(middle, 0.0)) * placed.packed.scale;
            let least = models[cluster.model].vanishes_under[1];
            if detail * cluster.reprieve(lens) >= least {
                detail = detail.max(least);
            }
            // What a kept shadow map holds must not depend on the rest of the cluster.
            if for_shadow && detail < least {
                continue;
            }
            for (part, list) in parts[own.clone()].iter().zip(&mut lists[own.clone()]) {
                let window = view.parts.window(&part.pixels_per_metre, detail);
                if let Some(window) = window.filter(|_| part.casts_shadow || !for_shadow) {
                    list.push(placed.packed.shown(position, window));
                }
            }
        }
    }
}
