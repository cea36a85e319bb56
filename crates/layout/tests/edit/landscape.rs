//! Brushes, water and scenery.

use glam::{DVec2, DVec3};
use tidewater_land::{Dab, HeightField, Hollow, Shaping, noise::Random};
use tidewater_layout::{
    Layout, Place, WaterPreset,
    edit::{
        Document, ground as brush,
        scenery::{Line, Scatter, butted, stood},
        water::Flood,
    },
};

use super::{LINE, ground, open};

fn shaped(height: impl Fn(DVec2) -> f64 + Sync) -> Document {
    let layout = Layout::new(HeightField::from_fn(512.0, 4.0, height));
    let track = layout.lay().unwrap();
    Document::new(layout, track)
}

fn dab(document: &mut Document, dose: f64, shaping: Shaping) {
    let edit = brush::shape(document.layout(), Dab { at: DVec2::ZERO, radius: 80.0, dose }, shaping);
    document.perform("dab", edit).unwrap();
}

#[test]
fn each_brush_does_what_its_name_says_and_nothing_beyond_its_ring() {
    let ramp = Shaping::Slope([DVec3::new(-50.0, 0.0, 0.0), DVec3::new(50.0, 0.0, 10.0)]);
    // Heights at 0, 40 and 84 m east, on ground that was 2 m high. The bell is 9/16 at half its radius.
    for (shaping, expected) in [
        (Shaping::Raise, [26.0, 15.5, 2.0]),
        (Shaping::Lower, [-22.0, -11.5, 2.0]),
        (Shaping::Flatten(7.0), [7.0, 7.0, 2.0]),
        (ramp, [5.0, 9.0, 2.0]),
    ] {
        let mut document = shaped(|_| 2.0);
        dab(&mut document, 1.0, shaping);
        let found = [0.0, 40.0, 84.0].map(|east| document.layout().terrain.height(DVec2::X * east));
        assert!(DVec3::from(found).abs_diff_eq(expected.into(), 0.011), "{shaping:?} gives {found:?}");
    }
}

#[test]
fn smoothing_takes_out_what_roughening_puts_in() {
    let mut document = shaped(|_| 0.0);
    let roughness = |document: &Document| {
        let height = |step: i32| document.layout().terrain.height(DVec2::X * f64::from(4 * step));
        (-8..8).map(|step| (height(step - 1) - 2.0 * height(step) + height(step + 1)).abs()).sum::<f64>()
    };
    dab(&mut document, 0.5, Shaping::Roughen);
    let rough = roughness(&document);
    (0..4).for_each(|_| dab(&mut document, 0.5, Shaping::Smooth));
    assert!(rough > 1.0 && roughness(&document) < 0.25 * rough, "{rough} became {}", roughness(&document));
}

#[test]
fn a_house_with_a_height_of_its_own_rises_with_the_ground() {
    let mut document = open(
        "format = 1\nobject = [{ model = 'cottage', at = [0, 0, 0.3] }, { model = 'jetty', at = [8, 0, 1] }]",
    );
    dab(&mut document, 0.25, Shaping::Raise);
    let heights = Vec::from_iter(document.layout().objects.iter().map(|object| object.at.height.unwrap()));
    assert!((heights[0] - 6.3).abs() < 0.02 && heights[1] == 1.0, "{heights:?}");
}

#[test]
fn paint_covers_other_paint_and_leaves_no_tile_when_wiped_off() {
    let mut document = open("format = 1");
    for (cover, radius) in [(Some(1), 20.0), (Some(3), 20.0), (None, 60.0)] {
        let edit = brush::paint(document.layout(), Dab { at: DVec2::ZERO, radius, dose: 2.0 }, cover);
        document.perform("paint", edit).unwrap();
        let expected = cover.map(|cover| std::array::from_fn(|index| f32::from(index == cover)));
        assert_eq!(document.layout().paint.shares(DVec2::splat(3.0)), expected);
    }
    assert_eq!(document.layout().paint.tiles().len(), 0);
}

