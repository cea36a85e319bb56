//! Walking the default scene's nodes, and gathering every copy of every primitive.

use std::{collections::HashMap, rc::Rc, sync::Arc};

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index, Node, Root};
use tidewater_input::Finding;

use super::{
    MOST_TRIANGLES,
    accessor::Accessor,
    asset::{Asset, Piece, Shape},
    detail::{self, Detail},
    fault::{Fault, Remarks, Result, entry},
    files::Files,
    material::{Looks, extension},
    primitive::Triangles,
};

/// The most copies of primitives in a scene, and the most triangles in all of them.
const MOST_PIECES: usize = 1_000_000;
const MOST_DRAWN: usize = 1_000_000_000;

/// The farthest that a vertex may be from the origin, in the file's units.
const FARTHEST: f32 = 1e9;

/// What a node takes from those above it.
#[derive(Clone, Copy, Default)]
struct Heritage {
    transform: Affine3A,
    detail: Option<Detail>,
    /// Its place in [`Asset::pivots`].
    wheel: Option<usize>,
    /// Whether that wheel has a mesh already, so that a `wheel_hub` under it is part of it and not another.
    in_wheel: bool,
}

struct Gatherer<'a> {
    root: &'a Root,
    files: &'a Files<'a>,
    looks: Looks<'a>,
    remarks: &'a mut Remarks,
    /// The meshes that have been read, by their index.
    meshes: HashMap<usize, Rc<[Arc<Shape>]>>,
    /// How many more triangles they may have.
    room: usize,
    drawn: usize,
    pieces: Vec<Piece>,
    pivots: Vec<Vec3>,
}

pub(super) fn gather<'a>(
    name: &str,
    root: &'a Root,
    files: &'a Files<'a>,
    remarks: &'a mut Remarks,
) -> Result<Asset> {
    let mut open: Vec<_> =
        roots(root, remarks)?.into_iter().rev().map(|it| (it, Heritage::default())).collect();
    let (looks, (meshes, pieces, pivots)) = (Looks::new(root, files), Default::default());
    let mut gatherer =
        Gatherer { root, files, looks, remarks, meshes, room: MOST_TRIANGLES, drawn: 0, pieces, pivots };
    let mut visited = vec![false; root.nodes.len()];
    while let Some((index, above)) = open.pop() {
        let node = entry(root, index)?;
        if std::mem::replace(&mut visited[index.value()], true) {
            let message = format!("node {} is its own ancestor, or has two parents", index.value());
            return Err(Fault::damaged(message));
        }
        let own = gatherer.visit(node, above)?;
        open.extend(node.children.iter().flatten().rev().map(|child| (*child, own)));
    }
    let asset = Asset::new(name, gatherer.pieces, gatherer.pivots);
    if asset.triangles() == 0 {
        gatherer.remarks.add(Finding::warning("empty-model", "its scene has no triangles"));
    }
    if let Err(error) = asset.check_detail() {
        gatherer.remarks.add(Finding::warning("too-detailed", error.to_string()));
    }
    Ok(asset)
}

/// The nodes of the default scene, or else of the first; with no scene, all that have no parent.
fn roots(root: &Root, remarks: &mut Remarks) -> Result<Vec<Index<Node>>> {
    if root.scenes.len() > 1 {
        remarks.skipped(format!("it has {} scenes, and only the default one is drawn", root.scenes.len()));
    }
    if root.scene.is_some() || !root.scenes.is_empty() {
        return Ok(entry(root, root.scene.unwrap_or(Index::new(0)))?.nodes.clone());
    }
    let mut orphans: Vec<_> = (0..root.nodes.len()).map(|index| Some(Index::new(index as u32))).collect();
    for child in root.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
        entry(root, *child)?;
        orphans[child.value()] = None;
    }
    Ok(orphans.into_iter().flatten().collect())
}

