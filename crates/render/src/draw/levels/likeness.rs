//! Judging a level by small pictures of it, from both ends of each axis.
//!
//! An error in metres misses two things. Boards that are each too narrow to matter may all go, and a panel that lies a
//! few millimetres over curved bodywork may sink into it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use tidewater_scene::Mesh;

/// Samples along each side of a picture.
const SIDE: usize = 40;
/// Colours differ if their bytes do by this much in all.
const CONTRAST: u32 = 60;

/// How near the nearest triangle is at a sample, and one of its corners.
type Sample = Option<(f32, u32)>;

/// A mesh as it should look.
pub(super) struct Likeness<'a> {
    mesh: &'a Mesh,
    /// Each corner, in samples from the least corner of the mesh's box.
    places: Vec<Vec3>,
    /// Metres from one sample to the next.
    step: Vec3,
    /// For each corner, the first corner of the piece that it is joined to.
    pieces: Vec<u32>,
    pictures: Vec<Sample>,
}

/// What is wrong with a level.
pub(super) struct Verdict {
    /// The square metres by which its outlines are smaller.
    pub lost: f32,
    /// For each piece, the square metres that were seen, and those of them that another colour now hides.
    shown: Vec<[f32; 2]>,
}

impl<'a> Likeness<'a> {
    /// `twins` has for each corner the first that is in the same place.
    pub(super) fn of(mesh: &'a Mesh, places: &[Vec3], twins: Vec<u32>) -> Self {
        let (low, high) =
            places.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
        let step = (high - low).max(Vec3::splat(1e-6)) / SIDE as f32;
        let places = places.iter().map(|at| (at - low) / step).collect();
        let mut own = Self { mesh, places, step, pieces: pieces(&mesh.indices, twins), pictures: Vec::new() };
        own.pictures = own.draw(&mesh.indices, |_, _| {});
        own
    }

    /// The square metres of its outlines.
    pub(super) fn area(&self) -> f32 {
        self.area_of(&self.pictures)
    }

    pub(super) fn judge(&self, indices: &[u32]) -> Verdict {
        let piece = |corner: u32| self.pieces[corner as usize] as usize;
        let mut is_still_there = vec![false; self.pictures.len()];
        let pictures = self.draw(indices, |sample, corner| {
            is_still_there[sample] |= self.pictures[sample].is_some_and(|was| piece(was.1) == piece(corner));
        });
        let mut shown = vec![[0.0; 2]; self.pieces.len()];
        for (sample, pair) in self.pictures.iter().zip(&pictures).enumerate() {
            let (Some((_, was)), Some((_, now))) = pair else { continue };
            let [before, after] = [was, now].map(|corner| self.mesh.vertices[*corner as usize].colour);
            let contrast: u32 = (0..3).map(|part| u32::from(before[part].abs_diff(after[part]))).sum();
            let is_buried = is_still_there[sample] && piece(*was) != piece(*now) && contrast > CONTRAST;
            let [seen, buried] = &mut shown[piece(*was)];
            *seen += self.area_at(sample);
            *buried += if is_buried { self.area_at(sample) } else { 0.0 };
        }
        Verdict { lost: self.area() - self.area_of(&pictures), shown }
    }

    /// Whether more of a corner's piece is buried than moving its edges by `error` metres would explain.
    pub(super) fn is_sunk(&self, verdict: &Verdict, corner: usize, error: f32) -> bool {
        let [seen, buried] = verdict.shown[self.pieces[corner] as usize];
        buried > 0.05 * seen + error * (error + 0.5 * seen.sqrt())
    }

    fn area_at(&self, sample: usize) -> f32 {
        turned(self.step, sample / (2 * SIDE * SIDE)).truncate().element_product()
    }

    /// An outline is the same from both ends, whichever way its triangles face.
    fn area_of(&self, pictures: &[Sample]) -> f32 {
        let covered =
            pictures.chunks_exact(2).enumerate().filter(|(_, ends)| ends.iter().any(Option::is_some));
        covered.map(|(pair, _)| self.area_at(2 * pair)).sum()
    }

