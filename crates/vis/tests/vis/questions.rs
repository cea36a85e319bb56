//! Laziness, order, threads, progress and cancelling.

use tidewater_vis::Cancelled;

use super::*;

/// Rows and pairs that are asked for with nothing known, and rows in a random order, match the whole.
pub fn check_rows_in_any_order(portals: &Portals, whole: &Pvs) {
    let (mut dice, progress, shared) = (Dice(3), Progress::new(), vis(portals));
    let mut order = Vec::from_iter(0..portals.clusters as u32);
    order.sort_by_cached_key(|_| dice.below(1 << 30));
    for &cluster in &order[..4] {
        assert_eq!(vis(portals).row(cluster, &progress), Ok(&whole.rows[cluster as usize]));
    }
    for pair in order.windows(2) {
        assert_eq!(
            shared.sees(pair[0], pair[1], &progress),
            Ok(whole.rows[pair[0] as usize].contains(pair[1]))
        );
    }
    for cluster in order {
        let row = shared.row(cluster, &progress).unwrap();
        assert_eq!(row, &whole.rows[cluster as usize], "{cluster}");
        assert!(row.contains(cluster) && row.iter().all(|other| shared.rough(cluster).contains(other)));
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let portals = Town::new(2, 4, 40).portals;
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| pvs(&portals))
    };
    let alone = on(1);
    assert!(on(2) == alone && on(7) == alone);
}

#[test]
fn a_row_costs_a_small_part_of_the_whole_and_nothing_the_second_time() {
    let portals = Town::new(2, 4, 40).portals;
    let (whole, rows, again) = (Progress::new(), Progress::new(), Progress::new());
    vis(&portals).all(&whole).unwrap();
    assert_eq!([whole.done(), whole.total()], [portals.clusters; 2]);
    for cluster in (0..10).map(|turn| turn * 29) {
        let vis = vis(&portals);
        assert_eq!(vis.known_row(cluster), None);
        assert_eq!(vis.row(cluster, &rows).ok(), vis.known_row(cluster));
        for other in 0..portals.clusters as u32 {
            vis.sees(cluster, other, &again).unwrap();
        }
    }
    assert_eq!([rows.done(), rows.total(), again.steps()], [10, 10, 0]);
    assert!(rows.steps() / 10 < whole.steps() / 10, "{} of {}", rows.steps() / 10, whole.steps());
}

#[test]
fn the_clusters_that_see_two_sets_are_those_in_both_sets_rows() {
    let portals = Town::new(4, 3, 60).portals;
    let (whole, mut dice, progress) = (pvs(&portals), Dice(5), Progress::new());
    let sees = |from: u32, set: &[u32]| set.iter().any(|&other| whole.rows[from as usize].contains(other));
    for _ in 0..12 {
        let [first, second] =
            [2, 3].map(|size| Vec::from_iter((0..size).map(|_| dice.below(portals.clusters) as u32)));
        let wanted = (0..portals.clusters as u32).filter(|&from| sees(from, &first) && sees(from, &second));
        assert!(vis(&portals).seeing_both(&first, &second, &progress).unwrap().iter().eq(wanted));
    }
    let zigzag = rooms::row_of_rooms(&[(0.0, 64.0), (400.0, 64.0)].repeat(3));
    let lowest = |first, second| vis(&zigzag).seeing_both(first, second, &progress).unwrap().iter().next();
    assert_eq!([lowest(&[0], &[4]), lowest(&[0], &[5, 6]), lowest(&[], &[0])], [Some(2), None, None]);
}

#[test]
fn cancelled_work_says_so_and_spoils_no_later_answer() {
    let portals = Town::new(1, 8, 200).portals;
    let (stopped, progress) = (vis(&portals), Progress::new());
    std::thread::scope(|scope| {
        let work = scope.spawn(|| stopped.all(&progress));
        while progress.steps() < 1000 && !work.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        assert_eq!(work.join().unwrap(), Err(Cancelled));
    });
    assert!(progress.done() < progress.total());
    assert_eq!(stopped.row(9, &progress), Err(Cancelled));
    assert_eq!(stopped.seeing_both(&[1], &[900], &progress), Err(Cancelled));
    assert_eq!(stopped.row(9, &Progress::new()), vis(&portals).row(9, &Progress::new()));
}
