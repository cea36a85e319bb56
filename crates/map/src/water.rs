//! A map's water as the renderer's.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec3, Vec3};
use tidewater_brush::{Bounds, Cubemaps, Role, Side, SideRef, connected, polygon};
use tidewater_game::{Content, Vmt};
use tidewater_kit::terrain::WaterPreset;
use tidewater_material::{Material, WaterLook, WaterRules};
use tidewater_scene::{Sheet, Water};

use crate::{METRES_PER_UNIT, faces::World, look::linear};

/// A side is a surface if its normal rises by more than this.
const UPWARD: f64 = 0.3;
/// The optical depth of water at its fog's end. `waves.wgsl` has the same, and hides all from there on.
const DEPTH_AT_FOG_END: f64 = 2.2;

/// Surfaces of one material and height that are over the same water.
pub(crate) struct Pool {
    pub name: Arc<str>,
    /// In the map's units.
    pub polygons: Vec<Vec<DVec3>>,
    pub level: f64,
    /// The `env_cubemap`s that its sides mirror.
    pub cubemaps: Vec<DVec3>,
    /// The clusters over it and under it.
    pub clusters: Vec<u32>,
    /// The leaves that it fills. With none, it is the water of this brush and no part of the tree.
    pub leaves: Vec<usize>,
    pub solid: usize,
    pub is_in_skybox: bool,
}

impl Pool {
    pub fn area(&self) -> f64 {
        self.polygons.iter().map(|points| polygon::area(points)).sum()
    }

    /// It as the renderer's, with each point put somewhere by `place` and each polygon cut by `keep`.
    pub fn drawn(
        &self,
        material: &Arc<Material>,
        place: impl Fn(DVec3) -> DVec3,
        keep: impl Fn(&[DVec3]) -> Vec<Vec<DVec3>>,
    ) -> Water {
        let placed =
            self.polygons.iter().flat_map(|it| keep(&Vec::from_iter(it.iter().map(|at| place(*at)))));
        let plan = |points: Vec<DVec3>| points.iter().map(|at| at.truncate() * METRES_PER_UNIT).collect();
        let sheet = Sheet::of_polygons(&Vec::from_iter(placed.map(plan)));
        Water::new(sheet, material.clone(), place(DVec3::Z * self.level).z * METRES_PER_UNIT)
    }
}

