//! Outlines round the things of a layout, and finding the one under the pointer.

use eframe::egui::{Color32, Rect};
use glam::{DQuat, DVec3};
use tidewater_layout::{
    Area, Object, Place,
    edit::{Item, Selection},
};
use tidewater_rail::PieceId;

use super::ghost;
use crate::window::{look::Overlay, pointer::Hand, project::Project};

/// Beyond this many items each is only a spot, and beyond the second only some are.
const MOST_CAGES: usize = 150;
const MOST_SPOTS: usize = 3_000;

/// Where a model stands: its origin, its rotation and its box.
type Stand = (DVec3, DQuat, [DVec3; 2]);

fn stand(project: &Project, model: &str, place: Place, height: Option<f64>) -> Stand {
    let bounds = project.stage.catalogue().bounds(model);
    let corners = bounds.map_or([DVec3::new(-1.0, -1.0, 0.0), DVec3::ONE], |(low, high)| {
        [low.as_dvec3().with_z(0.0), high.as_dvec3()]
    });
    let origin = place.at.extend(height.unwrap_or_else(|| project.stage.ground().height(place.at)));
    (
        origin,
        DQuat::from_rotation_z((90.0 - place.heading).to_radians()),
        corners.map(|corner| corner * place.scale),
    )
}

fn stand_of(project: &Project, object: &Object) -> Stand {
    let afloat = project.stage.waters().surface(object.at.plan).filter(|_| object.floats);
    stand(project, &object.model, object.place(), afloat.or(object.at.height))
}

pub fn object(overlay: &Overlay, project: &Project, object: &Object, colour: Color32) {
    let (origin, rotation, corners) = stand_of(project, object);
    overlay.cage(origin, rotation, corners, colour);
}

/// A point in space that stands for an item.
pub fn position(project: &Project, item: Item) -> DVec3 {
    let layout = project.layout();
    match item {
        Item::Track(index) => project.track().piece(PieceId(index)).start().position,
        Item::Object(index) => stand_of(project, &layout.objects[index]).0,
        Item::Light(index) => layout.lights[index].at,
        Item::Water(index) => item
            .points(layout, project.track())
            .first()
            .copied()
            .unwrap_or_default()
            .extend(layout.water[index].level),
        _ => {
            let at = item.points(layout, project.track())[0];
            at.extend(project.stage.ground().height(at))
        }
    }
}

pub fn outline(overlay: &Overlay, project: &Project, items: &[Item], colour: Color32) {
    let (layout, ground) = (project.layout(), project.stage.ground());
    let track = items.iter().filter_map(|item| {
        if let Item::Track(index) = item { Some(project.track().piece(PieceId(*index))) } else { None }
    });
    ghost::pieces(overlay, &track.take(MOST_SPOTS).collect::<Vec<_>>(), colour);
    for &item in items.iter().step_by(items.len().div_ceil(MOST_SPOTS).max(1)) {
        match item {
            Item::Track(_) => {}
            Item::Object(index) if items.len() <= MOST_CAGES => {
                object(overlay, project, &layout.objects[index], colour)
            }
            Item::Copy(group, copy) if items.len() <= MOST_CAGES => {
                let (origin, rotation, corners) =
                    stand(project, &layout.groups[group].model, layout.groups[group].places[copy], None);
                overlay.cage(origin, rotation, corners, colour);
            }
            Item::Object(_) | Item::Copy(..) | Item::Light(_) => {
                overlay.dot(position(project, item), 3.5, colour)
            }
            Item::Water(index) => {
                let shore =
                    layout.water[index].outline.iter().flat_map(|points| points.iter().chain(points.first()));
                overlay.line(shore.map(|at| at.extend(layout.water[index].level)), 1.5, colour);
            }
            Item::Street(_) | Item::Patch(_) => {
                let mut points = item.points(layout, project.track());
                if matches!(item, Item::Patch(index) if matches!(layout.patches[index].area, Area::Outline(_)))
                {
                    points.push(points[0]);
                }
                overlay.draped(ground, &points, 2.0, colour);
            }
        }
    }
}

