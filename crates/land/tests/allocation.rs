//! The physics step asks for heights, and must not allocate.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use glam::{DVec2, DVec3};
use tidewater_land::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
#[expect(unsafe_code, reason = "only an allocator can count allocations")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_height_is_found_without_allocating() {
    let spoke =
        |step: i32| Formation { start: DVec3::Z, end: (DVec2::from_angle(step.into()) * 50.0).extend(2.0) };
    let area = Area::Outline(vec![DVec2::ZERO, DVec2::X * 40.0, DVec2::Y * 40.0]);
    let basins = vec![Basin::new(area, [-1.0; 2], 2.0)];
    let works = Works { formations: (0..500).map(spoke).collect(), basins, ..Works::default() };
    let ground = Ground::new(rolling(200.0, 1), works);
    let before = ALLOCATIONS.get();
    assert!((0..300).all(|east| ground.height(DVec2::new(east.into(), 3.0)).is_finite()));
    assert_eq!(ALLOCATIONS.get(), before);
}
