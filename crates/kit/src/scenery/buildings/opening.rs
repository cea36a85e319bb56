//! Windows and doors, and walls with holes for them.
//!
//! A wall is built in its own frame: x along it from its middle, y out of it, z up.

use glam::{Vec2, vec2};
use tidewater_land::noise::{smoothstep, unit};

use super::{
    GLASS, IRON,
    interior::Kind,
    works::{Fabric, Works, ledge, panel},
};
use crate::{
    modelling::{Builder, Finish, recolour},
    scenery::surfaces::Surface,
};

/// How far glass and doors lie behind the wall's face.
pub const REVEAL: f32 = 0.14;

/// How far walls go on below the ground.
const FOOTING: f32 = 1.6;

/// Darkens the top of a wall, where rain does not wash it.
pub const SOOT: f32 = 0.88;

/// What fills an opening.
#[derive(Clone, Copy)]
pub enum Filling {
    /// Panes across and up.
    Panes([usize; 2]),
    /// Upright boards in this finish.
    Boards(Finish),
    /// Slats, as in a belfry.
    Louvres,
    /// A four-panelled door in this finish, under a fanlight.
    Panels(Finish),
    /// One sheet of glass, whose frame is built apart. It has no sill or lintel.
    Plate,
    /// It stands open, and has no sill or lintel.
    Nothing,
}

/// A hole in a wall.
#[derive(Clone, Copy)]
pub struct Opening {
    low: Vec2,
    high: Vec2,
    filling: Filling,
    pointed: bool,
}

/// The finishes round a building's openings.
#[derive(Clone, Copy)]
pub struct Joinery {
    /// Frames and glazing bars.
    pub paint: Finish,
    /// Sills, lintels and steps.
    pub dressing: Finish,
    /// Whether it is a dwelling, whose joinery is finer.
    pub homely: bool,
}

impl Opening {
    /// Centred on `x`, with its bottom at `sill`.
    pub fn new(x: f32, sill: f32, [width, height]: [f32; 2], filling: Filling) -> Self {
        let low = vec2(x - width / 2.0, sill);
        Self { low, high: low + vec2(width, height), filling, pointed: false }
    }

    /// A window of panes across and up.
    pub fn window(x: f32, sill: f32, size: [f32; 2], panes: [usize; 2]) -> Self {
        Self::new(x, sill, size, Filling::Panes(panes))
    }

    /// A door a step above the ground.
    pub fn door(x: f32, size: [f32; 2], finish: Finish) -> Self {
        Self::new(x, 0.12, size, Filling::Boards(finish))
    }

    /// The same under a pointed arch.
    pub fn pointed(self) -> Self {
        Self { pointed: true, ..self }
    }

