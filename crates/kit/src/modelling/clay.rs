//! Living shapes: lumps and limbs that run smoothly into each other, as a modeller presses them together.
//!
//! The lumps are summed into a grid of distances, and a skin is drawn through it as a surface net (Gibson
//! 1998). One description therefore gives a mesh of any fineness.

use glam::{Affine3A, IVec3, Vec3, vec2};
use tidewater_scene::{Mesh, Vertex};

use super::Finish;

/// A body being modelled.
#[derive(Clone, Debug)]
pub struct Clay {
    lumps: Vec<Lump>,
    finish: Finish,
    fillet: f32,
    model_from_local: Affine3A,
}

/// A cone with round ends, in a space that is squashed along its axes.
#[derive(Clone, Debug)]
struct Lump {
    model_from_local: Affine3A,
    squash: Vec3,
    /// From the middle of one end, which is the origin, to that of the other.
    reach: Vec3,
    radii: [f32; 2],
    fillet: f32,
    finish: Finish,
}

impl Clay {
    /// Nothing yet, with this finish and fillets of 5 cm.
    pub fn new(finish: Finish) -> Self {
        Self { lumps: Vec::new(), finish, fillet: 0.05, model_from_local: Affine3A::IDENTITY }
    }

    /// Sets the finish of the lumps that follow, to the end of the scope.
    pub fn finish(&mut self, finish: Finish) -> &mut Self {
        self.finish = finish;
        self
    }

    /// The lumps that follow run into those before them across this many metres, to the end of the scope.
    pub fn fillet(&mut self, metres: f32) -> &mut Self {
        self.fillet = metres.max(1e-3);
        self
    }

    /// A scope in another frame, which may be moved, turned and mirrored but not stretched.
    pub fn transformed(&mut self, outer_from_inner: Affine3A, lumps: impl FnOnce(&mut Self)) {
        let saved = (self.finish, self.fillet, self.model_from_local);
        self.model_from_local *= outer_from_inner;
        lumps(self);
        (self.finish, self.fillet, self.model_from_local) = saved;
    }

    /// The lumps, and their mirror image in y.
    pub fn both_sides(&mut self, mut lumps: impl FnMut(&mut Self)) {
        for side in [1.0, -1.0] {
            self.transformed(Affine3A::from_scale(Vec3::new(1.0, side, 1.0)), &mut lumps);
        }
    }

    /// An ellipsoid.
    pub fn lump(&mut self, centre: impl Into<Vec3>, radii: impl Into<Vec3>) {
        let radii = radii.into();
        self.add(centre.into(), Vec3::ZERO, [radii.max_element(); 2], radii / radii.max_element());
    }

    /// A tapering limb with round ends, whose width along y is the share `width` of its depth.
    pub fn limb(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radii: [f32; 2], width: f32) {
        let from = from.into();
        self.add(from, to.into() - from, radii, Vec3::new(1.0, width, 1.0));
    }

    /// The skin, with corners about `cell` metres apart. Limbs too thin for that are thickened.
    pub fn build(&self, cell: f32) -> Mesh {
        let bounds = self.lumps.iter().map(|lump| lump.bounds(cell));
        let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let size = ((high - low) / cell).as_ivec3() + 2;
        let count = size.element_product() as usize;
        let mut field = Field { low, cell, size, distances: vec![1.0; count], owners: vec![0; count] };
        for (index, lump) in self.lumps.iter().enumerate() {
            field.press(lump, index as u16);
        }
        field.skin(&self.lumps)
    }

    fn add(&mut self, origin: Vec3, reach: Vec3, radii: [f32; 2], squash: Vec3) {
        self.lumps.push(Lump {
            model_from_local: self.model_from_local * Affine3A::from_translation(origin),
            squash,
            reach: reach / squash,
            radii,
            fillet: self.fillet,
            finish: self.finish,
        });
    }
}

impl Lump {
    /// A box round everything that it can change.
    fn bounds(&self, cell: f32) -> (Vec3, Vec3) {
        let ends =
            [Vec3::ZERO, self.reach * self.squash].map(|at| self.model_from_local.transform_point3(at));
        let rows = self.model_from_local.matrix3.transpose();
        let extent = Vec3::from([0, 1, 2].map(|axis| (Vec3::from(rows.col(axis)) * self.squash).length()));
        let margins = self.radii.map(|radius| extent * radius + self.fillet + 2.5 * cell);
        ((ends[0] - margins[0]).min(ends[1] - margins[1]), (ends[0] + margins[0]).max(ends[1] + margins[1]))
    }
}

/// Distances to the skin at the corners of a grid, and the lump that is nearest to each.
struct Field {
    low: Vec3,
    cell: f32,
    size: IVec3,
    distances: Vec<f32>,
    owners: Vec<u16>,
}

impl Field {
    #[inline]
    fn index(&self, at: IVec3) -> usize {
        ((at.x * self.size.y + at.y) * self.size.z + at.z) as usize
    }

