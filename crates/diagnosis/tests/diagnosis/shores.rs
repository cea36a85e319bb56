use super::*;

/// Ground that rises towards the east from 8 to 136, and so comes out of the water at x = 160.
fn beach() -> Shape {
    Shape::block([0.0; 3], [512.0, 512.0, 8.0], "nature/sand").displaced(DVec3::Z, 3, |at| (at.x / 4.0, 0.0))
}

fn water_to(east: f64) -> Shape {
    Shape::water([0.0; 3], [east, 512.0, 48.0], EXPENSIVE)
}

#[test]
fn water_that_stops_before_the_terrain_rises_out_of_it() {
    let mut draft = room([beach()]);
    let id = draft.add(water_to(128.0));
    assert_eq!(alarms(&draft), "water-short-of-shore");
    let fault = fault(&draft, "water-short-of-shore");
    assert_is_about(&fault, "brush", id);
    assert_eq!((position(&fault).x, position(&fault).z), (128.0, 48.0));
    assert!(fault.finding().message.contains("512 units"));
    assert_eq!(alarms(&room([beach(), water_to(168.0)])), "");
}

#[test]
fn water_that_stops_before_a_wall() {
    assert_eq!(alarms(&room([water_to(504.0)])), "water-short-of-shore");
    let kerb = |material| Shape::block([256.0, 0.0, 0.0], [272.0, 512.0, 64.0], material);
    for east in [256.0, 264.0, 280.0] {
        assert_eq!(
            alarms(&with(room([water_to(east)]), Thing::of("func_detail", [kerb(BRICK)]))),
            "",
            "{east}"
        );
    }
    assert_eq!(alarms(&room([water_to(256.0), kerb("glass/glasswindow001a")])), "");
}

#[test]
fn a_sea_that_ends_before_the_sky_is_only_noted() {
    let mut shapes = walls();
    shapes[1] = shapes[1].clone().painted(DVec3::NEG_X, SKY);
    let note = fault(&bare(shapes.into_iter().chain([water_to(400.0)])), "water-short-of-shore");
    assert_eq!(note.finding().severity, Severity::Note);
}

fn with_nodraw(wall: usize, facing: DVec3, more: impl IntoIterator<Item = Shape>) -> Draft {
    let mut shapes = walls();
    shapes[wall] = shapes[wall].clone().painted(facing, NODRAW);
    bare(shapes.into_iter().chain([flood(EXPENSIVE)]).chain(more))
}

#[test]
fn a_nodraw_bed_that_no_terrain_covers() {
    let draft = with_nodraw(4, DVec3::Z, []);
    assert_eq!(alarms(&draft), "water-sealed-by-nodraw");
    let fault = fault(&draft, "water-sealed-by-nodraw");
    assert!(fault.finding().message.contains(&format!("{} square units", 512 * 512)), "{fault:?}");
    assert_eq!(position(&fault).z, 0.0);

    assert_eq!(alarms(&with_nodraw(4, DVec3::Z, [beach()])), "");
    let flat = |east| {
        Shape::block([0.0, 0.0, -8.0], [east, 512.0, 0.0], BRICK).displaced(DVec3::Z, 2, |_| (0.0, 0.0))
    };
    assert_eq!(alarms(&with_nodraw(4, DVec3::Z, [flat(512.0)])), "");
    assert!(
        position(&super::fault(&with_nodraw(4, DVec3::Z, [flat(384.0)]), "water-sealed-by-nodraw")).x > 384.0
    );
    let tiles = Thing::of("func_detail", [Shape::block([0.0; 3], [512.0, 512.0, 4.0], BRICK)]);
    assert_eq!(alarms(&with(with_nodraw(4, DVec3::Z, []), tiles)), "");
    assert_eq!(alarms(&with_nodraw(4, DVec3::NEG_Z, [])), "");
}

#[test]
fn a_nodraw_wall_counts_only_where_it_is_above_the_terrain() {
    assert_eq!(alarms(&with_nodraw(0, DVec3::X, [beach()])), "water-sealed-by-nodraw");
    assert_eq!(alarms(&with_nodraw(1, DVec3::NEG_X, [beach()])), "");
}

#[track_caller]
fn assert_gap(draft: &Draft, cause: &str, fix: &str) {
    assert_eq!(alarms(draft), "water-short-of-shore");
    let finding = fault(draft, "water-short-of-shore").remark.finding;
    assert!(finding.message.contains(cause) && finding.fix.as_ref().unwrap().contains(fix), "{finding:?}");
}

#[test]
fn water_with_air_beneath_it() {
    let from = |bottom| Shape::water([0.0, 0.0, bottom], [512.0, 512.0, 48.0], EXPENSIVE);
    assert_gap(&room([from(24.0)]), "above its bed", "down to the floor");
    assert_gap(&room([from(32.0), beach()]), "above its bed", "under the terrain");
    assert_eq!(alarms(&room([from(8.0), beach()])), "");
    let bed = Shape::block([0.0; 3], [512.0, 512.0, 24.0], BRICK);
    assert_eq!(alarms(&with(room([from(24.0)]), Thing::of("func_detail", [bed]))), "");
}

#[test]
fn a_wall_of_water_before_a_dry_tunnel() {
    let bank = Shape::block([256.0, 0.0, 0.0], [512.0, 512.0, 64.0], BRICK);
    let draft = |more: &[Shape]| {
        let bank = bank.with_hole([256.0, 128.0, 0.0], [480.0, 256.0, 40.0]);
        room(bank.into_iter().chain([water_to(256.0)]).chain(more.iter().cloned()))
    };
    assert_gap(&draft(&[]), &format!("dry space below its surface: about {}", 128 * 40), "fill that space");
    assert_eq!(alarms(&draft(&[Shape::water([256.0, 128.0, 0.0], [480.0, 256.0, 40.0], EXPENSIVE)])), "");
    let pane = |west| Shape::block([west, 128.0, 0.0], [west + 2.0, 256.0, 40.0], "glass/glasswindow001a");
    assert_eq!(alarms(&draft(&[pane(256.0)])), "");
    assert_eq!(alarms(&with(draft(&[]), Thing::of("func_detail", [pane(264.0)]))), "");
}

#[test]
fn a_tile_that_is_too_high_is_blamed_for_its_height() {
    let tiles = |material| {
        room(
            [(0.0, 48.0), (256.0, 56.0)]
                .map(|(x, z)| Shape::water([x, 0.0, 0.0], [x + 256.0, 512.0, z], material)),
        )
    };
    assert_eq!(alarms(&tiles(EXPENSIVE)), "water-heights-share-pvs");
    assert_gap(&tiles(CHEAP), "higher than the water beside it", "one height");
}

#[test]
fn a_prop_may_hide_a_bare_edge() {
    let basin = |class, at: [f64; 3]| {
        let water = Shape::water([64.0, 64.0, 0.0], [192.0, 192.0, 32.0], EXPENSIVE);
        with(room([water]), Thing::at(class, at).with("model", "models/fountain.mdl"))
    };
    let note = fault(&basin("prop_static", [128.0, 128.0, 1.0]), "water-short-of-shore");
    assert_eq!(note.finding().severity, Severity::Note);
    assert_eq!(alarms(&basin("prop_static", [480.0, 480.0, 1.0])), "water-short-of-shore");
    assert_eq!(alarms(&basin("prop_physics", [128.0, 128.0, 1.0])), "water-short-of-shore");
}
