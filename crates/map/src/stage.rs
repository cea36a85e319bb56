//! A map as a scene, kept up with the camera and the clock.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use glam::{DVec2, DVec3, Quat};
use tidewater_brush::{Compiled, Entity, Map};
use tidewater_game::Content;
use tidewater_scene::{Camera, Instance, Model, Prelit, Scene, Water, Zone};
use tidewater_vis::ClusterSet;

use crate::{
    Logic, METRES_PER_UNIT,
    backdrop::Backdrop,
    faces::{self, Face, Owner, World},
    light::{self, Lights, Rays},
    look::{Kind, Looks},
    meshes::{Meshes, Workshop},
    sky, views,
    water::{self, Pool},
};

/// Clusters are drawn in at most this many cells. Each costs a draw for every material in it.
const MOST_CELLS: usize = 64;
/// A camera this many units over water has the foot of its picture in it.
const DIP: f64 = 8.0;

/// How a map is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    /// By its own lights, if it has any.
    Own,
    /// Evenly, which takes no time to work out.
    Even,
}

/// What a picture of a map lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lacks {
    /// Materials whose textures are not there, and are drawn plain.
    pub textures: usize,
    /// Entities that are drawn as boxes.
    pub models: usize,
    /// Decals and overlays, which are left out.
    pub decals: usize,
    /// The map has no lights, and so is lit evenly, as the game would light it.
    pub lights: bool,
    /// Its sky shows, and the pictures for that are not there.
    pub sky: bool,
}

/// A map that can be drawn. Its scene is in metres.
pub struct MapStage {
    scene: Scene,
    /// For each cell, the clusters that it reaches into.
    cells: Vec<Vec<u32>>,
    loose: Vec<Loose>,
    /// The body that fills each leaf.
    submerged: HashMap<usize, usize>,
    /// The clusters that have sky in them, and the area of the 3D skybox.
    under_sky: Vec<u32>,
    skybox_area: Option<usize>,
    views: Vec<(String, Camera)>,
    /// What moves its water.
    pub logic: Logic,
    /// What the picture lacks.
    pub lacks: Lacks,
}

/// A body of water that is no part of the tree, and so may move.
struct Loose {
    body: usize,
    solid: usize,
    lift: Option<usize>,
    /// As it was built.
    water: Water,
}

impl MapStage {
    /// Lighting by its own lights takes about a second.
    pub fn new(map: &Map, compiled: &Compiled, content: &Content, lighting: Lighting) -> Self {
        let (world, looks, lights) = (World::new(map, compiled), Looks::new(map, content), Lights::of(map));
        let faces = faces::gather(world, content, &looks);
        let kind = |face: &Face| looks[face.look].kind;
        let stops_light = |face: &Face| {
            matches!((face.owner, kind(face)), (Owner::World(_), Kind::Solid | Kind::Wall | Kind::Sky))
        };
        let (rays, is_lit) =
            (Rays::new(&faces, stops_light), lighting == Lighting::Own && !lights.is_empty());
        let atlas =
            if is_lit { light::bake(&faces, &looks, &lights, &rays) } else { light::even(&faces, &looks) };
        let (pools, painted) = (water::pools(world, content), sky::painted(map, content, &atlas));
        let of_sky = faces.iter().filter(|face| kind(face) == Kind::Sky && !face.is_in_skybox);
        let under_sky =
            Vec::from_iter(of_sky.flat_map(|face| &face.pieces).flat_map(|it| it.clusters.clone()));
        let count = |class| map.of_class(class).count();
        let mut stage = Self {
            scene: Scene::default(),
            cells: Vec::new(),
            loose: Vec::new(),
            submerged: HashMap::new(),
            skybox_area: world.skybox_area,
            views: views::all(world, &pools, &rays),
            logic: Logic::new(map, compiled.water_lod.map(|lod| [lod.start, lod.end])),
            lacks: Lacks {
                textures: looks.iter().filter(|look| look.is_plain).count(),
                models: map.entities.iter().filter_map(Entity::model).count(),
                decals: count("infodecal") + count("info_overlay"),
                lights: lights.is_empty(),
                sky: painted.is_none() && !under_sky.is_empty(),
            },
            under_sky,
        };
        let sun = lights.daylight.filter(|_| is_lit).map(|daylight| daylight.sun).unwrap_or_default();
        stage.scene.prelit = Some(Prelit { sun, fog: sky::fog(map), ..Prelit::default() });
        stage.scene.sky = sky::natural(&lights);
        let mut standing = stage.stand(world, &Workshop::new(&faces, &looks, Some(&atlas)));
        standing.extend(painted.map(|model| stage.instance(&model, Zone::Anywhere, false)));
        stage.scene.add_group(standing);
        stage.flood(world, content, pools);
        stage
    }

