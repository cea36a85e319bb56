//! Graphs whose answers can be worked out on paper.

use super::*;

/// A doorway from one cluster to another in the wall at `x`, from `y` to `y + width`.
fn doorway(clusters: [u32; 2], x: f64, (y, width): (f64, f64)) -> Portal {
    let corners = [(y, 0.0), (y + width, 0.0), (y + width, 128.0), (y, 128.0)];
    Portal { clusters, points: corners.map(|(y, z)| DVec3::new(x, y, z)).into() }
}

/// Rooms of 256 units along x, with a doorway in each wall between.
pub fn row_of_rooms(doorways: &[(f64, f64)]) -> Portals {
    let portals =
        (0..).zip(doorways).map(|(room, &gap)| doorway([room, room + 1], 256.0 * f64::from(room), gap));
    Portals { clusters: doorways.len() + 1, portals: portals.collect() }
}

fn rows(portals: &Portals) -> Vec<Vec<u32>> {
    pvs(portals).rows.iter().map(|row| row.iter().collect()).collect()
}

#[test]
fn a_doorway_out_of_line_hides_the_room_behind_it() {
    // Lines through the first two doorways reach y = 128 at the third wall, and no further.
    let with_third_at = |y| rows(&row_of_rooms(&[(0.0, 64.0), (0.0, 64.0), (y, 64.0)])).swap_remove(0);
    assert_eq!(with_third_at(127.5), [0, 1, 2, 3]);
    assert_eq!(with_third_at(128.0), [0, 1, 2]);
    assert_eq!(with_third_at(200.0), [0, 1, 2]);
    assert_eq!(with_third_at(-127.5), [0, 1, 2, 3]);
    assert_eq!(with_third_at(-128.5), [0, 1, 2]);
}

#[test]
fn a_slit_of_a_tenth_of_a_unit_is_seen_through() {
    let portals = row_of_rooms(&[(0.0, 64.0), (0.0, 64.0), (30.0, 0.1), (0.0, 64.0), (0.0, 64.0)]);
    assert_eq!(pvs(&portals).visible_pairs(), 36);
}

#[test]
fn two_doorways_in_one_wall_do_not_see_each_other() {
    let portals = vec![doorway([1, 0], 0.0, (0.0, 64.0)), doorway([2, 0], 0.0, (128.0, 64.0))];
    assert_eq!(rows(&Portals { clusters: 3, portals }), [vec![0, 1, 2], vec![0, 1], vec![0, 2]]);
}

#[test]
fn a_radius_hides_what_is_further() {
    let portals = row_of_rooms(&[(0.0, 64.0); 8]);
    let row = |radius| {
        let vis = Vis::new(&portals, Options { radius: Some(radius) });
        let pvs = vis.all(&Progress::new()).unwrap();
        assert_eq!(vis.sees(8, 0, &Progress::new()), Ok(pvs.rows[0].contains(8)));
        pvs.rows[0].len()
    };
    // The first room ends at x = 0, and room n begins at 256 (n - 1).
    assert_eq!([1.0, 511.0, 513.0, 9000.0, 0.0, -1.0, f64::NAN].map(row), [2, 3, 4, 9, 9, 9, 9]);
}

#[test]
fn a_very_long_chain_needs_no_deep_stack() {
    let mut doorways = vec![(0.0, 64.0); 20_000];
    // Too narrow for a sight line to prove, so the search must go all the way.
    doorways[0] = (30.0, 0.1);
    let mut portals = row_of_rooms(&doorways);
    portals.portals.iter_mut().flat_map(|portal| &mut portal.points).for_each(|point| point.x /= 256.0);
    portals.portals[19_999] = doorway([19_999, 20_000], 19_999.0, (500.0, 64.0));
    let (vis, progress) = (vis(&portals), Progress::new());
    assert_eq!(vis.sees(1, 19_999, &progress), Ok(true));
    assert_eq!(vis.sees(0, 20_000, &progress), Ok(false));
}

#[test]
fn graphs_with_nothing_in_them_or_nonsense_have_answers() {
    assert_eq!(pvs(&Portals::default()).average_visible(), 0.0);
    let mut portals = row_of_rooms(&[(0.0, 64.0), (0.0, 0.0)]);
    portals.clusters = 4;
    portals.portals.extend([
        doorway([3, 3], 0.0, (0.0, 64.0)),
        doorway([3, 9], 0.0, (0.0, 64.0)),
        doorway([3, 0], f64::NAN, (0.0, 64.0)),
        Portal { clusters: [3, 1], points: Vec::new() },
    ]);
    assert_eq!(rows(&portals), [vec![0, 1], vec![0, 1, 2], vec![1, 2], vec![3]]);
    let (vis, progress) = (vis(&portals), Progress::new());
    assert!(vis.rough(4).is_empty() && vis.row(u32::MAX, &progress).unwrap().is_empty());
    assert_eq!([vis.sees(0, 70, &progress), vis.sees(70, 0, &progress)], [Ok(false); 2]);
}

#[test]
fn portals_on_top_of_one_another_are_given_up_on_and_nothing_is_wrongly_hidden() {
    let mut portals = Town::new(1, 3, 25).portals;
    let expected = pvs(&portals);
    portals.portals = portals.portals.iter().flat_map(|portal| vec![portal.clone(); 12]).collect();
    let vis = vis(&portals);
    let found = vis.all(&Progress::new()).unwrap();
    assert!(vis.given_up() > 0);
    assert!((only_in(&expected, &found) as f64) < 0.005 * expected.visible_pairs() as f64);
    lines::check("stacked", &portals, &found, 5000);
}