    fn press(&mut self, lump: &Lump, owner: u16) {
        let (low, high) = lump.bounds(self.cell);
        let [from, to] = [low, high].map(|at| ((at - self.low) / self.cell).as_ivec3());
        let unsquash = lump.squash.recip();
        let local_from_grid = Affine3A::from_scale(unsquash)
            * lump.model_from_local.inverse()
            * Affine3A::from_translation(self.low)
            * Affine3A::from_scale(Vec3::splat(self.cell));
        let [start, end] = lump.radii.map(|radius| radius.max(0.62 * self.cell));
        let (axis, length) = (lump.reach.normalize_or(Vec3::X), lump.reach.length().max(1e-4));
        let flare = (end - start) / (length * length - (end - start).powi(2)).max(1e-6).sqrt();
        for (x, y) in (from.x..=to.x).flat_map(|x| (from.y..=to.y).map(move |y| (x, y))) {
            let first = IVec3::new(x, y, from.z);
            let (mut at, index) = (local_from_grid.transform_point3(first.as_vec3()), self.index(first));
            for index in index..=index + (to.z - from.z) as usize {
                let along = at.dot(axis);
                let share = ((along + flare * (at - axis * along).length()) / length).clamp(0.0, 1.0);
                let out = at - lump.reach * share + 1e-6;
                let gap = out.length();
                // Dividing by the gradient turns a distance in the squashed space into metres.
                let new = (gap - start - (end - start) * share) * gap / (out * unsquash).length();
                let old = self.distances[index];
                let overlap = (1.0 - (old - new).abs() / lump.fillet).max(0.0);
                self.distances[index] = old.min(new) - overlap * overlap * lump.fillet / 4.0;
                if new < old {
                    self.owners[index] = owner;
                }
                at += Vec3::from(local_from_grid.matrix3.z_axis);
            }
        }
    }

    fn skin(&self, lumps: &[Lump]) -> Mesh {
        let strides = IVec3::AXES.map(|axis| self.index(axis));
        let corners: [usize; 8] = std::array::from_fn(|corner| self.index(corner_of_cell(corner)));
        let (mut mesh, mut made) = (Mesh::default(), vec![0; self.distances.len()]);
        for (x, y) in (1..self.size.x - 2).flat_map(|x| (1..self.size.y - 2).map(move |y| (x, y))) {
            for at in (1..self.size.z - 2).map(|z| IVec3::new(x, y, z)) {
                let index = self.index(at);
                let inside = self.distances[index] < 0.0;
                let is_far = self.distances[index].abs() > 3.0 * self.cell;
                if is_far || corners.iter().all(|corner| (self.distances[index + corner] < 0.0) == inside) {
                    continue;
                }
                made[index] = mesh.vertices.len() as u32;
                mesh.vertices.push(self.vertex(at, corners.map(|corner| index + corner), lumps));
                // Each edge that crosses the skin joins the four cells round it.
                for axis in (0..3).filter(|&axis| (self.distances[index + strides[axis]] < 0.0) != inside) {
                    let (u, v) = (strides[(axis + 1) % 3], strides[(axis + 2) % 3]);
                    let (u, v) = if inside { (u, v) } else { (v, u) };
                    let [a, b, c, d] = [0, u, u + v, v].map(|back| made[index - back]);
                    mesh.indices.extend([a, b, c, a, c, d]);
                }
            }
        }
        mesh
    }

    /// The vertex of a cell that the skin passes through.
    fn vertex(&self, cell: IVec3, corners: [usize; 8], lumps: &[Lump]) -> Vertex {
        let distances = corners.map(|index| self.distances[index]);
        let (mut sum, mut crossings) = (Vec3::ZERO, 0.0);
        for (from, axis) in (0..8).flat_map(|corner| (0..3).map(move |axis| (corner, axis))) {
            let [here, there] = [distances[from], distances[from | 1 << axis]];
            if (here < 0.0) != (there < 0.0) {
                sum += corner_of_cell(from).as_vec3() + Vec3::AXES[axis] * here / (here - there);
                crossings += 1.0;
            }
        }
        let within = sum / crossings;
        let strides = IVec3::AXES.map(|axis| self.index(axis));
        let (mut slope, mut weighed) = (Vec3::ZERO, 1e-6);
        let mut finish = lumps[usize::from(self.owners[corners[0]])].finish;
        for (corner, index) in corners.into_iter().enumerate() {
            let weight = (1.0 - (within - corner_of_cell(corner).as_vec3()).abs()).element_product();
            let rise = |stride: usize| self.distances[index + stride] - self.distances[index - stride];
            slope += Vec3::from(strides.map(rise)).normalize_or_zero() * weight;
            weighed += weight;
            let own = lumps[usize::from(self.owners[index])].finish;
            if own != finish {
                finish = finish.under(own, weight / weighed);
            }
        }
        let (position, normal) =
            (self.low + (cell.as_vec3() + within) * self.cell, slope.normalize_or(Vec3::Z));
        // The texture hangs over the back like a cloth, and is drawn on round each end.
        let uv = vec2(position.x + 0.2 * normal.x, position.y.abs() - position.z);
        let mut vertex = Vertex { position, normal, uv, colour: [255; 4], ..Vertex::default() };
        finish.apply(&mut vertex);
        vertex
    }
}

#[inline]
fn corner_of_cell(corner: usize) -> IVec3 {
    IVec3::new(corner as i32 & 1, corner as i32 >> 1 & 1, corner as i32 >> 2)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    #[test]
    fn a_lump_is_closed_and_has_the_volume_of_its_ellipsoid() {
        let mut clay = Clay::new(Finish::new([128; 3], 0.8));
        clay.lump([0.3, 0.1, 1.0], [0.6, 0.3, 0.4]);
        let mesh = clay.build(0.03);
        let cone = |corners: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[corners[corner] as usize].position);
            a.cross(b).dot(c) / 6.0
        };
        let volume: f32 = mesh.indices.chunks_exact(3).map(cone).sum();
        assert!((volume / (4.0 / 3.0 * PI * 0.072) - 1.0).abs() < 0.02, "{volume}");
        assert_eq!(mesh.triangles(), 2 * mesh.vertices.len() - 4);
    }
}