    fn build(&self, works: &mut Works, wall: Fabric, joinery: Joinery) {
        let (Vec2 { x: left, y: low }, Vec2 { x: right, y: high }) = (self.low, self.high);
        let has_sill = !matches!(self.filling, Filling::Plate | Filling::Nothing);
        works.solid(wall, |b| {
            let rim = [[right, low], [left, low], [left, high], [right, high], [right, low]];
            let row =
                |y| Vec::from_iter(rim[usize::from(has_sill)..].iter().map(|&[x, z]| glam::vec3(x, y, z)));
            b.sheet(&[0.0, -REVEAL].map(row));
        });
        if self.pointed {
            self.arch(works, wall, joinery.dressing);
        }
        match self.filling {
            Filling::Panes(panes) => works.aperture(self.low, self.high, Kind::Window(panes)),
            Filling::Plate => works.aperture(self.low, self.high, Kind::Window([1, 1])),
            Filling::Boards(paint) | Filling::Panels(paint) => {
                works.aperture(self.low, self.high, Kind::Door(paint.colour));
            }
            Filling::Nothing => works.aperture(self.low, self.high, Kind::Gap),
            Filling::Louvres => {}
        }
        let back = match self.filling {
            Filling::Panes(_) | Filling::Panels(_) => GLASS.under(joinery.paint, 0.08),
            Filling::Boards(finish) => finish.shaded(0.6),
            Filling::Louvres => IRON.shaded(0.4),
            Filling::Plate | Filling::Nothing => {
                return works.stand_in(GLASS.under(joinery.paint, 0.15), |b| {
                    panel(b, [left, low], [right, high], 0.05)
                });
            }
        };
        // No two stones have weathered alike.
        let tone = |which| 0.9 + 0.16 * unit((left * 10.0) as i32, (low * 10.0) as i32, which);
        works.painted(joinery.dressing.shaded(0.95 * tone(1)), |b| {
            ledge(b, [left - 0.07, -REVEAL, low - 0.11], [right + 0.07, 0.06, low + 0.005]);
            if !self.pointed {
                b.finish(Finish { roughness: 0.9, ..joinery.dressing.shaded(tone(2)) });
                panel(b, [left - 0.14, high], [right + 0.14, high + 0.22], 0.012);
            }
        });
        if !matches!(self.filling, Filling::Panes(_)) {
            works.painted(back, |b| panel(b, [left, low], [right, high], -REVEAL));
        }
        if low < 0.2 && right - left < 1.5 && !works.is_upstairs && !matches!(self.filling, Filling::Panes(_))
        {
            let step = joinery.dressing.shaded(0.85);
            works.trimming(step, |b| ledge(b, [left - 0.12, 0.0, -0.6], [right + 0.12, 0.36, low - 0.04]));
        }
        let afar = match self.filling {
            Filling::Boards(finish) | Filling::Panels(finish) => finish,
            // A window is seen with its frame, its bars and its curtains.
            Filling::Panes(_) => GLASS.under(joinery.paint, if joinery.homely { 0.5 } else { 0.3 }),
            _ => back,
        };
        works.stand_in(afar, |b| panel(b, [left, low], [right, high], 0.05));
        match self.filling {
            Filling::Panes(panes) => self.glazing(works, panes, joinery),
            Filling::Boards(finish) => works.painted(finish, |b| self.boards(b, finish)),
            Filling::Panels(finish) => self.panels(works, finish, joinery.paint),
            Filling::Plate | Filling::Nothing => {}
            Filling::Louvres => works.painted(joinery.dressing.shaded(0.6), |b| {
                for z in (0..((high - low) / 0.24) as usize).map(|slat| low + 0.05 + slat as f32 * 0.24) {
                    let (front, back) = (-0.02, -REVEAL);
                    b.polygon(&[
                        [right, front, z],
                        [left, front, z],
                        [left, back, z + 0.14],
                        [right, back, z + 0.14],
                    ]);
                }
            }),
        }
    }

    /// Fills the hole's top corners, and rings what is left with dressed stone.
    fn arch(&self, works: &mut Works, wall: Fabric, dressing: Finish) {
        let (middle, half) = (self.low.x.midpoint(self.high.x), (self.high.x - self.low.x) / 2.0);
        let curve = [[1.0, -1.4], [0.88, -0.85], [0.52, -0.35], [0.0, 0.0]].map(|at| Vec2::from(at) * half);
        let mut spandrel = curve.to_vec();
        spandrel.push(vec2(half, 0.0));
        let foot = self.low.y - self.high.y;
        let mut ring = vec![vec2(half, foot)];
        ring.extend(curve);
        ring.extend(curve.iter().rev().map(|at| *at + vec2((at.x * 0.6).min(0.17), 0.2)));
        ring.push(vec2(half + 0.17, foot));
        let origin = [middle, 0.0, self.high.y];
        let face = Vec::from_iter(spandrel.iter().map(|at| [at.x, 0.0, at.y]));
        let soffit = [-REVEAL, 0.0].map(|y| curve.map(|at| glam::vec3(at.x, y, at.y)));
        works.solid(wall, |b| {
            b.at(origin, |b| {
                b.both_ends(|b| {
                    b.polygon(&face);
                    b.sheet(&soffit);
                });
            });
        });
        let ring: Vec<_> = ring.iter().map(|at| [at.x, 0.015, at.y]).collect();
        works.painted(dressing, |b| b.at(origin, |b| b.both_ends(|b| b.polygon(&ring))));
    }

