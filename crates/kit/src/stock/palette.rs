//! Finishes that several vehicles share, and the dirt that settles on all of them.

use glam::{DVec2, Vec3};
use tidewater_land::noise::{gradient, smoothstep};

use crate::modelling::Finish;

/// Underframe black, some years after it was painted.
pub const IRON: Finish = Finish::new([52, 49, 47], 0.62);
pub const RUST: Finish = Finish::new([94, 66, 50], 0.9);
pub const GREASE: Finish = Finish::new([36, 34, 33], 0.38);
/// Steel kept bright by rubbing.
pub const STEEL: Finish = Finish::new([150, 147, 142], 0.38).metal();
/// Rods and handrails, wiped with an oily rag.
pub const OILED: Finish = Finish { metallic: 0.55, ..Finish::new([156, 149, 144], 0.4) };
pub const BRASS: Finish = Finish::new([196, 160, 104], 0.32).metal();
pub const RUBBER: Finish = Finish::new([36, 36, 37], 0.7);
pub const WHITE: Finish = Finish::new([214, 210, 196], 0.6);
pub const YELLOW: Finish = Finish::new([216, 168, 52], 0.45);
pub const RED: Finish = Finish::new([142, 50, 40], 0.5);
pub const GLASS: Finish = Finish::new([32, 38, 41], 0.06);
/// The dark behind a grille or down a chimney.
pub const VOID: Finish = Finish::new([30, 30, 30], 1.0);
pub const SOOT: Finish = Finish::new([42, 40, 39], 0.92);
/// Iron from the brake blocks mixed with dust from the ballast.
pub const BRAKE_DUST: Finish = Finish::new([102, 86, 70], 0.92);
/// What rain leaves on paint.
const FILM: Finish = Finish::new([78, 72, 63], 0.75);

/// Smooth noise from 0 to 1 over a vehicle, in blotches `size` metres along each axis.
pub fn blotches(at: Vec3, size: [f32; 3], seed: u32) -> f32 {
    let at = (at / Vec3::from(size)).as_dvec3();
    0.5 + 0.6 * gradient(DVec2::new(at.x + 0.83 * at.y, at.z + 0.37 * at.y), seed)
}

/// The finish after time in traffic: dust thrown up from the track, and a film that lies on ledges and runs
/// down the sides. `neglect` is 1 for a wagon that is never washed.
pub fn weathered(at: Vec3, normal: Vec3, finish: Finish, neglect: f32) -> Finish {
    let (patches, runs) = (blotches(at, [0.9, 0.9, 0.5], 11), blotches(at, [0.3, 0.3, 3.0], 12));
    let ledge = normal.z.max(0.0);
    let low = smoothstep(1.8 + 0.9 * runs, 0.7, at.z);
    finish
        .under(FILM, neglect * (0.05 + 0.42 * runs * patches + 0.2 * ledge))
        .under(BRAKE_DUST, low * (0.12 + 0.3 * patches + 0.3 * ledge) * (0.6 + 0.4 * neglect))
}
