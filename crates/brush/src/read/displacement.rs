//! Displacements: from a side's four corners and rows of numbers to a mesh.

use glam::DVec3;
use tidewater_input::Finding;
use tidewater_keyvalues::{Block, integer, number, numbers};

use super::Reader;
use crate::{Displacement, Side, WORLD_LIMIT, map::vector, polygon, remarks::fatal};

/// The most displacements in one file. VBSP takes 2,048.
pub(crate) const MOST_DISPLACEMENTS: usize = 16_384;

impl Reader<'_> {
    /// The side, with its displacement if it has a sound one.
    pub(super) fn displaced(&mut self, mut side: Side, block: &Block, brush: i64) -> Side {
        let Some(info) = block.block("dispinfo") else { return side };
        self.meshes += 1;
        if self.meshes > MOST_DISPLACEMENTS {
            if self.meshes == MOST_DISPLACEMENTS + 1 {
                let message =
                    format!("it has more than {MOST_DISPLACEMENTS} displacements, which is the limit");
                self.report(&side.place, Finding::error("limit", message + "; the rest are left flat"));
            }
            return side;
        }
        self.check_numbers(info, |it| it.is("startposition") || it.is("elevation"));
        for rows in ["normals", "offsets", "distances", "alphas"].into_iter().filter_map(|it| info.block(it))
        {
            self.check_numbers(rows, |_| true);
        }
        let subject = format!("the displacement on side {} of brush {brush}", side.id);
        match mesh(&side, info, &subject) {
            Ok(mesh) => side.displacement = Some(Box::new(mesh)),
            Err(finding) => {
                self.report(&side.place, finding.with_position(polygon::centre(&side.winding).into()))
            }
        }
        side
    }
}

fn mesh(side: &Side, info: &Block, subject: &str) -> Result<Displacement, Box<Finding>> {
    let faulty = |fault: String, fix| Box::new(fatal("bad-displacement", &format!("{subject} {fault}"), fix));
    let power = match info.text("power").map_or(0, integer) {
        power @ 2..=4 => power as u32,
        power => return Err(faulty(format!("has the power {power}"), "give it the power 2, 3 or 4")),
    };
    let Some(corners) = corners(&side.winding, vector(info.text("startposition").unwrap_or(""))) else {
        let fault = format!("has {} corners, not four", side.winding.len());
        return Err(faulty(fault, "destroy the displacement, or give the side four corners"));
    };
    let across = (1 << power) + 1;
    let [normals, offsets] = ["normals", "offsets"].map(|name| rows(info, name, across, 3));
    let [distances, alphas] = ["distances", "alphas"].map(|name| rows(info, name, across, 1));
    let elevation = side.plane.normal * info.text("elevation").map_or(0.0, number);
    let flat_positions = grid(corners, power);
    let positions = Vec::from_iter(flat_positions.iter().enumerate().map(|(at, flat)| {
        let [normal, offset] = [&normals, &offsets].map(|parts| DVec3::from_slice(&parts[3 * at..]));
        flat + normal * distances[at] + offset + elevation
    }));
    if !positions.iter().all(|point| point.abs().cmple(DVec3::splat(2.0 * WORLD_LIMIT)).all()) {
        return Err(faulty("reaches far beyond the world".into(), "destroy it and make it again"));
    }
    let alphas = alphas.iter().map(|alpha| (alpha / 255.0).clamp(0.0, 1.0) as f32).collect();
    Ok(Displacement { power, positions, flat_positions, alphas, triangles: triangles(across as u32) })
}

/// Clockwise from the one nearest `start`, if there are four.
fn corners(winding: &[DVec3], start: DVec3) -> Option<[DVec3; 4]> {
    // Planes that were saved with few digits can split a corner in two.
    let distinct =
        polygon::edges(winding).filter(|(from, to)| from.distance(*to) > 0.1).map(|(from, _)| from);
    let mut corners: [DVec3; 4] = Vec::from_iter(distinct).try_into().ok()?;
    corners.reverse();
    let first = (0..4).min_by(|&a, &b| corners[a].distance(start).total_cmp(&corners[b].distance(start)))?;
    corners.rotate_left(first);
    Some(corners)
}

/// The flat points. Rows advance from the first corner to the second, and each runs towards the fourth.
pub(crate) fn grid([a, b, c, d]: [DVec3; 4], power: u32) -> Vec<DVec3> {
    let cells = 1 << power;
    let shares = || (0..=cells).map(|step| f64::from(step) / f64::from(cells));
    shares().flat_map(|row| shares().map(move |column| a.lerp(b, row).lerp(d.lerp(c, row), column))).collect()
}

/// `parts` numbers for each point, with 0 for whatever is missing.
fn rows(info: &Block, name: &str, across: usize, parts: usize) -> Vec<f64> {
    let mut all = vec![0.0; across * across * parts];
    for (index, row) in all.chunks_mut(across * parts).enumerate() {
        let text = info.block(name).and_then(|rows| rows.text(&format!("row{index}")));
        for (cell, value) in row.iter_mut().zip(numbers(text.unwrap_or(""))) {
            *cell = value;
        }
    }
    all
}

/// The diagonals alternate, as on a chessboard.
fn triangles(across: u32) -> Vec<[u32; 3]> {
    let cells = (0..across - 1).flat_map(|row| (0..across - 1).map(move |column| row * across + column));
    let halves = cells.flat_map(|first| {
        let [a, b, c, d] = [first, first + 1, first + across + 1, first + across];
        if first % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    });
    halves.collect()
}