    fn glazing(&self, works: &mut Works, panes: [usize; 2], joinery: Joinery) {
        const FRAME: f32 = 0.065;
        let (Vec2 { x: left, y: low }, Vec2 { x: right, y: high }) = (self.low, self.high);
        let y = 0.04 - REVEAL;
        works.painted(joinery.paint, |b| {
            for x in [left, right - FRAME] {
                panel(b, [x, low + FRAME], [x + FRAME, high - FRAME], y);
            }
            for z in [low, high - FRAME] {
                panel(b, [left, z], [right, z + FRAME], y);
            }
        });
        works.fitting(joinery.paint, |b| {
            for x in (1..panes[0]).map(|bar| left + (right - left) * bar as f32 / panes[0] as f32) {
                panel(b, [x - 0.016, low], [x + 0.016, high], y - 0.01);
            }
            for z in (1..panes[1]).map(|bar| low + (high - low) * bar as f32 / panes[1] as f32) {
                panel(b, [left, z - 0.018], [right, z + 0.018], y - 0.005);
            }
        });
        if joinery.homely {
            // The frame's depth, which throws a line of shade on the glass.
            let [left, low, right, high] = [left + FRAME, low + FRAME, right - FRAME, high - FRAME];
            let rim = [[right, low], [left, low], [left, high], [right, high], [right, low]];
            works.trimming(joinery.paint, |b| {
                b.sheet(&[y, -REVEAL].map(|y| rim.map(|[x, z]| glam::vec3(x, y, z))))
            });
        }
    }

    fn panels(&self, works: &mut Works, finish: Finish, frame: Finish) {
        let (Vec2 { x: left, y: low }, right) = (self.low, self.high.x);
        let (top, y, middle) = (low + 1.98, 0.02 - REVEAL, left.midpoint(right));
        works.painted(finish, |b| {
            panel(b, [left, low], [right, top], y);
            b.finish(frame).cuboid([left, -REVEAL, top], [right, y + 0.04, top + 0.07]);
        });
        // The fanlight's bars spread from the middle of its foot.
        works.fine(frame, |b| {
            for x in [left, left.midpoint(middle), middle.midpoint(right), right] {
                let (foot, head) = (top + 0.07, self.high.y);
                b.polygon(&[
                    [middle + 0.02, y, foot],
                    [middle - 0.02, y, foot],
                    [x - 0.02, y, head],
                    [x + 0.02, y, head],
                ]);
            }
        });
        works.fine(finish.shaded(0.85), |b| {
            b.at([middle, y, low], |b| {
                for [from, to] in [[0.22, 0.78], [1.02, 1.84]] {
                    // Raised and fielded.
                    let ring = |(inset, y): (f32, f32)| {
                        let [left, right] = [0.05 + inset, right - middle - 0.12 - inset];
                        let [low, high] = [from + inset, to - inset];
                        [[right, low], [left, low], [left, high], [right, high]]
                            .map(|[x, z]| glam::vec3(x, y, z))
                    };
                    b.both_ends(|b| b.crease(15.0).loft(&[(0.0, 0.0), (0.035, 0.02)].map(ring)));
                }
                b.finish(Finish::new([190, 156, 84], 0.35).metal())
                    .cuboid([-0.12, 0.0, 0.87], [0.12, 0.012, 0.93]);
                b.rod([right - middle - 0.07, 0.0, 0.98], [right - middle - 0.07, 0.06, 0.98], 0.026, 6);
            });
        });
    }

    fn boards(&self, b: &mut Builder, finish: Finish) {
        let count = ((self.high.x - self.low.x) / 0.2).round();
        let width = (self.high.x - self.low.x) / count;
        for board in 0..count as i32 {
            let x = self.low.x + board as f32 * width;
            b.finish(finish.shaded(0.92 + 0.14 * unit(board, 0, 1)));
            panel(b, [x + 0.006, self.low.y + 0.02], [x + width - 0.006, self.high.y], 0.02 - REVEAL);
        }
        b.finish(IRON);
        for z in [self.low.y + 0.3, self.high.y - 0.45] {
            panel(b, [self.low.x, z], [self.low.x + width * count * 0.45, z + 0.05], 0.03 - REVEAL);
        }
    }
}

