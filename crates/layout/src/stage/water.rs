//! The layout's water, as the scene has it.

use std::sync::Arc;

use glam::Vec2;
use tidewater_kit::terrain::WaterPreset;
use tidewater_scene::{Scene, Sheet};

use crate::Water;

pub(super) fn flood(waters: &[Water], scene: &mut Scene) {
    let body = |water: &Water| {
        let (sheet, preset) = match &water.outline {
            None => (Sheet::endless(|_| Vec2::ZERO), WaterPreset::Sea),
            Some(outline) => (Sheet::within(outline, |_| Vec2::ZERO), WaterPreset::Lake),
        };
        tidewater_scene::Water::new(sheet, Arc::new(preset.look().build(preset.name())), water.level)
    };
    scene.waters = waters.iter().map(body).collect();
}
