//! Wasp stripes: the black and yellow chevrons that warn people on the track.

use glam::Vec2;

use crate::{
    modelling::{Builder, Finish},
    stock::{decal::Skin, palette::YELLOW},
};

/// The height of one stripe, measured straight up.
const BAND: f32 = 0.17;
/// Stripes are cut into pieces this wide, so that dirt can vary along them.
const PIECE: f32 = 0.33;
const BLACK: Finish = Finish::new([38, 38, 37], 0.45);

/// Fills a convex anticlockwise outline with chevrons that point up its middle.
pub fn paint(b: &mut Builder, skin: Skin, shape: &[Vec2]) {
    for column in -4..4 {
        let left = column as f32 * PIECE;
        let strip = between(shape, Vec2::X, left, left + PIECE);
        let across = Vec2::new(if column < 0 { -0.9 } else { 0.9 }, 1.0);
        for band in 0..32 {
            let piece = between(&strip, across, band as f32 * BAND, (band + 1) as f32 * BAND);
            if piece.len() >= 3 {
                let corners: Vec<_> = piece.iter().map(|&point| skin.at(point, 0.0)).collect();
                b.finish(if band % 2 == 0 { YELLOW } else { BLACK }).polygon(&corners);
            }
        }
    }
}

/// The part of a convex outline whose dot product with `direction` lies between two values.
fn between(shape: &[Vec2], direction: Vec2, low: f32, high: f32) -> Vec<Vec2> {
    beyond(&beyond(shape, direction, low), -direction, -high)
}

fn beyond(shape: &[Vec2], direction: Vec2, least: f32) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
        let [here, there] = [from, to].map(|point| point.dot(direction) - least);
        if here >= 0.0 {
            kept.push(from);
        }
        if here * there < 0.0 {
            kept.push(from.lerp(to, here / (here - there)));
        }
    }
    kept
}