/// A wall from its footing up to `size.y`, `size.x` long, with its openings.
pub fn wall(works: &mut Works, size: Vec2, fabric: Fabric, joinery: Joinery, openings: &[Opening]) {
    let half = size.x / 2.0;
    // Cuts near the ground and under the eaves give weathering and shade some vertices to lie on.
    let mut xs = vec![-half, half];
    let foot = if works.is_upstairs { 0.0 } else { -FOOTING };
    let is_wanted = |z: &f32| {
        let edges = openings.iter().flat_map(|hole| [hole.low.y, hole.high.y]);
        edges.chain([foot]).all(|edge| (edge - z).abs() > 0.35)
    };
    let mut zs =
        Vec::from_iter([0.12, 0.9, size.y - 0.7].into_iter().filter(is_wanted).chain([foot, size.y]));
    if size.x > 3.0 && openings.len() < if works.is_large { 1 } else { 2 } {
        xs.extend([-half / 3.0, half / 3.0]);
    }
    for opening in openings {
        xs.extend([opening.low.x, opening.high.x]);
        zs.extend([opening.low.y, opening.high.y]);
    }
    for cuts in [&mut xs, &mut zs] {
        cuts.sort_by(f32::total_cmp);
        cuts.dedup_by(|a, b| (*a - *b).abs() < 1e-3);
    }
    let points: Vec<_> = zs.iter().flat_map(|&z| xs.iter().map(move |&x| glam::vec3(x, 0.0, z))).collect();
    let mut triangles = Vec::new();
    for (row, column) in (1..zs.len()).flat_map(|row| (1..xs.len()).map(move |column| (row, column))) {
        let middle = vec2(xs[column - 1].midpoint(xs[column]), zs[row - 1].midpoint(zs[row]));
        if !openings.iter().any(|hole| middle.cmpgt(hole.low).all() && middle.cmplt(hole.high).all()) {
            let (above, below) = (row * xs.len() + column, (row - 1) * xs.len() + column);
            triangles.extend([[below, below - 1, above - 1], [below, above - 1, above]]);
        }
    }
    let mut face = Builder::new();
    face.finish(fabric.1).triangles(&points, &triangles);
    let mut face = face.build();
    recolour(&mut face, |at, _, finish| {
        let under_sill = |hole: &Opening| (hole.low.x..=hole.high.x).contains(&at.x) && at.z == hole.low.y;
        let runoff = if openings.iter().any(under_sill) { 0.84 } else { 1.0 };
        finish.shaded(runoff * (1.0 - (1.0 - SOOT) * smoothstep(size.y - 0.8, size.y, at.z)))
    });
    works.solid(fabric, |b| b.append(&face));
    if fabric.0 == Surface::Rubble && size.y < 10.0 {
        quoins(works, size, fabric.averaged(), openings);
    }
    works.stand_in(fabric.averaged().shaded(0.94), |b| panel(b, [-half, foot], [half, size.y], 0.0));
    for opening in openings {
        opening.build(works, fabric, joinery);
    }
}

/// Dressed corner stones, long and short by turns, so that they interlock with those of the next wall.
fn quoins(works: &mut Works, size: Vec2, dressing: Finish, openings: &[Opening]) {
    const PROUD: f32 = 0.008;
    let (courses, is_large) = ((size.y / if works.is_large { 0.5 } else { 0.4 }).round(), works.is_large);
    works.fitting(dressing, |b| {
        for (course, end) in (0..courses as i32).flat_map(|course| [(course, 0), (course, 1)]) {
            let length = if (course + end) % 2 == 0 { 0.46 } else { 0.26 };
            let [low, high] = [0.03, 1.0].map(|part| (course as f32 + part) * size.y / courses);
            let left = if end == 0 { -size.x / 2.0 - PROUD } else { size.x / 2.0 + PROUD - length };
            let fouls = |hole: &Opening| {
                hole.low.x < left + length && hole.high.x > left && hole.low.y < high && hole.high.y > low
            };
            if (is_large && length < 0.3) || openings.iter().any(fouls) {
                continue;
            }
            b.finish(dressing.shaded(0.88 + 0.2 * unit(course, 0, 3)));
            panel(b, [left, low], [left + length, high], PROUD);
        }
    });
}
