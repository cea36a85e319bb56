use std::sync::LazyLock;

use glam::Vec3;

use super::*;

static ITEMS: LazyLock<Vec<(&str, Item)>> =
    LazyLock::new(|| ids().map(|id| (id, item(id).expect("a listed id"))).collect());

const TREES: [&str; 6] = ["oak", "ash", "birch", "pine", "spruce", "willow"];

fn models() -> impl Iterator<Item = (&'static str, &'static Model)> {
    ITEMS.iter().flat_map(|(id, item)| item.variants.iter().map(move |model| (*id, &**model)))
}

/// The height of the highest corner drawn at a size on screen.
fn height(model: &Model, pixels_per_metre: f32) -> f32 {
    let drawn = model.parts.iter().filter(|part| part.pixels_per_metre.contains(&pixels_per_metre));
    drawn.flat_map(|part| &part.mesh.vertices).map(|at| at.position.z + at.facing.y).fold(f32::MIN, f32::max)
}

#[test]
fn an_unknown_id_gives_nothing() {
    assert!(item("triffid").is_none());
}

#[test]
fn every_mesh_is_sound() {
    assert!(ITEMS.iter().all(|(_, item)| !item.variants.is_empty()));
    for (_, model) in models() {
        for mesh in model.parts.iter().map(|part| &part.mesh) {
            assert!(mesh.triangles() > 0 && mesh.indices.len() % 3 == 0, "{}", model.name);
            assert!(
                mesh.indices.iter().all(|&index| (index as usize) < mesh.vertices.len()),
                "{}",
                model.name
            );
            for vertex in &mesh.vertices {
                let finite =
                    vertex.position.is_finite() && vertex.uv.is_finite() && vertex.facing.is_finite();
                assert!(finite && vertex.normal.is_normalized(), "{}: {vertex:?}", model.name);
            }
        }
    }
}

#[test]
fn triangles_keep_to_their_budgets() {
    for (id, model) in models() {
        let budgets = match id {
            "grass" => [24; 4],
            _ if TREES.contains(&id) || id == "hedge" => [3000, 400, 60, 8],
            "cow" | "sheep" | "car" | "lorry" => [26_000, 4000, 160, 160],
            "goods-shed" | "water-tower" | "footbridge" => [16_000, 10_000, 200, 200],
            "terrace" | "villa" | "shop" => [6000, 5000, 200, 200],
            _ => [4000, 4000, 160, 160],
        };
        let counts = [50.0, 8.0, 2.0, 1.0].map(|size| model.triangles(size));
        assert!(
            counts.iter().zip(budgets).all(|(count, budget)| *count <= budget),
            "{}: {counts:?}",
            model.name
        );
    }
}

#[test]
fn nothing_vanishes_as_it_comes_nearer() {
    for (_, model) in models() {
        let sizes = (0..80).map(|step| 0.1 * 1.1_f32.powi(step));
        let drawn: Vec<bool> = sizes.map(|size| model.triangles(size) > 0).collect();
        assert!(drawn.is_sorted() && drawn[79], "{}", model.name);
    }
}

#[test]
fn a_tree_is_one_draw_and_keeps_its_height_from_afar() {
    for (_, model) in models().filter(|(id, _)| TREES.contains(id)) {
        for size in [8.0, 2.0, 0.1] {
            assert_eq!(model.parts.iter().filter(|part| part.pixels_per_metre.contains(&size)).count(), 1);
            let ratio = height(model, size) / height(model, 50.0);
            assert!((0.88..1.15).contains(&ratio), "{} at {size}: {ratio}", model.name);
        }
    }
}

#[test]
fn heights_are_those_of_the_real_things() {
    for (id, model) in models() {
        let expected = match id {
            _ if TREES.contains(&id) => 10.0..22.0,
            "bush" | "hedge" | "reeds" | "narrowboat" => 1.8..3.6,
            "gorse" | "weeds" | "kelp" | "fence" => 0.9..1.6,
            "grass" => 0.2..0.5,
            "crag" => 1.0..4.0,
            "rock" | "cargo" | "weir" | "quay-steps" | "jetty" | "lock-gate" => 0.5..2.0,
            "cottage" | "barn" | "station" | "signal-box" | "crane" | "boat" | "telegraph-pole" => 6.0..10.0,
            "church" | "warehouse" | "watermill" => 12.0..20.0,
            "platform" | "platform-ramp" => 0.91..0.93,
            "quay-wall" | "lock-wall" | "dam" | "rowing-boat" | "buoy" => 0.4..0.75,
            "cow" | "car" => 0.9..1.8,
            "sheep" | "old-sleepers" | "oil-drums" | "milk-churns" | "bench" | "barrow" => 0.45..1.4,
            "litter" => 0.05..0.25,
            "lorry" => 2.1..2.5,
            "goods-shed" | "water-tower" | "footbridge" => 6.0..10.0,
            "terrace" | "villa" | "shop" => 9.0..12.0,
            "garden-wall" | "garden-fence" | "pillar-box" | "gravestones" => 0.8..1.6,
            "garden-shed" | "phone-box" => 2.2..2.6,
            "war-memorial" => 4.0..5.0,
            "lamp" => 3.0..4.0,
            "yard-lamp" | "harbour-light" | "semaphore-danger" | "semaphore-clear" => 7.0..9.0,
            _ if id.starts_with("colour-light") => 4.5..5.5,
            _ => panic!("no height is given for {id}"),
        };
        assert!(expected.contains(&height(model, 50.0)), "{}: {}", model.name, height(model, 50.0));
    }
}