#[test]
fn a_conical_crater_fills_to_its_rim_and_has_a_round_shore() {
    // It is 10 m deep and 100 m in radius, on a hill that falls away outside.
    let document = shaped(|at| 10.0 - (at.length() / 10.0 - 10.0).abs());
    let hollow = Hollow::flood(&ground(&document), DVec2::ZERO, 0.0);
    assert!(hollow.floor < 0.3 && (9.6..=10.0).contains(&hollow.brim), "{} to {}", hollow.floor, hollow.brim);
    assert!(hollow.outline(5.0).unwrap().iter().all(|at| (49.0..56.0).contains(&at.length())));

    let flood = Flood::new(document.layout(), &ground(&document), DVec2::X * 30.0, WaterPreset::Lake, 20.0);
    assert!(flood.water.depth.is_none() && flood.water.level > 3.0);
    assert!((9.0..10.0).contains(&flood.at(document.layout(), 50.0).1), "it is held under the rim");
}

#[test]
fn a_click_on_flat_ground_digs_a_pond() {
    let mut document = open("format = 1");
    let flood = Flood::new(document.layout(), &ground(&document), DVec2::ZERO, WaterPreset::Lake, 20.0);
    let (edit, level) = flood.at(document.layout(), flood.water.level);
    document.perform("flood", edit).unwrap();
    assert!(level <= 0.0 && ground(&document).height(DVec2::ZERO) < level - 0.5);
}

#[test]
fn scattered_trees_keep_apart_and_off_the_line() {
    let (mut document, mut random) = (open(LINE), Random::new(3));
    for _ in 0..3 {
        let brush = Scatter { models: &["oak"], radius: 40.0, apart: 7.0 };
        let edit = brush.sow(document.layout(), &ground(&document), DVec2::ZERO, 100, &mut random);
        document.perform("scatter", edit).unwrap();
    }
    let trees = &document.layout().groups[0].places;
    assert!(trees.len() > 30);
    for (index, tree) in trees.iter().enumerate() {
        assert!(tree.at.length() <= 40.01 && tree.at.y.abs() > 5.0, "{tree:?}");
        assert!(trees[..index].iter().all(|other| other.at.distance(tree.at) >= 7.0));
    }
}

#[test]
fn a_fence_turns_its_corner_in_whole_lengths() {
    let mut document = open("format = 1");
    let corners = [[0.0, 0.0], [18.0, 0.0], [18.0, 12.0]].map(DVec2::from);
    document
        .perform("fence", Line::Lengths("fence", 6.0).lay(document.layout(), document.track(), &corners))
        .unwrap();
    let lengths = document.layout().groups[0].places.iter().map(|it| [it.at.x, it.at.y, it.heading]);
    assert_eq!(
        Vec::from_iter(lengths),
        [[3.0, 0.0, 90.0], [9.0, 0.0, 90.0], [15.0, 0.0, 90.0], [18.0, 3.0, 0.0], [18.0, 9.0, 0.0]]
    );
}

#[test]
fn a_wall_leaves_a_gap_for_the_line() {
    let mut document = open(LINE);
    let ends = [[0.0, -30.0], [0.0, 30.0]].map(DVec2::from);
    document
        .perform("wall", Line::Lengths("garden-wall", 6.0).lay(document.layout(), document.track(), &ends))
        .unwrap();
    let norths = Vec::from_iter(document.layout().groups[0].places.iter().map(|it| it.at.y));
    assert_eq!(norths, [-27.0, -21.0, -15.0, -9.0, 9.0, 15.0, 21.0, 27.0]);
}

#[test]
fn ramps_butt_against_a_platform_and_fall_away_from_it() {
    let document =
        open(&format!("{LINE}object = [{{ model = 'platform', at = [0, -3.5, 0.7], heading = 90 }}]"));
    let ramps = [15.0, -11.0].map(|east| {
        let place = Place { at: DVec2::new(east, -5.0), heading: 0.0, scale: 1.0 };
        let ramp = butted(document.layout(), stood(document.track(), "platform-ramp", place, None, true));
        (ramp.at.plan.to_array(), ramp.at.height, ramp.heading)
    });
    assert_eq!(ramps, [([13.0, -3.5], Some(0.7), 90.0), ([-13.0, -3.5], Some(0.7), 270.0)]);
}
