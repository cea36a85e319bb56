//! The light of every face in one texture.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec2, Vec4};
use tidewater_material::{Encoding, LIGHT_MAP_RANGE, Texture, srgb_from_linear};

use super::chart::Chart;

/// Every device can hold it.
const WIDTH: u32 = 2048;

pub(crate) struct Atlas {
    pub texture: Arc<Texture>,
    /// For each face that has room, its chart and where that starts.
    places: Vec<Option<(Chart, UVec2)>>,
}

impl Atlas {
    /// Lays the charts in rows, the tallest first. Each has its light, and the share of the sun that may reach it.
    pub(super) fn new(charts: &[Option<(Chart, Vec<Vec4>)>]) -> Self {
        let mut order =
            Vec::from_iter(charts.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?))));
        order.sort_by_key(|(_, (chart, _))| std::cmp::Reverse(chart.size.y));
        let count: usize = order.iter().map(|(_, (chart, _))| chart.count()).sum();
        let width = (count.isqrt() as u32).next_power_of_two().clamp(256, WIDTH);
        let (mut places, mut texels) =
            (vec![None; charts.len()], vec![encoded(Vec4::ONE.with_w(0.0)); width as usize]);
        let mut next = UVec2::Y;
        for (face, (chart, light)) in order {
            if next.x + chart.size.x > width {
                next = UVec2::new(0, texels.len() as u32 / width);
            }
            if next.y + chart.size.y > WIDTH {
                continue;
            }
            texels.resize(texels.len().max(((next.y + chart.size.y) * width) as usize), [0; 4]);
            for (index, light) in light.iter().enumerate() {
                let place = next + chart.place_of(index);
                texels[(place.y * width + place.x) as usize] = encoded(*light);
            }
            places[face] = Some((*chart, next));
            next.x += chart.size.x;
        }
        let (width, height) = (width as usize, texels.len() / width as usize);
        let texture =
            Texture { width, height, encoding: Encoding::Colour, faces: 1, levels: vec![texels].into() };
        Self { texture: Arc::new(texture), places }
    }

    /// Where a point of a flat face is in the texture.
    pub fn place(&self, face: usize, flat: DVec3) -> Vec2 {
        self.places[face].map_or_else(
            || self.full(),
            |(chart, start)| {
                self.of_texel(start.as_vec2() + chart.share_at(flat) * (chart.size - 1).as_vec2())
            },
        )
    }

    /// A place whose light shows a texture as it is, with no sun.
    pub fn full(&self) -> Vec2 {
        self.of_texel(Vec2::ZERO)
    }

    fn of_texel(&self, texel: Vec2) -> Vec2 {
        (texel + 0.5) / Vec2::new(self.texture.width as f32, self.texture.height as f32)
    }
}

/// Light that is too bright keeps its colour.
fn encoded(light: Vec4) -> [u8; 4] {
    let colour = light.truncate() / light.truncate().max_element().max(LIGHT_MAP_RANGE);
    let [red, green, blue] = colour.to_array().map(srgb_from_linear);
    [red, green, blue, (light.w * 255.0).round() as u8]
}
