//! The compile, stage by stage.
//!
//! It makes the choices that VBSP makes, down to the order in which it meets equally good planes, because what a
//! mapper needs to know is which leaves the game will have. A better tree would give other answers.

mod areas;
mod blocks;
mod brushes;
mod build;
mod carve;
mod clusters;
mod leak;
mod piece;
mod planes;
mod portals;
mod splitter;
mod water;
mod work;

use tidewater_game::Content;
use tidewater_input::{Finding, Remark};
use tidewater_vis::{Cancelled, Portals, Progress};

use crate::{Bounds, Child, Compiled, Leaf, Leak, Map, Role, remarks::Remarks};
use blocks::Blocks;
use brushes::Brushes;
use build::Tree;
use planes::Planes;
use portals::Space;
use water::Waters;
pub use work::{MOST_PIECES, MOST_STEPS};
use work::{Stop, Work};

/// Compiles a map, whatever is in it.
pub fn compile(map: &Map, content: &Content) -> Compiled {
    compile_unless_cancelled(map, content, &Progress::new()).expect("nobody can cancel it")
}

/// As [`compile`], but it stops soon after `progress` is cancelled.
pub fn compile_unless_cancelled(
    map: &Map,
    content: &Content,
    progress: &Progress,
) -> Result<Compiled, Cancelled> {
    let brushes = Brushes::new(map, content);
    match stages(&brushes, &Work::new(progress, map.solids.len())) {
        Ok(compiled) => Ok(compiled),
        Err(Stop::Limit) => Ok(over_the_limit(brushes)),
        Err(Stop::Cancelled) => Err(Cancelled),
    }
}

fn stages(brushes: &Brushes, work: &Work) -> Result<Compiled, Stop> {
    let (map, mut planes, mut remarks) = (brushes.map, Planes::default(), Remarks::default());
    let blocks = Blocks::new(brushes.world_bounds(), &brushes.structural(), brushes, &mut planes, work)?;
    let (mut space, leak) = world(&blocks, brushes, work)?;
    let areas = areas::flood(&mut space);
    let area_portals = areas::area_portals(map, &space, leak.is_none(), &mut remarks);
    let skyboxes = areas::skyboxes(map, &space, &mut remarks);
    // Through a leak, the skybox's area may be the whole map.
    let graph = clusters::number(map, &mut space, if leak.is_none() { &skyboxes } else { &[] }, work)?;
    let mut waters = Waters::default();
    waters.add(&mut space, None, brushes);
    for entity in 0..map.entities.len() {
        if let Some(mut model) = wet_model(entity, brushes, &mut planes, work)? {
            waters.add(&mut model, Some(entity), brushes);
        }
    }
    waters.finish();
    Ok(Compiled {
        brushes: brushes.all.clone(),
        root: space.root,
        nodes: space.nodes,
        leaves: space.leaves,
        portals: space.portals,
        bounds: blocks.bounds,
        graph,
        leak,
        areas,
        area_portals,
        skybox: skyboxes.first().copied(),
        water_volumes: waters.volumes,
        water_surfaces: waters.surfaces,
        water_lod: water::lod(brushes),
        remarks: remarks.into_list(),
        is_complete: true,
    })
}

/// A sealed world is built again, with a preference for the sides that the first tree showed to be visible.
fn world(blocks: &Blocks, brushes: &Brushes, work: &Work) -> Result<(Space, Option<Leak>), Stop> {
    let build = |traits: &[_]| {
        let mut space = Space::new(blocks.tree(&brushes.all, traits, work)?, blocks.bounds, work)?;
        let leak = leak::seal(brushes.map, &mut space);
        Ok((space, leak))
    };
    let (mut space, mut leak) = build(&brushes.traits)?;
    if leak.is_none() {
        (space, leak) = build(&brushes.traits_seen_in(&space))?;
    }
    space.find_sides(brushes);
    Ok((space, leak))
}

/// The tree of a brush entity, if it has water.
fn wet_model(
    entity: usize,
    brushes: &Brushes,
    planes: &mut Planes,
    work: &Work,
) -> Result<Option<Space>, Stop> {
    let solids = brushes.map.entities[entity].solids.iter().copied();
    let solids = solids.filter(|&solid| brushes.all[solid].role == Role::Entity);
    if !solids.clone().any(|solid| brushes.all[solid].contents.is_liquid()) {
        return Ok(None);
    }
    let pieces = Vec::from_iter(solids.rev().map(|solid| brushes.piece(solid, planes)));
    let bounds = pieces.iter().map(|piece| piece.bounds).fold(Bounds::EMPTY, Bounds::union).grown(16.0);
    let tree =
        Tree::grow(carve::carve(pieces, &brushes.all, work)?, bounds, &brushes.all, &brushes.traits, work)?;
    let mut space = Space::new(tree, bounds, work)?;
    space.link();
    space.find_sides(brushes);
    Ok(Some(space))
}

fn over_the_limit(brushes: Brushes) -> Compiled {
    let message = format!(
        "its brushes cut one another into more than {MOST_PIECES} pieces or take too many steps to \
         sort, which is the limit; it was not compiled, so nothing is known of leaks or water"
    );
    let finding = Finding::error("limit", message).with_fix("tie small and slanting brushes to func_detail");
    let bounds = brushes.world_bounds();
    Compiled {
        root: Child::Leaf(0),
        nodes: Vec::new(),
        leaves: vec![Leaf { cluster: Some(0), area: Some(0), bounds, ..Leaf::of_air() }],
        portals: Vec::new(),
        bounds,
        graph: Portals { clusters: 1, portals: Vec::new() },
        leak: None,
        areas: 1,
        area_portals: Vec::new(),
        skybox: None,
        water_volumes: Vec::new(),
        water_surfaces: Vec::new(),
        water_lod: water::lod(&brushes),
        remarks: vec![Remark { source: brushes.map.source.clone(), finding }],
        is_complete: false,
        brushes: brushes.all,
    }
}