#[test]
fn a_footprint_lies_within_its_models_and_is_near_the_size_of_their_feet() {
    for (id, item) in ITEMS.iter() {
        let soft = ["grass", "weeds", "bush", "gorse", "hedge", "fence", "reeds", "kelp", "buoy"]
            .contains(id)
            || ["sheep", "litter", "milk-churns", "bench", "barrow", "garden-fence", "gravestones"]
                .contains(id);
        assert_eq!(footprints(id).count() == 0, soft, "{id}");
        let boxes = footprints(id).map(|Footprint { centre, half_size, bottom, top }| {
            ((centre - half_size).extend(bottom), (centre + half_size).extend(top))
        });
        let Some((low, high)) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { continue };
        let parts = item.variants.iter().flat_map(|model| &model.parts);
        let near = parts.filter(|part| part.pixels_per_metre.contains(&50.0));
        let corners = Vec::from_iter(near.flat_map(|part| &part.mesh.vertices).map(|vertex| vertex.position));
        let bounds = |below: f32| {
            let low = corners.iter().filter(|at| at.z < below);
            low.fold((Vec3::MAX, Vec3::MIN), |(min, max), &at| (min.min(at), max.max(at)))
        };
        let (min, max) = bounds(f32::MAX);
        assert!(low.cmpge(min - 0.01).all(), "{id} begins at {min}");
        assert!(high.cmple(max + 0.01).all(), "{id} ends at {max}");
        // The lowest boughs of a spruce and of a willow sweep the ground, and a lorry overhangs its wheels.
        let (min, max) = bounds(match *id {
            "spruce" | "willow" => -0.3,
            "lorry" => 1.2,
            _ => 0.3,
        });
        let share = ((high - low) / (max - min)).truncate();
        assert!(low.z < high.z && share.min_element() > 0.4 && share.max_element() < 1.1, "{id}: {share}");
    }
    assert_eq!(footprints("triffid").count(), 0);
}

#[test]
fn a_train_clears_a_platform_and_a_quay_that_are_placed_as_documented() {
    for platform in ["platform", "platform-ramp"].into_iter().flat_map(footprints) {
        assert!(3.5 - (platform.centre.y + platform.half_size.y) > 2.8 / 2.0);
    }
    assert!(footprints("quay-wall").all(|wall| wall.top < 0.0));
}

#[test]
fn the_loading_gauge_is_clear_through_the_goods_shed_and_under_the_footbridge() {
    let (half_width, height) = (1.7, 4.3);
    for (id, track) in [("goods-shed", 0.0), ("footbridge", -2.5), ("footbridge", 2.5), ("water-tower", 4.0)]
    {
        for solid in footprints(id) {
            assert!(
                solid.bottom > height || (solid.centre.y - track).abs() - solid.half_size.y > half_width,
                "{id}"
            );
        }
        let parts = models().filter(|model| model.0 == id).flat_map(|model| &model.1.parts);
        for at in parts.flat_map(|part| &part.mesh.vertices).map(|vertex| vertex.position) {
            assert!(at.z > height || (at.y - track).abs() > half_width, "{id} at {at}");
        }
    }
}

#[test]
fn houses_in_a_row_end_where_their_neighbours_begin() {
    for (id, length) in [("terrace", 10.0), ("shop", 6.0)] {
        for (_, model) in models().filter(|model| model.0 == id) {
            let (low, high) = model.bounds();
            assert!(
                (low.x + length / 2.0).abs() < 0.01 && (high.x - length / 2.0).abs() < 0.01,
                "{id}: {low} {high}"
            );
        }
    }
}

#[test]
fn every_lamp_is_on_its_model() {
    for (id, item) in ITEMS.iter() {
        for (model, lamps) in item.variants.iter().zip(&item.lamps) {
            for lamp in lamps {
                let corners = model.parts.iter().flat_map(|part| &part.mesh.vertices);
                let gap =
                    corners.map(|at| at.position.distance(lamp.position.as_vec3())).fold(f32::MAX, f32::min);
                assert!(gap < 1.5 * lamp.size.max_element(), "a lamp of the {id} is {gap} m from it");
            }
        }
    }
}
