//! Running for a long time.

use tidewater_layout::{builtin, stage::Stage};
use tidewater_scene::Camera;

use super::*;

#[test]
fn an_hour_of_running_leaks_no_memory() {
    // Only one thread's allocations are counted, so that thread is also the pool.
    let growths = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        let (layout, mut simulation) = tide::read(&builtin::source("junction").unwrap()).loaded.unwrap();
        let mut stage = Stage::new(&layout, &simulation).unwrap();
        let home = stage.views()[0].1;
        let mut run = |minutes: u32| {
            for _ in 0..6 * minutes {
                simulation.run(10.0);
                simulation.take_events().for_each(drop);
                let at = simulation.vehicles().next().unwrap().position();
                stage.update(&simulation, 1.0, &Camera { eye: at + 20.0, at, ..home });
            }
            // The long grass that is held depends on where the camera is.
            stage.update(&simulation, 1.0, &home);
        };
        [20, 60].map(|minutes| allocation_counter::measure(|| run(minutes)).bytes_current)
    });
    // Lists grow to their working size in the first spell. A byte for each step would come to 360,000.
    assert!(growths[1] < 100_000, "{growths:?}");
}
