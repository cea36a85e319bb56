//! Culling, and the choice of parts.
//!
//! It goes down each tree of boxes, and stops asking about the view once a box is wholly inside it. A cluster that is
//! inside, and in which no part comes or goes, is taken without a look at its members. The outcome is the same as if
//! each instance were judged alone, so what a kept shadow map holds never depends on an instance's neighbours.

use glam::{DVec3, Vec3};
use half::f16;
use tidewater_scene::Prelit;

use super::{
    PartChoice,
    copies::Copies,
    index::{Index, Kind, MOST_MEMBERS, Node},
    levels::Level,
    materials::Materials,
    models::{GpuModel, GpuPart},
    picks::{Pick, bits},
    prefetch::prefetch,
};
use crate::{
    frame::{Overlap, View},
    ground::Skyline,
};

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

/// What one view is culled with.
pub(super) struct Culling<'a> {
    pub view: &'a View,
    pub lens: Lens,
    pub prelit: Option<&'a Prelit>,
    pub models: &'a [GpuModel],
    pub parts: &'a [GpuPart],
    pub materials: &'a Materials,
    pub skyline: Option<&'a Skyline>,
    /// The lens's pixels by which a simplified level may be wrong.
    pub error: f32,
}

impl Culling<'_> {
    /// Adds the instances that the view sees to the lists of the parts that they show.
    pub(super) fn pick(&self, copies: &Copies, lists: &mut [Vec<Pick>]) {
        let Self { view, lens, error, .. } = *self;
        for (number, index) in (0..).zip(copies.indexes()) {
            let is_moving = index.is_moving();
            let is_wanted = if is_moving { view.has_movers } else { view.has_standing };
            let overlap = view.overlap((index.whole.middle - lens.eye).as_vec3(), index.whole.half_size);
            if overlap == Overlap::Outside || !is_wanted {
                continue;
            }
            let is_drawn = |kind: &&Kind| {
                (is_moving || view.has_props || !kind.is_prop) && view.draws(kind.zone, self.prelit)
            };
            for kind in index.kinds.iter().filter(is_drawn) {
                let model = &self.models[kind.model];
                let [least, casts_from] = model.vanishes_under;
                let reprieve = if kind.is_prop { lens.reprieve } else { 1.0 };
                let least = match view.parts {
                    _ if view.shadow_detail.is_some() => casts_from,
                    PartChoice::Finest => 0.0,
                    _ => least / reprieve,
                };
                let parts = &self.parts[model.parts.clone()];
                // A user's pass may move its vertices anywhere, or show through the ground.
                let is_plain =
                    |part: &GpuPart| self.materials.passes(part.slot).iter().all(|it| it.shaders.is_none());
                let skyline = self.skyline.filter(|_| parts.iter().all(is_plain));
                let is_bent = kind.is_bent;
                let search = Search {
                    view,
                    lens,
                    skyline,
                    index,
                    number,
                    parts,
                    least,
                    casts_from,
                    reprieve,
                    error,
                    is_bent,
                };
                search.descend(kind, overlap, &mut lists[model.parts.clone()]);
            }
        }
    }
}

/// The culling of one kind in one index. A detail is the pixels that a metre of the model covers.
struct Search<'a> {
    view: &'a View,
    lens: Lens,
    skyline: Option<&'a Skyline>,
    index: &'a Index,
    number: u32,
    parts: &'a [GpuPart],
    /// The least detail at which a copy is drawn in this view, and at which it casts a shadow.
    least: f32,
    casts_from: f32,
    reprieve: f32,
    error: f32,
    is_bent: bool,
}

