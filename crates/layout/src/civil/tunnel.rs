//! Tunnels: the bore, its portals and their wings.

use std::ops::Range;

use glam::DVec3;
use tidewater_kit::structures::{BORE_CROWN, BORE_HALF_WIDTH, Member, PORTAL_FILL, PORTAL_JAMB};
use tidewater_land::{Portal, WING_SLOPE};
use tidewater_scene::Hollow;

use super::{
    Civil, Class, DEPTH,
    line::divide,
    placement::{Placement, Site, along},
    structure::{Ending, Structure},
    survey::Survey,
};

/// How far in from a portal the bore keeps the portal's size, in metres.
pub(super) const MOUTH: f64 = 8.0;
/// Where the lining begins, within the head wall.
const REVEAL: f64 = 0.75;

impl Structure {
    /// The lining for a span, wide and high enough for the tracks in it.
    pub(super) fn bore(&self, survey: &Survey, span: Range<f64>) -> Placement {
        let whole = &self.span;
        let start =
            if span.start < whole.start + MOUTH { whole.start } else { span.start.min(whole.end - MOUTH) };
        let end = if span.end > whole.end - MOUTH { whole.end } else { span.end.max(whole.start + MOUTH) };
        let spread = self.spread(survey, start..end);
        // A wider vault is higher, to clear the trains at its sides.
        let height =
            f64::from(BORE_CROWN) * (1.0 + 0.045 * spread.width()).min(1.3) + spread.up[1] - spread.up[0];
        let width = spread.width() + 2.0 * f64::from(BORE_HALF_WIDTH);
        along(&survey.lines[self.line], span, spread.middle()).raised(spread.up[0]).of(
            Member::Lining,
            width,
            height,
        )
    }

    /// Its portals, each as a head wall and as the end of a cutting.
    pub(super) fn portals(&self, survey: &Survey) -> impl Iterator<Item = (Placement, Portal)> {
        (0..2).filter(|side| self.class == Class::Tunnel && self.ends[*side] == Ending::Open).map(|side| {
            let (s, inward) = [(self.span.start, 1.0), (self.span.end, -1.0)][side];
            let bore = self.bore(survey, s - 0.01..s + 0.01);
            let member = if bore.size.y > 7.5 { Member::WidePortal } else { Member::Portal };
            let curvature = survey.lines[self.line].pose(s + inward).curvature * inward;
            let wall =
                Placement { member, ahead: bore.ahead * inward, curvature, slope: 0.0, ..bore.long(1.0) };
            let half_width = bore.size.y * (0.5 + f64::from(PORTAL_JAMB / member.size().y));
            let height = bore.size.z * f64::from(PORTAL_FILL);
            (wall, Portal { floor: wall.origin, inward: wall.ahead, half_width, height })
        })
    }
}

impl Site<'_> {
    pub fn tunnel(&mut self) {
        let Structure { span: whole, ends, .. } = self.structure;
        let [first, last] = ends.map(|end| if end == Ending::Open { REVEAL } else { 0.0 });
        for span in divide(whole.clone(), 6.0) {
            let floor = self.structure.bore(self.survey, span.clone());
            self.bed(floor, span.clone(), floor.size.y + 1.6);
            let inside = span.start.max(whole.start + first)..span.end.min(whole.end - last);
            let bore = self.structure.bore(self.survey, inside);
            let is_crossed = [-0.5, 0.5].iter().any(|side| {
                self.is_struck(&bore.aside(side * bore.size.y).of(Member::Lining, 0.0, 0.0), 0.0..4.0)
            });
            self.placed.push(Placement {
                member: if is_crossed { Member::Chamber } else { Member::Lining },
                ..bore
            });
        }
        for (s, _) in [whole.start - 0.3, whole.end + 0.3]
            .into_iter()
            .zip(ends)
            .filter(|(_, end)| **end == Ending::Dead)
        {
            let bore = self.structure.bore(self.survey, s - 0.3..s + 0.3);
            self.placed.push(bore.raised(bore.size.z + 0.3).of(
                Member::Cap,
                bore.size.y + 1.0,
                bore.size.z + 0.6,
            ));
        }
        for (wall, portal) in self.structure.portals(self.survey) {
            self.placed.push(wall);
            [-1.0, 1.0].into_iter().for_each(|side| self.wing(&portal, side));
        }
    }

    /// The wall from a portal out to where the side of the cutting has risen to meet it.
    fn wing(&mut self, portal: &Portal, side: f64) {
        let (size, out) = (Member::Wing.size().as_dvec3(), portal.inward.perp() * side);
        let wing = |length: f64| {
            let middle =
                portal.floor.truncate() + out * (portal.half_width + length / 2.0) + portal.inward * 0.1;
            Placement {
                member: Member::Wing,
                origin: middle.extend(portal.floor.z + portal.height + 0.25 - WING_SLOPE * length / 2.0),
                // Its model has the hill on its left.
                ahead: -portal.inward.perp(),
                size: size.with_x(length),
                curvature: 0.0,
                slope: side * WING_SLOPE,
            }
        };
        let holds_earth = |length: f64| {
            let at = portal.floor.truncate() + out * (portal.half_width + length);
            let [front, back] = [-0.5, 2.5].map(|behind| self.ground.height(at + portal.inward * behind));
            back - front > 0.8 && front < portal.floor.z + portal.height - WING_SLOPE * length
        };
        // It stops short of a neighbouring portal's opening.
        let is_clear = |length: &f64| !self.is_struck(&wing(length + 1.6), -portal.height..0.0);
        let lengths = (1..40).map(|step| f64::from(step) / 2.0).take_while(is_clear);
        let wing = lengths.take_while(|length| holds_earth((length - 1.5).max(0.0))).last().map(wing);
        self.placed.extend(wing);
    }
}

impl Civil {
    /// The insides of the tunnels, in lengths that are nearly straight.
    pub fn hollows(&self) -> Vec<Hollow> {
        const STRAYS: f64 = 0.6;
        let mut hollows = Vec::new();
        for structure in self.structures.iter().filter(|structure| structure.class == Class::Tunnel) {
            let (line, whole, run) = (&self.survey.lines[structure.line], &structure.span, &structure.run);
            let mut waiting: Vec<_> = divide(whole.clone(), 400.0).collect();
            while let Some(span) = waiting.pop() {
                let spread = structure.spread(&self.survey, span.clone());
                let floor = |s: f64| line.beside(s, spread.middle()) + DVec3::Z * (spread.up[0] - DEPTH);
                let (ends, length) = ([span.start, span.end].map(floor), span.end - span.start);
                let strays = |share: f64| {
                    floor(span.start + length * share).distance(ends[0].lerp(ends[1], share)) > STRAYS
                };
                if length > 4.0 && [0.25, 0.5, 0.75].into_iter().any(strays) {
                    waiting.extend(divide(span, length / 2.0));
                    continue;
                }
                let bore = structure.bore(&self.survey, span.clone()).size;
                let depths = [span.start - run.start, run.end - span.end];
                let depths = [0, 1].map(|side| if structure.run_opens[side] { depths[side] } else { 150.0 });
                hollows.push(Hollow {
                    ends,
                    depths,
                    half_width: bore.y / 2.0 + 2.0 * STRAYS,
                    height: bore.z + STRAYS,
                });
            }
        }
        hollows
    }
}
