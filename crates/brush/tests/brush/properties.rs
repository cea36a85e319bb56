//! What holds for any map, tried on seeded random ones.

use super::*;

const MIN: [f64; 3] = [-300.0, 700.0, 0.0];
const MAX: [f64; 3] = [300.0, 1300.0, 400.0];

/// Overlapping brushes of several kinds, half of them turned, across four blocks. With no entity, nothing is filled.
fn clutter(dice: &mut Dice, brushes: usize) -> Draft {
    let mut draft = Draft::new();
    draft.room(MIN, MAX, STONE);
    for index in 0..brushes {
        let corner = dice.point(MIN, MAX).round();
        let far = corner + dice.point([8.0; 3], [150.0; 3]).round();
        let material = [STONE, STONE, GLASS, WATER][dice.below(4)];
        let shape = if index % 3 == 0 {
            Shape::wedge(corner, far, material)
        } else {
            Shape::block(corner, far, material)
        };
        draft.add(if index % 2 == 0 { shape.turned(dice.point([0.0; 3], [90.0; 3])) } else { shape });
    }
    draft
}

/// What the brushes say is at a point, unless it is too near a side to tell.
fn contents_at(map: &Map, compiled: &Compiled, point: DVec3) -> Option<Contents> {
    let within = |margin| {
        let solids =
            map.solids.iter().zip(&compiled.brushes).filter(|(solid, _)| solid.contains(point, margin));
        let all = solids.fold(Contents::EMPTY, |all, (_, brush)| all | brush.contents);
        if all.is_solid() { Contents::SOLID } else { all }
    };
    Some(within(0.5)).filter(|&contents| contents == within(-0.5))
}

#[test]
fn leaves_hold_what_the_brushes_hold() {
    for (seed, brushes) in (0..12).map(|seed| (seed, 30)).chain([(12, 600)]) {
        let dice = &mut Dice(seed);
        let (map, compiled) = build(&clutter(dice, brushes));
        for point in (0..2000).map(|_| dice.point(MIN, MAX)) {
            let Some(expected) = contents_at(&map, &compiled, point) else { continue };
            let leaf = &compiled.leaves[compiled.leaf_at(point)];
            assert_eq!(leaf.contents, expected, "seed {seed} at {point}");
            assert_eq!(
                (leaf.cluster.is_none(), leaf.water.is_some()),
                (expected.is_solid(), expected.is_liquid())
            );
            assert!(leaf.bounds.grown(0.5).contains(point));
            assert!(
                compiled.leaves_in(&Bounds::around(&[point]).grown(1.0)).contains(&compiled.leaf_at(point))
            );
        }
    }
}

#[test]
fn portals_close_their_leaves_and_face_as_they_say() {
    for seed in 0..8 {
        let (_, compiled) = build(&clutter(&mut Dice(seed), 20));
        for (index, leaf) in compiled.leaves.iter().enumerate().filter(|(_, leaf)| leaf.cluster.is_some()) {
            let portals = leaf.portals.iter().map(|&portal| &compiled.portals[portal]);
            let outwards: DVec3 =
                portals.map(|it| it.plane_out_of(index).normal * polygon::area(&it.winding)).sum();
            assert!(outwards.length() < 0.5 * leaf.bounds.size().length(), "seed {seed}: {outwards}");
        }
        for portal in compiled.graph.portals.iter().filter(|portal| polygon::area(&portal.points) > 2000.0) {
            // Clockwise from the first cluster, so the anticlockwise normal points into the second.
            let (middle, step) =
                (polygon::centre(&portal.points), polygon::area_vector(&portal.points).normalize() * 0.01);
            assert_eq!(
                [middle - step, middle + step].map(|it| compiled.cluster_at(it)),
                portal.clusters.map(Some)
            );
        }
    }
}

#[test]
fn a_line_stops_where_it_first_enters_a_brush() {
    let dice = &mut Dice(1);
    let (map, compiled) = build(&clutter(dice, 40));
    let mut hits = 0;
    for _ in 0..500 {
        let (from, to) = (dice.point(MIN, MAX), dice.point(MIN, MAX));
        let hit = compiled.trace(from, to);
        let clear = hit.map_or(1.0, |hit| hit.fraction);
        let mut before = (0..20).map(|step| from.lerp(to, clear * f64::from(step) / 20.0));
        assert!(
            clear == 0.0 || before.all(|point| contents_at(&map, &compiled, point) != Some(Contents::SOLID))
        );
        if let Some(hit) = hit {
            let mut solids = map.solids.iter().zip(&compiled.brushes);
            assert!(
                solids.any(|(solid, brush)| brush.contents.is_solid() && solid.contains(hit.position, 0.5))
            );
            assert!(hit.normal.dot(to - from) <= 0.0);
            hits += 1;
        }
    }
    assert!((50..450).contains(&hits), "{hits}");
}