    /// What is drawn.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Cameras with their names. The first shows the most, and there is always one.
    pub fn views(&self) -> &[(String, Camera)] {
        &self.views
    }

    /// Brings it to a time, and to an eye in metres from which the clusters `seen` may be. With `None`, all may.
    pub fn update(
        &mut self,
        (map, compiled): (&Map, &Compiled),
        time: f64,
        eye: DVec3,
        seen: Option<&ClusterSet>,
    ) {
        self.logic.run_to(time);
        self.scene.time = time;
        self.scene.cheap_water_distances =
            self.logic.cheap_distances.map(|all| all.map(|it| it * METRES_PER_UNIT));
        let eye = eye / METRES_PER_UNIT;
        let dipped = [eye, eye - DVec3::Z * DIP];
        let mut submerged_in =
            dipped.iter().find_map(|at| self.submerged.get(&compiled.leaf_at(*at)).copied());
        for Loose { body, solid, lift, water } in &self.loose {
            let offset = lift.map_or(DVec3::ZERO, |lift| self.logic.lifts[lift].offset(time));
            move_to(&mut self.scene.waters[*body], water, offset * METRES_PER_UNIT);
            if dipped.iter().any(|at| map.solids[*solid].contains(at - offset, 0.0)) {
                submerged_in = submerged_in.or(Some(*body));
            }
        }
        let leaf = &compiled.leaves[compiled.leaf_at(eye)];
        let sees = |clusters: &Vec<u32>| seen.is_none_or(|seen| clusters.iter().any(|it| seen.contains(*it)));
        let is_inside =
            leaf.cluster.is_some() && compiled.bounds.contains(eye) && leaf.area != self.skybox_area;
        if let Some(prelit) = &mut self.scene.prelit {
            prelit.cells = self.cells.iter().map(sees).collect();
            prelit.shows_backdrop = is_inside && sees(&self.under_sky);
            prelit.submerged_in = submerged_in;
            if let Some(room) = prelit.cells.first_mut() {
                *room = !is_inside;
            }
        }
    }

    /// The instances of all that stands still. Cell 0 is the skybox's own room.
    fn stand(&mut self, world: World, workshop: &Workshop) -> Vec<Instance> {
        let (backdrop, size) =
            (Backdrop::of(world), world.compiled.graph.clusters.div_ceil(MOST_CELLS).max(1));
        let mut meshes = BTreeMap::<_, Meshes>::new();
        self.cells = vec![Vec::new(); 1 + world.compiled.graph.clusters.div_ceil(size)];
        for (index, piece) in workshop.pieces() {
            let (face, Some(first)) = (&workshop.faces[index], piece.clusters.first()) else { continue };
            let is_prop = !matches!(face.owner, Owner::World(_));
            let cell = if face.is_in_skybox { 0 } else { 1 + *first as usize / size };
            self.cells[cell].extend(&piece.clusters);
            workshop.add(index, piece, meshes.entry((Zone::Cell(cell as u32), is_prop)).or_default());
            if let Some(backdrop) = backdrop.as_ref().filter(|_| face.is_in_skybox) {
                workshop.add_enlarged(
                    index,
                    piece,
                    backdrop,
                    meshes.entry((Zone::Backdrop, false)).or_default(),
                );
            }
        }
        for clusters in self.cells.iter_mut().chain([&mut self.under_sky]) {
            clusters.sort_unstable();
            clusters.dedup();
        }
        let mut standing = vec![self.instance(&workshop.shade(world), Zone::Shade, false)];
        for ((zone, is_prop), meshes) in meshes {
            let instance = self.instance(&workshop.model("map", meshes), zone, is_prop);
            // Cubemaps see every cell but nothing that moves, and this room would hang in their sky.
            if zone == Zone::Cell(0) { self.scene.movers.push(instance) } else { standing.push(instance) }
        }
        standing
    }

