//! What each brush is to the compiler, from its materials and its entity.

use std::{collections::HashMap, sync::Arc};

use glam::DVec3;
use tidewater_game::{CompileFlags, Content};

use super::{
    piece::{Face, Piece},
    planes::Planes,
    portals::Space,
};
use crate::{Bounds, Brush, Contents, Entity, Leaf, Map, Portal, Role, SideRef, Solid, polygon};

/// A side this near a portal lies on it. Planes that nearly agree leave no room for a leaf between them.
const NEAR: f64 = 1.0;

pub struct Brushes<'a> {
    pub map: &'a Map,
    pub all: Vec<Brush>,
    /// Of all sides, numbered through the map.
    pub traits: Vec<Trait>,
    /// The number of each solid's first side.
    firsts: Vec<usize>,
    materials: HashMap<&'a str, (CompileFlags, Option<Arc<str>>)>,
}

/// What the choice of splitters knows of a side.
#[derive(Clone, Copy)]
pub struct Trait {
    pub is_visible: bool,
    pub is_skip: bool,
    pub is_hint: bool,
    pub is_liquid: bool,
    pub is_translucent: bool,
}

impl<'a> Brushes<'a> {
    pub fn new(map: &'a Map, content: &Content) -> Self {
        let mut brushes =
            Self { map, all: Vec::new(), traits: Vec::new(), firsts: Vec::new(), materials: HashMap::new() };
        for solid in &map.solids {
            let flags = Vec::from_iter(solid.sides.iter().map(|side| {
                let known = brushes.materials.entry(&side.material).or_insert_with(|| {
                    let material = content.material(&side.material);
                    (material.compile(), material.water().and_then(|it| it.bottom_material).map(Arc::from))
                });
                known.0
            }));
            brushes.all.push(brush(map.owner(solid), solid, &flags));
            brushes.firsts.push(brushes.traits.len());
            brushes.traits.extend(flags.iter().map(|flags| Trait {
                is_visible: true,
                is_skip: flags.skip,
                is_hint: flags.hint,
                is_liquid: flags.is_liquid(),
                is_translucent: flags.translucent,
            }));
        }
        brushes
    }

    /// The solids that cut the world: its own, and then the areaportals.
    pub fn structural(&self) -> Vec<usize> {
        let with = |role| (0..self.all.len()).filter(move |&solid| self.all[solid].role == role);
        with(Role::Structural).chain(with(Role::AreaPortal)).collect()
    }

    /// Round the world's brushes, detail too, or round the origin if there are none.
    pub fn world_bounds(&self) -> Bounds {
        let is_world =
            |brush: &Brush| matches!(brush.role, Role::Structural | Role::Detail | Role::AreaPortal);
        let solids = self.map.solids.iter().zip(&self.all).filter(|(_, brush)| is_world(brush));
        solids.map(|(solid, _)| solid.bounds).reduce(Bounds::union).unwrap_or(Bounds::around(&[DVec3::ZERO]))
    }

    /// A whole brush. As in VBSP its first six faces are those of its box, whether or not it has such sides.
    pub fn piece(&self, solid: usize, planes: &mut Planes) -> Piece {
        let Solid { sides, bounds, .. } = &self.map.solids[solid];
        let mut faces =
            Vec::from_iter(sides.iter().zip(self.firsts[solid] as u32..).map(|(side, number)| Face {
                cut: planes.number(side.plane),
                winding: side.winding.clone(),
                side: Some(number),
            }));
        for (place, plane) in bounds.planes().into_iter().enumerate() {
            let at =
                faces.iter().position(|face| face.cut.plane.normal == plane.normal).unwrap_or_else(|| {
                    faces.push(Face { cut: planes.number(plane), winding: Vec::new(), side: None });
                    faces.len() - 1
                });
            faces.swap(place, at);
        }
        Piece::new(solid, faces)
    }

    /// The traits, with only hints and the sides that show on a portal of this space as visible.
    pub fn traits_seen_in(&self, space: &Space) -> Vec<Trait> {
        let mut traits = Vec::from_iter(self.traits.iter().map(|&it| Trait { is_visible: it.is_hint, ..it }));
        for portal in &space.portals {
            let [Some(front), Some(back)] = portal.leaves else { continue };
            let shown = space.leaves[front].contents.boundary_with(space.leaves[back].contents);
            let solids = [front, back].into_iter().flat_map(|leaf| &space.leaves[leaf].solids);
            let sides =
                solids.filter(|&&solid| self.all[solid].contents.has(shown)).flat_map(|&it| self.sides(it));
            if let Some((_, side)) = self.nearest(sides, portal) {
                traits[self.firsts[side.solid] + side.side].is_visible = true;
            }
        }
        traits
    }

