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
