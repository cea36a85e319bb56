//! Convex pieces of brushes, and cutting them in two.

use glam::DVec3;

use super::planes::Cut;
use crate::{Bounds, polygon};

/// A piece that reaches less far through a plane is not cut by it.
pub const SHALLOW: f64 = 0.1;
/// A part of less volume is dropped.
const LEAST_VOLUME: f64 = 1.0;
/// Far more than rounding, and far less than anything a mapper can make.
pub const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Piece {
    /// The index of the map's solid that it is part of.
    pub solid: usize,
    pub bounds: Bounds,
    pub faces: Vec<Face>,
}

#[derive(Clone, Debug)]
pub struct Face {
    pub cut: Cut,
    /// Empty for a plane that only touches the piece.
    pub winding: Vec<DVec3>,
    /// The number of the brush side that it is part of, until a node takes its plane.
    pub side: Option<u32>,
}

/// What a plane leaves in front and behind, and the polygon between the two.
pub struct Halves {
    pub parts: [Option<Piece>; 2],
    pub section: Vec<DVec3>,
}

impl Piece {
    pub fn new(solid: usize, faces: Vec<Face>) -> Self {
        Self { solid, bounds: Bounds::around(faces.iter().flat_map(|face| &face.winding)), faces }
    }

    /// A box that is no part of a brush.
    pub fn of_space(bounds: Bounds) -> Self {
        let planes = bounds.planes();
        let face = |plane| {
            let winding =
                planes.iter().fold(polygon::covering(&plane), |it, by| polygon::behind(it, by, ROUNDING));
            Face { cut: Cut::unnumbered(plane), winding, side: None }
        };
        Self { solid: usize::MAX, bounds, faces: planes.map(face).into() }
    }

    pub fn volume(&self) -> f64 {
        let apex = self.bounds.centre();
        let cone = |face: &Face| polygon::area(&face.winding) * -face.cut.plane.height_of(apex) / 3.0;
        self.faces.iter().map(cone).sum()
    }

    /// Takes the faces on a plane out of the choice of splitters.
    pub fn retire(&mut self, cut: &Cut) {
        for face in self.faces.iter_mut().filter(|face| face.cut.is_coplanar(cut)) {
            face.side = None;
        }
    }

    /// The parts in front of a plane and behind it.
    pub fn split(self, cut: &Cut) -> [Option<Self>; 2] {
        match self.halves(cut) {
            Ok(halves) => halves.parts,
            Err(0) => [Some(self), None],
            Err(_) => [None, Some(self)],
        }
    }

    /// Its halves, or else the side (0 for the front) on which all of it is taken to be.
    pub fn halves(&self, cut: &Cut) -> Result<Halves, usize> {
        let heights = self.faces.iter().map(|face| polygon::heights_over(&face.winding, &cut.plane));
        let [low, high] =
            heights.fold([0.0, 0.0], |all: [f64; 2], it| [all[0].min(it[0]), all[1].max(it[1])]);
        if high < SHALLOW || low > -SHALLOW {
            return Err(usize::from(high < SHALLOW));
        }
        let section = self.faces.iter().fold(polygon::covering(&cut.plane), |section, face| {
            polygon::behind(section, &face.cut.plane, ROUNDING)
        });
        if polygon::is_tiny(&section) {
            return Err(usize::from(high < -low));
        }
        let mut faces = [(); 2].map(|()| Vec::with_capacity(self.faces.len() + 1));
        for face in &self.faces {
            let parts = polygon::split(face.winding.clone(), &cut.plane, ROUNDING);
            for (faces, winding) in faces.iter_mut().zip(parts).filter(|(_, part)| !part.is_empty()) {
                faces.push(Face { winding, cut: face.cut, side: face.side });
            }
        }
        faces[0].push(Face {
            cut: cut.flipped(),
            winding: section.iter().rev().copied().collect(),
            side: None,
        });
        faces[1].push(Face { cut: *cut, winding: section.clone(), side: None });
        let part = |faces| Some(Self::new(self.solid, faces)).filter(|part| part.volume() >= LEAST_VOLUME);
        Ok(Halves { parts: faces.map(part), section })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Plane;

    #[test]
    fn a_corner_cut_from_a_cube_has_a_sixth_of_its_volume() {
        let cube = Piece::of_space(Bounds { min: DVec3::ZERO, max: DVec3::splat(6.0) });
        let cut = Cut::unnumbered(Plane::through([DVec3::Z, DVec3::Y, DVec3::X].map(|it| it * 6.0)).unwrap());
        assert_eq!(cube.split(&cut).map(|part| (part.unwrap().volume() * 1e6).round() / 1e6), [180.0, 36.0]);
    }
}
