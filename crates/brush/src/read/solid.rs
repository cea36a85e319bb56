//! Brushes: from the planes of their sides to polygons.

use std::sync::Arc;

use glam::DVec3;
use tidewater_input::Finding;
use tidewater_keyvalues::{Block, Entry, number, numbers};

use super::{Reader, id_of};
use crate::{Bounds, Plane, Side, Solid, TextureAxis, WORLD_LIMIT, geometry::DISTANCE_TOLERANCE, polygon};

/// The most sides of one brush. VBSP takes 128.
pub const MOST_SIDES: usize = 512;
/// The points of a plane need not be in the world, but beyond this they are too coarse to place it.
const FURTHEST_POINT: f64 = 1e9;
const REMAKE: &str = "delete it and make it again; Hammer finds it with View > Go to Brush Number";

/// A side that has a plane, with the block that it was read from.
type Written<'a> = (Side, &'a Block<'a>);

impl Reader<'_> {
    pub(super) fn solid(&mut self, entry: &Entry, block: &Block, entity: Option<usize>) -> Option<Solid> {
        let (id, place) = (id_of(block), self.place(entry));
        let written = Vec::from_iter(block.blocks("side"));
        self.counts.sides += written.len();
        self.counts.displacements += written.iter().filter(|(_, it)| it.block("dispinfo").is_some()).count();
        let mut dropped = Vec::new();
        let shaped = self.planes(&written, &mut dropped).and_then(shaped);
        let corners = || written.iter().flat_map(|(_, side)| points(side)).flatten();
        let (sides, bounds) = match shaped {
            Ok(shaped) => shaped,
            Err(fault) => {
                let message = format!("brush {id} {fault}, so it is skipped");
                let mut finding = Finding::warning("degenerate-brush", message).with_fix(REMAKE);
                let corners =
                    Vec::from_iter(corners().filter(|it| it.abs().cmple(DVec3::splat(WORLD_LIMIT)).all()));
                finding.position = (!corners.is_empty()).then(|| polygon::centre(&corners).into());
                self.report(&place, finding);
                self.skipped.extend(entity.is_none().then(|| (place, Bounds::around(&corners))));
                return None;
            }
        };
        for (entry, fault) in dropped {
            let side = entry.block().map_or(0, id_of);
            let message = format!("side {side} of brush {id} {fault}, so the side is skipped");
            let finding = Finding::warning("degenerate-side", message).with_position(bounds.centre().into());
            self.report(
                &self.place(entry),
                finding.with_fix("make the brush again, or merge its doubled vertices"),
            );
        }
        let mut sides =
            Vec::from_iter(sides.into_iter().map(|(side, block)| self.displaced(side, block, id)));
        // It has the room of the list that it was made from, in which the dropped sides had theirs.
        sides.shrink_to_fit();
        Some(Solid { id, entity, sides, bounds, place })
    }

    /// The sides that have a plane of their own. The others go to `dropped`.
    fn planes<'a>(
        &mut self,
        written: &[(&'a Entry<'a>, &'a Block<'a>)],
        dropped: &mut Vec<(&'a Entry<'a>, &'static str)>,
    ) -> Result<Vec<Written<'a>>, String> {
        if written.len() > MOST_SIDES {
            return Err(format!("has more than {MOST_SIDES} sides, which is the limit"));
        }
        let mut sides = Vec::<Written>::with_capacity(written.len());
        for &(entry, block) in written {
            self.check_numbers(block, |it| ["plane", "uaxis", "vaxis"].iter().any(|key| it.is(key)));
            let is_taken = |plane: Plane| sides.iter().any(|(side, _)| side.plane.matches(&plane));
            let points = points(block);
            if points.iter().flatten().any(|point| point.abs().max_element() > FURTHEST_POINT) {
                return Err("lies far beyond the world".into());
            }
            match points.map(|points| Plane::through(points).map(|plane| (plane, points))) {
                None => dropped.push((entry, "has no `plane` of three points")),
                Some(None) => dropped.push((entry, "has its three points in a line")),
                Some(Some((plane, _))) if is_taken(plane) => {
                    dropped.push((entry, "repeats the plane of another"))
                }
                Some(Some((plane, _))) if is_taken(plane.flipped()) => return Err("has no thickness".into()),
                Some(Some((plane, points))) => sides.push((self.side(entry, block, plane, &points), block)),
            }
        }
        Ok(sides)
    }

    fn side(&mut self, entry: &Entry, block: &Block, plane: Plane, points: &[DVec3]) -> Side {
        let [across, down] = TextureAxis::usual_directions(plane.normal);
        Side {
            id: id_of(block),
            plane,
            written_heights: polygon::heights_over(points, &plane),
            winding: Vec::new(),
            material: self.material(block.text("material").unwrap_or("")),
            axes: [axis(block.text("uaxis"), across), axis(block.text("vaxis"), down)],
            lightmap_scale: block.text("lightmapscale").map(number).filter(|&it| it > 0.0).unwrap_or(16.0),
            displacement: None,
            place: self.place(entry),
        }
    }

    fn material(&mut self, written: &str) -> Arc<str> {
        if let Some(name) = self.materials.get(written) {
            return name.clone();
        }
        let name = Arc::<str>::from(written.trim().to_lowercase().replace('\\', "/"));
        self.materials.insert(written.into(), name.clone());
        name
    }
}

/// Gives each side what the others leave of its plane, and drops those with nothing left.
fn shaped(mut sides: Vec<Written>) -> Result<(Vec<Written>, Bounds), String> {
    if sides.len() < 4 {
        return Err("has fewer than four sound sides".into());
    }
    for index in 0..sides.len() {
        let others = sides.iter().enumerate().filter(|(other, _)| *other != index);
        let winding = others.fold(polygon::covering(&sides[index].0.plane), |winding, (_, (other, _))| {
            polygon::behind(winding, &other.plane, DISTANCE_TOLERANCE)
        });
        sides[index].0.winding = winding.into_iter().map(on_grid).collect();
    }
    sides.retain(|(side, _)| side.winding.len() >= 3);
    let bounds = Bounds::around(sides.iter().flat_map(|(side, _)| &side.winding));
    let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
    match reach {
        _ if sides.is_empty() => Err("encloses nothing: it is inside out, or far beyond the world".into()),
        _ if reach >= 3.0 * WORLD_LIMIT => Err("is open on one side, or far beyond the world".into()),
        _ if reach > WORLD_LIMIT => Err(format!("reaches past {WORLD_LIMIT} units, the edge of the world")),
        _ if sides.len() < 4 => Err("has no thickness".into()),
        _ => Ok((sides, bounds)),
    }
}

/// Takes off the rounding that comes of cutting down so large a polygon.
fn on_grid(point: DVec3) -> DVec3 {
    DVec3::select((point - point.round()).abs().cmplt(DVec3::splat(1e-6)), point.round(), point)
}

fn points(side: &Block) -> Option<[DVec3; 3]> {
    let mut parts = numbers(side.text("plane")?);
    let mut point = || Some(DVec3::new(parts.next()?, parts.next()?, parts.next()?));
    Some([point()?, point()?, point()?])
}

/// `[x y z shift] scale`.
fn axis(text: Option<&str>, otherwise: DVec3) -> TextureAxis {
    let Some(mut parts) = text.map(numbers) else {
        return TextureAxis { direction: otherwise, shift: 0.0, scale: 0.25 };
    };
    let [x, y, z, shift, scale] = std::array::from_fn(|_| parts.next().unwrap_or(0.0));
    TextureAxis { direction: DVec3::new(x, y, z), shift, scale: if scale == 0.0 { 1.0 } else { scale } }
}