/// The nearest thing under the pointer; or else the water, the road or the field that is there.
pub fn under(hand: &Hand) -> Option<Item> {
    let (ray, project) = (hand.ray()?, &*hand.project);
    let (layout, track) = (project.layout(), project.track());
    let surface = crate::window::pick::landscape(&project.stage, ray);
    let (limit, slack) = (surface.map_or(f64::MAX, |at| at.distance(ray.from) + 3.0), hand.reach(4.0, 0.1));
    // Most things can be ruled out in plan, without asking how high the ground is there.
    let (from, (way, run)) = (ray.from.truncate(), ray.direction.truncate().normalize_and_length());
    let is_near = |place: Place| {
        let along = (place.at - from).dot(way).clamp(0.0, limit * run);
        place.at.distance_squared(from + way * along) < (40.0 * place.scale).powi(2)
    };
    let hit = |item: Item, (origin, rotation, [low, high]): Stand| {
        let slack = slack(origin.distance(ray.from));
        Some((
            ray.enters(origin, rotation, [low - slack, high + slack]).filter(|reach| *reach < limit)?,
            item,
        ))
    };
    let objects = layout.objects.iter().enumerate().filter(|(_, object)| is_near(object.place()));
    let objects = objects.filter_map(|(index, object)| hit(Item::Object(index), stand_of(project, object)));
    let copies = layout.groups.iter().enumerate().flat_map(|(index, group)| {
        let near = group.places.iter().enumerate().filter(|(_, place)| is_near(**place));
        near.filter_map(move |(copy, place)| {
            let (origin, rotation, corners) = stand(project, &group.model, *place, None);
            // A crown does not fill the corners of its box.
            let share = if tidewater_kit::scenery::is_plant(&group.model) && group.model != "hedge" {
                0.6
            } else {
                1.0
            };
            hit(
                Item::Copy(index, copy),
                (origin, rotation, corners.map(|corner| corner * DVec3::new(share, share, 1.0))),
            )
        })
    });
    let lights = layout.lights.iter().enumerate().filter_map(|(index, light)| {
        hit(Item::Light(index), (light.at, DQuat::IDENTITY, [-DVec3::ONE, DVec3::ONE]))
    });
    let rails = ray
        .nearest(track, hand.reach(6.0, 1.8))
        .map(|along| (along.pose(track).position.distance(ray.from) - 6.0, Item::Track(along.piece.0)));
    let nearest = objects.chain(copies).chain(lights).chain(rails).min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, item)| item).or_else(|| {
        let at = surface?.truncate();
        let street = |street: &tidewater_layout::Street| {
            street.path.windows(2).any(|ends| {
                tidewater_land::from_segment(at, ends[0], ends[1]).length()
                    < street.width / 2.0 + street.pavement
            })
        };
        let is_in_pit = |deck: &tidewater_rail::Deck| deck.centre.truncate().distance(at) < deck.radius;
        if let Some((table, _)) = track.pieces().find(|(_, piece)| piece.deck().is_some_and(is_in_pit)) {
            return Some(Item::Track(table.0));
        }
        (project.stage.waters().body_at(at).filter(|body| *body < layout.water.len()).map(Item::Water))
            .or_else(|| layout.streets.iter().rposition(street).map(Item::Street))
            .or_else(|| {
                layout.patches.iter().rposition(|patch| patch.area.distance(at) < 0.0).map(Item::Patch)
            })
    })
}

/// What lies wholly within a rectangle of the picture, and any track that is partly in it.
pub fn within(overlay: &Overlay, project: &Project, rect: Rect) -> Selection {
    let (layout, track) = (project.layout(), project.track());
    let is_in = |item: &Item| {
        let (points, height) = (
            item.points(layout, track),
            matches!(item, Item::Track(_) | Item::Light(_)).then(|| position(project, *item).z),
        );
        let is_seen = |at: &glam::DVec2| {
            overlay
                .place(at.extend(height.unwrap_or_else(|| layout.terrain.height(*at))))
                .is_some_and(|at| rect.contains(at))
        };
        if matches!(item, Item::Track(_)) {
            points.iter().any(is_seen)
        } else {
            !points.is_empty() && points.iter().all(is_seen)
        }
    };
    Item::all(layout).filter(is_in).collect()
}