/// All of a map's water that has a top to draw.
pub(crate) fn pools(world: World, content: &Content) -> Vec<Pool> {
    let World { map, compiled, .. } = world;
    let is_surface = |side: &Side| {
        let vmt = content.material(&side.material);
        side.plane.normal.z > UPWARD && vmt.water().is_some() && vmt.compile().drawn
    };
    let is_wet = |leaf: &usize| compiled.leaves[*leaf].water.is_some();
    let beside = |leaf: usize| compiled.beside(leaf).filter(is_wet);
    let bodies = connected(compiled.leaves.len(), (0..compiled.leaves.len()).filter(is_wet), beside);
    let body_of = BTreeMap::from_iter(
        bodies.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |it| (*it, at))),
    );

    let mut tops = BTreeMap::<_, Vec<Top>>::new();
    let mut add = |body: Result<usize, usize>, top: Top| {
        let side = &map[top.side];
        let level = (Bounds::around(&side.winding).centre().z * 8.0).round() as i64;
        tops.entry((body, level, side.material.clone())).or_default().push(top);
    };
    for surface in compiled.water_surfaces.iter().filter(|surface| is_surface(&map[surface.side])) {
        if let Some((leaves, body)) = surface.leaves.and_then(|it| Some((it, *body_of.get(&it[1])?))) {
            add(Ok(body), Top { side: surface.side, points: surface.winding.clone(), leaves: leaves.into() });
        }
    }
    for (solid, own) in map.solids.iter().enumerate().filter(|(solid, _)| world.shows(*solid)) {
        let brush = compiled.brushes[solid];
        let is_in_tree = brush.role == Role::Structural && brush.contents.is_liquid() && compiled.is_complete;
        for (side, top) in own.sides.iter().enumerate().filter(|(_, side)| !is_in_tree && is_surface(side)) {
            let leaves = compiled.split(&top.winding).into_iter().map(|(leaf, _)| leaf).collect();
            add(Err(solid), Top { side: SideRef { solid, side }, points: top.winding.clone(), leaves });
        }
    }
    let cubemaps = Cubemaps::of(map);
    let pool = |((body, _, name), tops): ((Result<usize, usize>, _, _), Vec<Top>)| {
        let (first, leaves) = (tops[0].side, || tops.iter().flat_map(|top| top.leaves.iter().copied()));
        let mut mirrored = Vec::from_iter(tops.iter().filter_map(|top| cubemaps.bound_to(&map[top.side])));
        mirrored.sort_unstable();
        mirrored.dedup();
        // One in a wall or in the void sees nothing.
        let has_envmap = content.material(&map[first].material).water().is_some_and(|it| it.envmap.is_some());
        mirrored.retain(|index| has_envmap && compiled.cluster_at(cubemaps.all[*index].1).is_some());
        Pool {
            name,
            level: Bounds::around(&map[first].winding).centre().z,
            cubemaps: mirrored.into_iter().map(|index| cubemaps.all[index].1).collect(),
            clusters: world.clusters_of(leaves()),
            leaves: body.map(|body| bodies[body].clone()).unwrap_or_default(),
            solid: first.solid,
            is_in_skybox: leaves().any(|leaf| world.is_in_skybox(leaf)),
            polygons: tops.into_iter().map(|top| top.points).collect(),
        }
    };
    tops.into_iter().map(pool).collect()
}

struct Top {
    side: SideRef,
    points: Vec<DVec3>,
    leaves: Vec<usize>,
}

/// The material for a body of water, if this is water.
pub(crate) fn material(vmt: &Vmt, content: &Content) -> Option<Material> {
    let (own, mut material) = (vmt.water()?, surface(vmt, content)?);
    let underside = own.bottom_material.and_then(|name| surface(&content.material(&name), content));
    material.water.as_mut()?.bottom = underside.and_then(|it| it.water?.bottom);
    Some(material)
}

/// The same where it is not part of the tree, or is in the skybox, so that the game has no views for it.
pub(crate) fn cheapened(mut material: Material) -> Material {
    material.water.iter_mut().for_each(|keys| keys.rules.force_cheap = true);
    material
}

fn surface(vmt: &Vmt, content: &Content) -> Option<Material> {
    let own = vmt.water()?;
    let painted =
        vmt.text("$basetexture").filter(|_| !own.is_water_shader).and_then(|it| content.texture(it));
    let colour = match painted {
        Some(vtf) => Vec3::from(vtf.reflectivity).max(Vec3::ZERO).min(Vec3::ONE),
        None if vmt.colour("$fogcolor").is_none() && !own.is_water_shader => Vec3::new(0.02, 0.03, 0.025),
        None => linear(own.fog_colour),
    };
    let reach = if own.has_fog && own.fog_end > 0.0 { own.fog_end.max(8.0) } else { 1e5 };
    let cheap_distances = own.rules.cheap_distances.map(|units| units.clamp(0.0, 1e6) * METRES_PER_UNIT);
    let look = WaterLook {
        colour: colour.into(),
        extinction: [(DEPTH_AT_FOG_END / (reach * METRES_PER_UNIT)) as f32; 3],
        steepness: 0.05 * own.reflect_amount.max(own.refract_amount).clamp(0.4, 1.5),
        foam: 0.0,
        rules: WaterRules { cheap_distances, ..own.rules },
        ..WaterPreset::Lake.look()
    };
    let mut material = look.build(&vmt.name);
    for pass in material.techniques.iter_mut().flat_map(|technique| &mut technique.passes) {
        pass.values.colour[3] = linear(own.reflect_tint).element_sum() / 3.0;
    }
    Some(material)
}
