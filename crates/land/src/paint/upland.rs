//! What height does to open ground: rough grazing, then heather, then stones, then snow.
//!
//! Every threshold is in a climate's altitude, and wanders with the slope's aspect and wetness.

use glam::{Vec3, vec3};

use crate::{Cover, Look, cover::Mottle, drainage::Lie, noise::smoothstep};

/// Nothing here applies below this altitude, in metres.
pub(super) const FOOT: f32 = 90.0;
/// Nor does snow lie below this.
const LOWEST_SNOW: f32 = 480.0;

/// Over this, snow lies everywhere that is not steep.
pub(super) const GLACIAL: f32 = 800.0;

/// A point on a hill.
pub(super) struct Upland<'a> {
    mottle: &'a Mottle,
    altitude: f32,
    normal: Vec3,
    steepness: f32,
    lie: Lie,
    /// Noise on the scale of a hillside.
    vast: f32,
}

impl<'a> Upland<'a> {
    pub(super) fn new(mottle: &'a Mottle, altitude: f32, normal: Vec3, lie: Lie) -> Self {
        let steepness = normal.truncate().length() / normal.z;
        Self { mottle, altitude, normal, steepness, lie, vast: mottle.layer(430.0, 61) }
    }

    /// From 0 where the land can be farmed to 1 on the open hill.
    pub(super) fn wildness(&self) -> f32 {
        let Mottle { broad, patchy, .. } = *self.mottle;
        smoothstep(FOOT, 125.0, self.altitude)
            * smoothstep(125.0, 185.0, self.altitude + 45.0 * broad + 20.0 * patchy + 90.0 * self.steepness)
    }

    /// What is added to the slope in deciding where rock shows. Heath holds on steeper ground than grass does,
    /// except on ribs and near the tops.
    pub(super) fn exposure(&self) -> f32 {
        let thin = 0.34 * smoothstep(300.0, 800.0, self.altitude) - 0.33 - 0.16 * self.lie.hollow;
        // Hard beds stand out bare, and soft ones hold ledges of turf.
        let ledges = if self.steepness > 0.55 {
            smoothstep(0.55, 0.9, self.steepness) * self.mottle.beds()
        } else {
            0.0
        };
        self.wildness() * (thin + 0.2 * self.mottle.patchy + 0.12 * self.vast + 0.75 * ledges)
    }

    /// Lays moor, bracken, heather, the beds of streams and scree over `look`.
    pub(super) fn grow(&self, look: &mut Look) {
        let Self { mottle, altitude, steepness, lie, vast, .. } = *self;
        let Mottle { broad, patchy, middle, tufty, fine, .. } = *mottle;
        let fray = 0.45 * patchy + 0.5 * middle + 0.4 * tufty + 0.35 * fine;
        look.cover_with(self.wildness(), || {
            let mut hill = mottle.plain(Cover::Moor);
            let flushed = smoothstep(0.05, 0.75, 0.6 * lie.hollow + lie.flow + 0.7 * fray - 0.6 * vast);
            hill.cover_with(0.8 * flushed, || {
                let meadow = mottle.plain(Cover::Meadow);
                Look { colour: meadow.colour * vec3(1.07, 0.99, 1.0), ..meadow }
            });

            let sheltered = smoothstep(400.0, 260.0, altitude) * smoothstep(0.1, 0.3, steepness);
            let bracken = smoothstep(0.16, 0.44, fray - 0.9 * broad + 0.3 * vast - 0.9 * (1.0 - sheltered));
            hill.cover_with(bracken, || {
                let turned = smoothstep(-0.5, 0.4, vast + 0.6 * tufty + 0.5 * middle);
                let colour = vec3(0.042, 0.06, 0.022).lerp(vec3(0.1, 0.064, 0.033), turned);
                Look { colour: colour * (1.0 + 0.4 * fine), grain: Vec3::ZERO, growth: 1.2 }
            });

            let belt = smoothstep(90.0, 300.0, altitude) * smoothstep(700.0, 500.0, altitude);
            let dry = 0.8 * broad + 0.8 * vast + fray - 0.4 * lie.hollow - lie.flow;
            hill.cover_with(smoothstep(0.38, 0.78, dry + 0.62 * belt), || mottle.plain(Cover::Heather));

            let stony = smoothstep(530.0, 760.0, altitude + 170.0 * (fray + vast) - 50.0 * lie.hollow);
            let fallen = lie.debris * smoothstep(0.3, 0.55, steepness) * (1.0 + 0.5 * lie.hollow);
            let scree = smoothstep(0.56, 0.8, fallen + 0.45 * fray + 0.25 * vast);
            let stream = smoothstep(0.62, 0.85, lie.flow + 0.3 * tufty + 0.2 * fine);
            hill.cover_with(stony.max(scree).max(0.6 * stream), || mottle.plain(Cover::Scree));
            hill
        });
    }

    /// Lays snow over `look`. It lasts lowest in gullies and on slopes that face north, and slides off crags.
    pub(super) fn snow(&self, look: &mut Look) {
        if self.altitude > LOWEST_SNOW {
            let Mottle { broad, patchy, middle, fine, .. } = *self.mottle;
            let drift = 70.0 * (self.vast + broad) + 45.0 * (patchy + middle) + 15.0 * fine;
            let shelter = 110.0 * self.normal.y + 90.0 * self.lie.hollow;
            let cold = self.altitude + drift + shelter - 330.0 * (self.steepness - 0.7).max(0.0);
            // From afar, a texel holds both drifts and bare ground.
            let spread = 45.0 * smoothstep(60.0, 900.0, self.mottle.texel);
            let lying = smoothstep(735.0 - spread, 760.0 + spread, cold)
                * smoothstep(LOWEST_SNOW, 520.0, self.altitude);
            look.cover_with(lying * smoothstep(1.7, 1.3, self.steepness), || self.mottle.plain(Cover::Snow));
        }
    }
}