    /// The side on a portal of a brush in one of its leaves: by preference, the one that shows there.
    pub fn side_on(&self, portal: &Portal, leaf: usize, leaves: &[Leaf]) -> Option<SideRef> {
        let beyond = portal.beyond(leaf).map_or(Contents::EMPTY, |beyond| leaves[beyond].contents);
        let (own, outwards) = (leaves[leaf].contents, portal.plane_out_of(leaf).normal);
        [own.without(beyond).boundary_with(Contents::EMPTY), own].into_iter().find_map(|wanted| {
            let solids = leaves[leaf].solids.iter().filter(|&&solid| self.all[solid].contents.has(wanted));
            let sides = solids
                .flat_map(|&it| self.sides(it))
                .filter(|&it| self.map[it].plane.normal.dot(outwards) > 0.9);
            self.nearest(sides, portal).filter(|(gap, _)| *gap < NEAR).map(|(_, side)| side)
        })
    }

    /// The first side of a solid that is water or slime.
    pub fn liquid_side(&self, solid: usize) -> Option<SideRef> {
        self.sides(solid).find(|side| self.traits[self.firsts[solid] + side.side].is_liquid)
    }

    pub fn underside(&self, side: SideRef) -> Option<Arc<str>> {
        self.materials.get(&*self.map[side].material)?.1.clone()
    }

    fn sides(&self, solid: usize) -> impl Iterator<Item = SideRef> {
        (0..self.map.solids[solid].sides.len()).map(move |side| SideRef { solid, side })
    }

    /// The first of the sides whose plane is nearest a portal, and the mean gap.
    fn nearest(&self, sides: impl Iterator<Item = SideRef>, portal: &Portal) -> Option<(f64, SideRef)> {
        let gap = |side: SideRef| {
            let plane = &self.map[side].plane;
            if plane.matches(&portal.plane) || plane.matches(&portal.plane.flipped()) {
                return 0.0;
            }
            let [low, high] = polygon::heights_over(&portal.winding, plane);
            (low.abs() + high.abs()) / 2.0
        };
        sides.map(|side| (gap(side), side)).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

pub fn is_area_portal(entity: &Entity) -> bool {
    entity.class.starts_with("func_areaportal")
}

/// A brush is what its first side is, but any side that can be seen through opens it.
fn brush(owner: &Entity, solid: &Solid, sides: &[CompileFlags]) -> Brush {
    let all = sides.iter().map(contents).fold(Contents::EMPTY, |all, side| all | side);
    let open = all & (Contents::SEE_THROUGH | Contents::LIQUID);
    let first = contents(&sides[0]);
    let contents = if open == Contents::EMPTY { first } else { first.without(Contents::SOLID) | open };
    let role = match owner.class.as_str() {
        _ if solid.is_displaced() => Role::Displacement,
        _ if sides[0].origin => Role::Marker,
        "func_viscluster" => Role::Marker,
        "func_detail" => Role::Detail,
        _ if is_area_portal(owner) => {
            return Brush { contents: Contents::AREA_PORTAL, role: Role::AreaPortal };
        }
        _ if solid.entity.is_some() => Role::Entity,
        _ if sides[0].detail => Role::Detail,
        _ => Role::Structural,
    };
    Brush { contents, role }
}

fn contents(side: &CompileFlags) -> Contents {
    let kinds = [
        (side.window, Contents::WINDOW),
        (side.grate, Contents::GRATE),
        (side.slime, Contents::SLIME),
        (side.water, Contents::WATER),
        (side.non_solid || side.block_los, Contents::NON_SOLID),
        (side.clip, Contents::CLIP),
    ];
    let all =
        kinds.into_iter().filter(|(is_so, _)| *is_so).map(|(_, kind)| kind).reduce(|all, kind| all | kind);
    if side.hint || side.skip { Contents::EMPTY } else { all.unwrap_or(Contents::SOLID) }
}