    fn instance(&mut self, model: &Arc<Model>, zone: Zone, is_prop: bool) -> Instance {
        Instance { zone, is_prop, ..Instance::new(self.scene.add_model(model), DVec3::ZERO, Quat::IDENTITY) }
    }

    fn flood(&mut self, world: World, content: &Content, mut pools: Vec<Pool>) {
        let (backdrop, mut materials) = (Backdrop::of(world), HashMap::new());
        // So that of two surfaces over one leaf, the higher has it.
        pools.sort_by(|a, b| a.level.total_cmp(&b.level));
        for pool in pools {
            let (vmt, is_cheap) = (content.material(&pool.name), pool.is_in_skybox || pool.leaves.is_empty());
            let made =
                || water::material(&vmt, content).map(|it| if is_cheap { water::cheapened(it) } else { it });
            let material =
                materials.entry((pool.name.clone(), is_cheap)).or_insert_with(|| made().map(Arc::new));
            let Some(material) = material else { continue };
            let backdrop = backdrop.as_ref().filter(|_| pool.is_in_skybox);
            let seeming = |at: &DVec3| backdrop.map_or(*at, |it| it.enlarged(*at)) * METRES_PER_UNIT;
            let owner = world.map.solids[pool.solid].entity;
            let lift =
                owner.and_then(|owner| self.logic.lifts.binary_search_by_key(&owner, |it| it.entity).ok());
            let zone = match lift {
                _ if pool.is_in_skybox => Zone::Cell(0),
                Some(_) => Zone::Anywhere,
                None => Zone::Cell(self.cells.len() as u32),
            };
            let water = Water {
                cubemaps: Some(pool.cubemaps.iter().map(seeming).collect()),
                zone,
                mirrors_backdrop: vmt.flag("$reflect3dskybox"),
                ..pool.drawn(material, |at| at, |points| vec![points.to_vec()])
            };
            if let Some(backdrop) = backdrop {
                let Water { sheet, level, .. } =
                    pool.drawn(material, |at| backdrop.enlarged(at), |it| backdrop.outside_the_map(it));
                self.scene.waters.push(Water {
                    sheet,
                    level,
                    wet_to: level,
                    zone: Zone::Backdrop,
                    ..water.clone()
                });
            }
            let body = self.scene.waters.len();
            self.submerged.extend(pool.leaves.iter().map(|leaf| (*leaf, body)));
            if pool.leaves.is_empty() {
                self.loose.push(Loose { body, solid: pool.solid, lift, water: water.clone() });
            }
            self.cells.push(pool.clusters);
            self.scene.waters.push(water);
        }
    }
}

/// Puts a body at an offset in metres from where it was `built`.
fn move_to(body: &mut Water, built: &Water, offset: DVec3) {
    (body.level, body.wet_to) = (built.level + offset.z, built.level + offset.z);
    if body.sheet.origin != built.sheet.origin + offset.truncate() {
        body.sheet = Arc::new(built.sheet.placed(DVec2::X, offset.truncate()));
    }
}