impl Search<'_> {
    /// `whole` is how the view meets all of the index.
    fn descend(&self, kind: &Kind, whole: Overlap, lists: &mut [Vec<Pick>]) {
        // The next kind's tree follows this one.
        prefetch(&self.index.nodes[kind.nodes.end..], 0..kind.nodes.len().min(MOST_MEMBERS));
        let mut place = kind.nodes.start;
        let mut inside_until = if whole == Overlap::Inside { kind.nodes.end } else { 0 };
        while place < kind.nodes.end {
            let node = &self.index.nodes[place];
            let (offset, next) = ((node.middle - self.lens.eye).as_vec3(), node.next as usize);
            let (distance, radius) = (self.view.remoteness(offset, 0.0), node.half_size.length());
            let finest = self.detail(distance - radius, node.scales[1]);
            let overlap = match place < inside_until {
                _ if finest < self.least || self.is_hidden(offset, node.half_size) => Overlap::Outside,
                true => Overlap::Inside,
                false => self.view.overlap(offset, node.half_size),
            };
            if overlap == Overlap::Inside {
                inside_until = inside_until.max(next);
            }
            if overlap != Overlap::Outside && !node.members.is_empty() {
                let offset = self.index.origin.map_or(offset, |origin| (origin - self.lens.eye).as_vec3());
                let pick = Pick {
                    index: self.number,
                    first: node.members.start,
                    members: self.members_in_view(node, offset, overlap),
                    offset,
                    distance: self.view.shadow_detail.map_or((distance - radius).max(0.0), |_| 0.0),
                    window: f16::ZERO,
                    level: Level::default(),
                };
                let span = [self.detail(distance + radius, node.scales[0]), finest];
                self.choose_parts(pick, node.scales, span, lists);
            }
            place = if overlap == Overlap::Outside { next } else { place + 1 };
        }
    }

    /// Whether the hills hide a box.
    fn is_hidden(&self, middle: Vec3, half_size: Vec3) -> bool {
        self.skyline.is_some_and(|skyline| skyline.hides(middle, half_size.truncate().length(), half_size.z))
    }

    fn members_in_view(&self, cluster: &Node, offset: Vec3, overlap: Overlap) -> u32 {
        let spheres = &self.index.spheres[cluster.members.start as usize..cluster.members.end as usize];
        let seen = match overlap {
            Overlap::Inside => u32::MAX >> (MOST_MEMBERS - spheres.len()),
            _ => {
                // The edge of the view is likely to cross its neighbour too.
                prefetch(&self.index.spheres[cluster.members.end as usize..], 0..spheres.len());
                let middle = (cluster.middle - self.lens.eye).as_vec3();
                self.view.sees_spheres(offset, spheres, [middle, cluster.half_size])
            }
        };
        let Some(skyline) = self.skyline else { return seen };
        let is_hidden =
            |bit: &usize| skyline.hides(offset + spheres[*bit].truncate(), spheres[*bit].w, spheres[*bit].w);
        bits(seen).filter(is_hidden).fold(seen, |seen, bit| seen & !(1 << bit))
    }

    /// Lists the parts of some members whose scales and details are within spans.
    fn choose_parts(&self, mut pick: Pick, scales: [f32; 2], mut span: [f32; 2], lists: &mut [Vec<Pick>]) {
        let mut details = [0.0; MOST_MEMBERS];
        if span[0] < self.least || !self.parts.iter().all(|part| self.is_steady(part, span)) {
            span = [f32::MAX, 0.0];
            for bit in bits(pick.members) {
                let member = pick.first as usize + bit;
                let distance = self.view.remoteness(pick.offset + self.index.spheres[member].truncate(), 0.0);
                // The member itself is far off in memory.
                let scale = if scales[0] == scales[1] { scales[0] } else { self.index.members[member].scale };
                details[bit] = self.detail(distance, scale);
                if details[bit] >= self.least {
                    span = [span[0].min(details[bit]), span[1].max(details[bit])];
                } else {
                    pick.members &= !(1 << bit);
                }
            }
        }
        if pick.members == 0 {
            return;
        }
        for (part, list) in self.parts.iter().zip(lists) {
            if self.is_steady(part, span) {
                list.extend(self.shown(part, span[0], pick));
                continue;
            }
            let own = list.len();
            for bit in bits(pick.members) {
                let Some(one) = self.shown(part, details[bit], Pick { members: 1 << bit, ..pick }) else {
                    continue;
                };
                let is_alike = |other: &&mut Pick| {
                    (other.window.to_bits(), other.level) == (one.window.to_bits(), one.level)
                };
                match list[own..].iter_mut().find(is_alike) {
                    Some(other) => other.members |= one.members,
                    None => list.push(one),
                }
            }
        }
    }

    /// It never falls as the scale grows or the distance shrinks.
    fn detail(&self, distance: f32, scale: f32) -> f32 {
        let detail = self.lens.detail(self.view, distance) * scale;
        if detail * self.reprieve >= self.casts_from { detail.max(self.casts_from) } else { detail }
    }

    fn has(&self, part: &GpuPart) -> bool {
        part.casts_shadow || self.view.shadow_detail.is_none()
    }

    /// Whether a part is drawn in the same way at every detail in a span.
    fn is_steady(&self, part: &GpuPart, span: [f32; 2]) -> bool {
        span[0] == span[1]
            || !self.has(part)
            || (self.view.parts.is_steady(&part.pixels_per_metre, span)
                && self.level_of(part, span[0]) == self.level_of(part, span[1]))
    }

    /// The mesh that a part has at a detail.
    fn level_of(&self, part: &GpuPart, detail: f32) -> Level {
        let level = part
            .reducible
            .as_ref()
            .map(|it| it.level((self.view, self.lens), self.error, detail, self.is_bent));
        level.unwrap_or_default()
    }

    /// A pick of members as it shows a part at a detail, if it does.
    fn shown(&self, part: &GpuPart, detail: f32, pick: Pick) -> Option<Pick> {
        let window = self.view.parts.window(&part.pixels_per_metre, detail).filter(|_| self.has(part))?;
        let window = if window == 0.0 { f16::ZERO } else { f16::from_f32(window) };
        Some(Pick { window, level: self.level_of(part, detail), ..pick })
    }
}
