//! Glass, and the curtains, nets and blinds behind it.

use tidewater_land::noise::Random;

use super::{
    Aperture, Kind, Purpose,
    joiner::{Joiner, Paint},
    patterns::Pattern,
};
use crate::scenery::{buildings::REVEAL, chance::Chance};

/// As a metal's colour: what the two faces of a pane mirror between them, which is about 7%.
const GLASS: Paint = Paint::plain([70, 74, 74]);
const NET: Paint = Paint::plain([244, 240, 228]);
const HOLLAND: Paint = Paint::plain([214, 196, 150]);

/// What a room comes to through its glass by day.
const GLOOM: Paint = Paint::plain([52, 50, 46]);

/// What a shop's display comes to.
const WARES: Paint = Paint([104, 100, 92], Pattern::Tins);

/// The factor by which glass darkens the colour of what is just behind it.
const THROUGH_GLASS: f32 = 0.68;

const CLOTHS: [[u8; 3]; 7] = [
    [164, 66, 56],
    [96, 128, 96],
    [204, 166, 88],
    [104, 128, 160],
    [216, 202, 172],
    [186, 128, 118],
    [138, 96, 66],
];

/// What hangs in a window.
#[derive(Clone, Copy)]
pub struct Dressing {
    curtains: Option<Paint>,
    /// The share of the width that each curtain covers at the top, and at its tie.
    drawn: [f32; 2],
    /// The shares of the height that a net covers from below, and a roller blind from above.
    net: f32,
    blind: f32,
    has_plant: bool,
    is_stained: bool,
    has_wares: bool,
}

impl Dressing {
    pub const BARE: Self = Self {
        curtains: None,
        drawn: [0.0; 2],
        net: 0.0,
        blind: 0.0,
        has_plant: false,
        is_stained: false,
        has_wares: false,
    };

    /// One household's choice for a room.
    pub fn new(purpose: Purpose, random: &mut Random) -> Self {
        if !purpose.is_homely() {
            return Self {
                blind: if purpose == Purpose::Office { 0.25 } else { 0.0 },
                is_stained: matches!(purpose, Purpose::Nave | Purpose::Chancel),
                has_wares: matches!(purpose, Purpose::Shop(_)),
                ..Self::BARE
            };
        }
        let cloth = random.pick(&CLOTHS);
        let is_tied = random.unit() < 0.5;
        Self {
            curtains: Some(Paint(cloth, Pattern::Folds)),
            drawn: if is_tied { [0.36, 0.13] } else { [0.22, 0.2] },
            net: if random.unit() < 0.4 { 0.48 } else { 0.0 },
            blind: if random.unit() < 0.3 { 0.25 } else { 0.0 },
            has_plant: purpose != Purpose::Bedroom,
            ..Self::BARE
        }
    }

    /// The same, as it was left in one window.
    pub fn varied(self, random: &mut Random) -> Self {
        let pulled = random.between(0.85, 1.25);
        Self {
            drawn: self.drawn.map(|share| share * pulled),
            blind: self.blind * random.between(0.6, 1.8),
            has_plant: self.has_plant && self.net == 0.0 && random.unit() < 0.6,
            ..self
        }
    }

    /// Glazes a window and dresses it. If it is `seen_from_within`, as through another, it has a back too.
    pub fn hang(self, window: &Aperture, room: &mut Joiner, glass: &mut Joiner, seen_from_within: bool) {
        let (x, z) = ([window.low.x, window.high.x], [window.low.y, window.high.y]);
        let (width, height) = (x[1] - x[0], z[1] - z[0]);
        glass.within(window.model_from_wall, |j| {
            if self.is_stained {
                j.upright(x, -REVEAL, z, Paint::plain([40, 44, 72]));
            }
            j.upright(x, -REVEAL, z, GLASS);
            j.mesh.vertices.iter_mut().rev().take(4).for_each(|corner| corner.metallic = 255);
            if self.net > 0.0 {
                j.upright(x, -REVEAL - 0.02, [z[0], z[0] + self.net * height], NET);
            }
        });
        room.within(window.model_from_wall, |j| {
            let face = |j: &mut Joiner, corners, paint| {
                if seen_from_within { j.leaf(corners, paint) } else { j.quad(corners, paint) }
            };
            if let Some(cloth) = self.curtains {
                let [top, tie] = self.drawn.map(|share| share * width);
                let (y, waist) = (-REVEAL - 0.07, z[0] + 0.35 * height);
                for rows in [[(z[0], 1.15 * tie), (waist, tie)], [(waist, tie), (z[1], top)]] {
                    curtains(x, y, rows).into_iter().for_each(|corners| face(j, corners, cloth));
                }
            }
            if self.blind > 0.0 {
                let (y, hem) = (-REVEAL - 0.04, z[1] - self.blind * height);
                face(j, [[x[1], y, hem], [x[0], y, hem], [x[0], y, z[1]], [x[1], y, z[1]]], HOLLAND);
            }
            if self.has_plant {
                let foot = [x[0] + 0.42 * width, -REVEAL - 0.1, z[0]];
                j.turned(foot, &[[0.05, 0.0], [0.075, 0.17]], 5, [168, 96, 62]);
                j.turned(foot, &[[0.03, 0.16], [0.1, 0.27], [0.0, 0.36]], 5, [62, 98, 50]);
                j.turned(foot, &[[0.0, 0.32], [0.05, 0.38], [0.0, 0.42]], 3, [200, 50, 44]);
            }
            if let (Kind::Window([across, up]), true) = (window.kind, seen_from_within) {
                let (y, paint) = (-REVEAL - 0.003, Paint::plain([190, 186, 172]));
                for at in (1..across).map(|bar| x[0] + width * bar as f32 / across as f32) {
                    j.upright([at + 0.016, at - 0.016], y, z, paint);
                }
                for at in (1..up).map(|bar| z[0] + height * bar as f32 / up as f32) {
                    j.upright([x[1], x[0]], y, [at - 0.018, at + 0.018], paint);
                }
            }
        });
    }

    /// The opaque pane that stands for the window from afar.
    pub fn paint(self, window: &Aperture, panes: &mut Joiner) {
        let (x, z) = ([window.low.x, window.high.x], [window.low.y, window.high.y]);
        panes.within(window.model_from_wall, |j| {
            let first = j.mesh.vertices.len();
            j.upright(x, -REVEAL, z, if self.has_wares { WARES } else { GLOOM });
            // A net pales the pane's foot, and a blind its head.
            let pale = [self.net, self.net, self.blind, self.blind];
            for (corner, share) in j.mesh.vertices[first..].iter_mut().zip(pale) {
                corner.colour[..3].iter_mut().for_each(|channel| *channel += (290.0 * share) as u8);
            }
            if let Some(cloth) = self.curtains {
                let [top, tie] = self.drawn.map(|share| share * (x[1] - x[0]));
                for corners in curtains(x, 0.008 - REVEAL, [(z[0], 0.8 * tie), (z[1], 0.9 * top)]) {
                    j.quad(corners, cloth.shaded(THROUGH_GLASS));
                }
            }
        });
    }
}

/// A pair of faces at `y` that hang from the sides of a window, between two heights with the width at each.
fn curtains(
    [left, right]: [f32; 2],
    y: f32,
    [(low, foot), (high, head)]: [(f32, f32); 2],
) -> [[[f32; 3]; 4]; 2] {
    [
        [[left + foot, y, low], [left, y, low], [left, y, high], [left + head, y, high]],
        [[right, y, low], [right - foot, y, low], [right - head, y, high], [right, y, high]],
    ]
}