impl Gatherer<'_> {
    /// Adds a node's own pieces, and says what its children inherit.
    fn visit(&mut self, node: &Node, above: Heritage) -> Result<Heritage> {
        let words = detail::words(node.name.as_deref().unwrap_or_default());
        let transform = above.transform * local(node);
        let wheel = if detail::is_wheel(&words) && !above.in_wheel {
            Some(self.pivot(transform))
        } else {
            above.wheel
        };
        let detail = Detail::named(&words).or(above.detail);
        let shapes = node.mesh.map(|mesh| self.shapes(mesh)).transpose()?.unwrap_or_default();
        let copies = if shapes.is_empty() { Vec::new() } else { self.copies(node)? };
        for copy in &copies {
            let transform = transform * *copy;
            let wheel = if copies.len() > 1 { wheel.map(|_| self.pivot(transform)) } else { wheel };
            for shape in shapes.iter() {
                self.add(Piece { shape: shape.clone(), transform, detail, wheel })?;
            }
        }
        let in_wheel = above.in_wheel || (wheel.is_some() && !shapes.is_empty());
        // What hangs from a body is not all body.
        Ok(Heritage { transform, detail: detail.filter(|detail| *detail != Detail::Body), wheel, in_wheel })
    }

    fn pivot(&mut self, transform: Affine3A) -> usize {
        self.pivots.push(transform.translation.into());
        self.pivots.len() - 1
    }

    fn add(&mut self, piece: Piece) -> Result<()> {
        self.drawn += piece.shape.mesh.triangles();
        if self.pieces.len() == MOST_PIECES || self.drawn > MOST_DRAWN {
            return Err(too_many_copies());
        }
        if !piece.corners().all(|corner| corner.abs().cmplt(Vec3::splat(FARTHEST)).all()) {
            return Err(Fault::damaged(format!("a mesh lies over {FARTHEST:e} units from the origin")));
        }
        self.pieces.push(piece);
        Ok(())
    }

    fn shapes(&mut self, index: Index<json::Mesh>) -> Result<Rc<[Arc<Shape>]>> {
        if !self.meshes.contains_key(&index.value()) {
            let mut shapes = Vec::new();
            for primitive in &entry(self.root, index)?.primitives {
                let found = Triangles::new((self.root, self.files), primitive, &mut self.room, self.remarks)?;
                let Some(triangles) = found else { continue };
                let look = self.looks.get(primitive.material, self.remarks)?;
                shapes.push(Arc::new(Shape::new(triangles.dress(&look, self.remarks)?, &look.material)));
            }
            self.meshes.insert(index.value(), shapes.into());
        }
        Ok(self.meshes[&index.value()].clone())
    }

    /// Where a node's mesh is drawn in its frame: once, unless `EXT_mesh_gpu_instancing` says otherwise.
    fn copies(&self, node: &Node) -> Result<Vec<Affine3A>> {
        let extensions = node.extensions.as_ref().map(|it| &it.others);
        let attributes = &extension(extensions, "EXT_mesh_gpu_instancing")["attributes"];
        let accessor = |key: &str| {
            let index = attributes[key].as_u64().map(|index| Index::new(index.min(u32::MAX.into()) as u32));
            index.map(|index| Accessor::new(self.root, self.files, index)).transpose()
        };
        let parts = [accessor("SCALE")?, accessor("ROTATION")?, accessor("TRANSLATION")?];
        let count = parts.iter().flatten().map(|part| part.count).min().unwrap_or(1);
        if count > MOST_PIECES {
            return Err(too_many_copies());
        }
        let copy = |at: usize| {
            let [scale, rotation, translation] =
                parts.each_ref().map(|it| it.as_ref().map(|it| it.vector(at)));
            compose(scale.map(Vec4::truncate), rotation, translation.map(Vec4::truncate))
        };
        Ok((0..count).map(copy).collect())
    }
}

fn too_many_copies() -> Fault {
    Fault::too_large(format!("{MOST_PIECES} copies of primitives, with {MOST_DRAWN} triangles in all"))
}

fn local(node: &Node) -> Affine3A {
    match node.matrix {
        Some(matrix) => Affine3A::from_mat4(Mat4::from_cols_array(&matrix)),
        None => compose(
            node.scale.map(Vec3::from),
            node.rotation.map(|rotation| rotation.0.into()),
            node.translation.map(Vec3::from),
        ),
    }
}

fn compose(scale: Option<Vec3>, rotation: Option<Vec4>, translation: Option<Vec3>) -> Affine3A {
    let rotation = rotation.and_then(Vec4::try_normalize).map_or(Quat::IDENTITY, Quat::from_vec4);
    Affine3A::from_scale_rotation_translation(
        scale.unwrap_or(Vec3::ONE),
        rotation,
        translation.unwrap_or_default(),
    )
}
