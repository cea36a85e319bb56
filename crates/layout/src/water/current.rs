//! Which way water flows at each point.

use glam::DVec2;
use tidewater_land::from_segment;

use crate::{Area, Water, WaterPreset};

/// The speed of a river that is given none, in m/s.
const GENTLE: f64 = 0.4;

/// The current of one body.
pub enum Current {
    /// The same everywhere, in m/s to the east and north.
    Even(DVec2),
    /// At a speed along these lengths of a centre line.
    Along(Vec<[DVec2; 2]>, f64),
}

impl Current {
    /// The current that a body's keys describe.
    pub fn new(water: &Water) -> Self {
        let speed = water.current.or((water.preset() == WaterPreset::River).then_some(GENTLE));
        match (water.flow, &water.course, &water.outline, speed) {
            (Some(flow), ..) => Self::Even(flow),
            (_, Some(course), ..) => Self::Along(
                course.windows(2).map(|ends| [ends[0], ends[1]]).collect(),
                speed.unwrap_or(GENTLE),
            ),
            (.., Some(outline), Some(speed)) => Self::Even(long_axis(outline) * speed),
            _ => Self::Even(DVec2::ZERO),
        }
    }

    /// In m/s to the east and north. The nearest lengths of a centre line count for most, which rounds its bends.
    pub fn at(&self, at: DVec2) -> DVec2 {
        match self {
            Self::Even(flow) => *flow,
            Self::Along(lengths, speed) => {
                let pull = |&[from, to]: &[DVec2; 2]| {
                    (to - from).normalize_or_zero()
                        / (from_segment(at, from, to).length_squared() + 1.0).powi(3)
                };
                lengths.iter().map(pull).sum::<DVec2>().normalize_or_zero() * *speed
            }
        }
    }
}

/// The way that most of an outline runs, away from its first corner.
fn long_axis(outline: &[DVec2]) -> DVec2 {
    // Doubling each edge's angle makes opposite banks agree.
    let doubled = |[from, to]: [DVec2; 2]| (to - from).rotate((to - from).normalize_or_zero());
    let axis = DVec2::from_angle(
        Area::Outline(outline.to_vec()).edges().map(doubled).sum::<DVec2>().to_angle() / 2.0,
    );
    let ahead: f64 = outline.iter().map(|corner| (corner - outline[0]).dot(axis)).sum();
    axis * ahead.signum()
}