    /// Samples go by axis, row, column and end. `each` is told of every sample that a triangle covers, hidden or not.
    fn draw(&self, indices: &[u32], mut each: impl FnMut(usize, u32)) -> Vec<Sample> {
        let mut pictures: Vec<Sample> = vec![None; 3 * SIDE * SIDE * 2];
        for (triangle, axis) in indices.chunks_exact(3).flat_map(|it| [0, 1, 2].map(|axis| (it, axis))) {
            let [a, b, c] = [0, 1, 2].map(|corner| turned(self.places[triangle[corner] as usize], axis));
            let is_from_behind = (b - a).truncate().perp_dot((c - a).truncate()) < 0.0;
            fill([a, b, c], |place, depth| {
                let sample = 2 * (axis * SIDE * SIDE + place) + usize::from(is_from_behind);
                let nearness = if is_from_behind { -depth } else { depth };
                each(sample, triangle[0]);
                if pictures[sample].is_none_or(|(nearest, _)| nearness > nearest) {
                    pictures[sample] = Some((nearness, triangle[0]));
                }
            });
        }
        pictures
    }
}

/// With an axis in the place of z.
fn turned(at: Vec3, axis: usize) -> Vec3 {
    [at.yzx(), at.zxy(), at][axis]
}

/// Gives the place and depth of each sample in a triangle. Each row is shifted by its own amount, so that boards cannot
/// fall in step with them.
fn fill([a, b, c]: [Vec3; 3], mut each: impl FnMut(usize, f32)) {
    let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
    for row in (low + 0.5) as usize..((high + 0.5) as usize).min(SIDE) {
        let (y, shift) = (row as f32 + 0.5, (row as f32 * 0.618).fract());
        let crosses = |(from, to): &(Vec3, Vec3)| (from.y <= y) != (to.y <= y);
        let at = |(from, to): (Vec3, Vec3)| {
            from.xz().lerp(to.xz(), (y - from.y) / (to.y - from.y)) + Vec2::X * shift
        };
        let mut crossings = [(a, b), (b, c), (c, a)].into_iter().filter(crosses).map(at);
        let (Some(one), Some(other)) = (crossings.next(), crossings.next()) else { continue };
        for column in one.x.min(other.x) as usize..(one.x.max(other.x) as usize).min(SIDE) {
            each(
                row * SIDE + column,
                one.y + (other.y - one.y) * (column as f32 + 1.0 - one.x) / (other.x - one.x),
            );
        }
    }
}

/// For each corner, the first that triangles and [twins](Likeness::of) join it to.
fn pieces(indices: &[u32], mut firsts: Vec<u32>) -> Vec<u32> {
    fn first(firsts: &mut [u32], mut corner: u32) -> u32 {
        while firsts[corner as usize] != corner {
            firsts[corner as usize] = firsts[firsts[corner as usize] as usize];
            corner = firsts[corner as usize];
        }
        corner
    }
    for triangle in indices.chunks_exact(3) {
        let own = [0, 1, 2].map(|corner| first(&mut firsts, triangle[corner]));
        let least = own[0].min(own[1]).min(own[2]);
        own.into_iter().for_each(|corner| firsts[corner as usize] = least);
    }
    (0..firsts.len() as u32).map(|corner| first(&mut firsts, corner)).collect()
}

#[cfg(test)]
mod tests {
    use tidewater_scene::Vertex;

    use super::*;

    #[test]
    fn half_of_a_rectangle_covers_half_of_its_area() {
        let places = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 0.0, 3.0], [0.0, 0.0, 3.0]].map(Vec3::from);
        let mesh = Mesh { vertices: vec![Vertex::default(); 4], indices: vec![0, 1, 2, 0, 2, 3] };
        let likeness = Likeness::of(&mesh, &places, vec![0, 1, 2, 3]);
        assert!((likeness.area() - 12.0).abs() < 0.01 && (likeness.judge(&[0, 1, 2]).lost - 6.0).abs() < 0.2);
    }
}
