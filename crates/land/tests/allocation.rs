//! The physics step asks for heights, and must not allocate.

use glam::{DVec2, DVec3};
use tidewater_land::*;

#[test]
fn a_height_is_found_without_allocating() {
    let spoke =
        |step: i32| Formation { start: DVec3::Z, end: (DVec2::from_angle(step.into()) * 50.0).extend(2.0) };
    let area = Area::Outline(vec![DVec2::ZERO, DVec2::X * 40.0, DVec2::Y * 40.0]);
    let basins = vec![Basin::new(area, [-1.0; 2], 2.0)];
    let works = Works { formations: (0..500).map(spoke).collect(), basins, ..Works::default() };
    let ground = Ground::new(rolling(200.0, 1), works);
    let ask = || assert!((0..300).all(|east| ground.height(DVec2::new(east.into(), 3.0)).is_finite()));
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
}