#[test]
fn the_pieces_of_a_side_make_it_up_and_face_their_leaves() {
    let (map, compiled) = build(&clutter(&mut Dice(2), 25));
    for side in map.solids.iter().flat_map(|solid| &solid.sides) {
        let pieces = compiled.split(&side.winding);
        let total: f64 = pieces.iter().map(|(_, piece)| polygon::area(piece)).sum();
        assert!((total / polygon::area(&side.winding) - 1.0).abs() < 1e-6);
        for (leaf, piece) in pieces.iter().filter(|(_, piece)| polygon::area(piece) > 500.0) {
            assert_eq!(compiled.leaf_at(polygon::centre(piece) + side.plane.normal * 0.02), *leaf);
        }
    }
}

#[test]
fn a_leak_runs_through_the_hole_and_a_plug_stops_it() {
    for seed in 0..40 {
        let dice = &mut Dice(seed);
        let (face, size) = (dice.below(6), 1.0 + dice.below(40) as f64);
        let mut walls = Vec::from(Shape::walls(MIN, MAX, STONE));
        let wall = walls.remove(face);
        let corner = dice.point(MIN, DVec3::from(MAX) - size).round();
        let mut hole = Bounds { min: corner, max: corner + size };
        (hole.min[face / 2], hole.max[face / 2]) = (wall.bounds().min[face / 2], wall.bounds().max[face / 2]);
        let mut draft = Draft::new();
        draft.add_all(walls.into_iter().chain(wall.with_hole(hole.min, hole.max)));
        draft.add(
            Shape::block([-50.0, 950.0, 150.0], [50.0, 1050.0, 250.0], STONE)
                .turned(dice.point([0.0; 3], [90.0; 3])),
        );
        draft.entity(Thing::at("light", [-200.0, 800.0, 50.0]));
        let (_, compiled) = build(&draft);
        let leak = compiled.leak.as_ref().unwrap();
        assert!(leak.path.iter().any(|&point| hole.grown(0.01).contains(point)), "seed {seed}");
        assert!(leak.path.windows(2).all(|leg| compiled.trace(leg[0], leg[1]).is_none()), "seed {seed}");
        assert!(!compiled.bounds.grown(-0.01).contains(leak.path[0]));
        assert_eq!(leak.path.last(), Some(&dvec3(-200.0, 800.0, 50.0)));
        assert!(size > 16.0 || hole.grown(0.01).contains(leak.narrowest.unwrap()), "seed {seed}");
        draft.add(Shape::block(hole.min, hole.max, STONE));
        assert_eq!(build(&draft).1.leak, None, "seed {seed}");
    }
}

#[test]
fn a_room_is_sealed_however_it_is_turned() {
    for seed in 0..60 {
        let dice = &mut Dice(seed);
        let (turn, middle) =
            (rotation(dice.point([0.0; 3], [360.0; 3])), dice.point([-15000.0; 3], [15000.0; 3]));
        let mut draft = Draft::new();
        draft.add_all(
            Shape::walls([-400.0; 3], [400.0; 3], STONE).map(|it| it.mapped(|point| turn * point + middle)),
        );
        draft.entity(Thing::at("light", middle));
        assert_eq!(build(&draft).1.leak, None, "seed {seed}");
    }
}

#[test]
fn a_town_is_sound_and_the_same_on_any_number_of_threads() {
    for (brushes, seed) in [(30, 1), (200, 2), (1000, 3)] {
        let town = draft::town(brushes, seed);
        let on = |threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| build(&town))
        };
        let ((map, compiled), (_, again)) = (on(1), on(3));
        assert_eq!((map.solids.len(), compiled.leak, compiled.areas), (brushes, None, 1));
        assert_eq!((map.remarks.len(), compiled.remarks.len(), compiled.water_volumes.len()), (0, 0, 1));
        assert_eq!(compiled.graph, again.graph);
    }
}
