//! The fittings of places where people work and worship.

use glam::vec2;

use super::{
    Kind,
    furniture::{BLACKLEAD, BRASS, DEAL, LINEN, MAHOGANY, OAK, about, cask, sack, shelves, table},
    joiner::{Joiner, Paint},
    patterns::Pattern,
    plan::Plan,
};

const HESSIAN: [u8; 3] = [184, 160, 116];
const ZINC: [u8; 3] = [164, 168, 168];
const LABELS: [[u8; 3]; 5] = [[186, 56, 42], [222, 190, 88], [62, 102, 150], [226, 218, 196], [72, 124, 78]];

/// What a shop sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trade {
    /// Tins, packets and sacks.
    Grocer,
    /// Pails, cans and brooms.
    Ironmonger,
    /// Joints on trays and on hooks.
    Butcher,
    /// Papers and jars of sweets.
    Newsagent,
}

impl Trade {
    /// One thing for the window, standing at the origin.
    fn ware(self, j: &mut Joiner, index: usize) {
        let label = LABELS[index * 3 % LABELS.len()];
        match (self, index % 2) {
            (Self::Grocer, 0) => {
                for (row, half) in [0.2, 0.135, 0.07].into_iter().enumerate() {
                    let z = 0.1 * row as f32;
                    j.case([-half, half], [-0.04, 0.04], [z, z + 0.1], Paint(label, Pattern::Stripes));
                }
            }
            (Self::Grocer, _) => {
                j.case([-0.22, 0.22], [-0.05, 0.05], [-0.03, 0.27], Paint::print(Pattern::Tins))
            }
            (Self::Ironmonger, 0) => j.turned([0.0; 3], &[[0.1, 0.0], [0.14, 0.27], [0.0, 0.2]], 6, ZINC),
            (Self::Ironmonger, _) => {
                j.turned([0.0; 3], &[[0.1, 0.0], [0.1, 0.2], [0.02, 0.28], [0.02, 0.34]], 5, label);
            }
            (Self::Butcher, kind) => {
                j.level([-0.22, 0.22], [-0.11, 0.11], 0.01, LINEN);
                let meat = [[168, 62, 56], [214, 150, 128]][kind];
                j.turned([0.0; 3], &[[0.12, 0.01], [0.11, 0.1], [0.0, 0.15]], 5, meat);
            }
            (Self::Newsagent, 0) => {
                let sheet =
                    [[0.15, 0.08, 0.0], [-0.15, 0.08, 0.0], [-0.15, -0.06, 0.38], [0.15, -0.06, 0.38]];
                j.quad(sheet, Paint::print(Pattern::Notice));
            }
            (Self::Newsagent, _) => {
                for x in [-0.09, 0.09] {
                    j.turned(
                        [x, 0.0, 0.0],
                        &[[0.07, 0.0], [0.07, 0.19], [0.045, 0.22]],
                        6,
                        Paint::plain(label).shaded(0.8).0,
                    );
                    j.turned([x, 0.0, 0.22], &[[0.05, 0.0], [0.05, 0.035], [0.0, 0.035]], 6, BLACKLEAD.0);
                }
            }
        }
    }
}

impl Plan<'_> {
    /// A display in the widest window, a counter, and shelves behind it. The street is on the +y side.
    pub fn shop(&mut self, trade: Trade) {
        let windows = self.holes.iter().filter(|hole| matches!(hole.kind, Kind::Window(_)));
        if let Some(&window) = windows.max_by(|a, b| (a.x[1] - a.x[0]).total_cmp(&(b.x[1] - b.x[0]))) {
            let (frame, [left, right]) = (self.frame(window.wall), window.x);
            let bed = if trade == Trade::Butcher { LINEN } else { Paint::plain([150, 128, 92]) };
            self.joiner.within(frame, |j| {
                for step in 0..2 {
                    let (y, z) = (0.3 * step as f32, window.z[0] + 0.04 + 0.22 * step as f32);
                    j.block(window.x, [y - 0.1, y + 0.2], [0.0, z], bed);
                    for place in 0..6 {
                        let x = left + (right - left) * (place as f32 + 0.35 + 0.3 * step as f32) / 6.0;
                        j.placed([x, y + 0.05, z], 180.0, |j| trade.ware(j, place + 7 * step));
                    }
                }
                for x in (0..4).map(|hook| left + 0.3 + 0.33 * hook as f32) {
                    let (profile, colour): (&[_], _) = match trade {
                        Trade::Butcher => {
                            (&[[0.0, -0.8], [0.13, -0.6], [0.02, -0.2], [0.01, 0.0]], [186, 98, 82])
                        }
                        Trade::Ironmonger => (&[[0.1, -0.85], [0.02, -0.6], [0.015, 0.0]], [190, 160, 100]),
                        _ => break,
                    };
                    j.turned([x, 0.1, window.z[1]], profile, 5, colour);
                }
            });
        }
        let half = self.size / 2.0;
        self.take([vec2(-half.x, half.y - 0.6), vec2(half.x, half.y)]);
        self.joiner.placed([0.3, 0.9 - half.y, 0.0], 0.0, |j| {
            j.block([-1.5, 1.5], [0.0, 0.55], [0.0, 0.88], MAHOGANY.with(Pattern::Panels));
            j.level([-1.54, 1.54], [-0.03, 0.6], 0.89, if trade == Trade::Butcher { LINEN } else { OAK });
            j.block([0.8, 1.2], [0.1, 0.45], [0.89, 1.3], Paint(BRASS, Pattern::Drawers));
            j.turned([-0.7, 0.3, 0.89], &[[0.12, 0.0], [0.04, 0.2], [0.18, 0.3], [0.0, 0.26]], 5, LINEN.0);
        });
        let wares = match trade {
            Trade::Butcher => Pattern::Plates,
            Trade::Newsagent => Pattern::Books,
            Trade::Grocer | Trade::Ironmonger => Pattern::Tins,
        };
        self.shelving(2.6, MAHOGANY, Pattern::Tins);
        self.door(OAK);
        self.shelving(1.6, MAHOGANY, wares);
        self.shelving(1.6, MAHOGANY, wares);
        if trade == Trade::Grocer {
            self.against([0.6, 0.6, 0.8], |j| sack(j, [0.0, 0.3, 0.0], HESSIAN));
            self.against([0.7, 0.7, 0.9], |j| cask(j, [0.0, 0.35, 0.0]));
        }
    }

    /// A frame of levers along the +y side, under a shelf of block instruments and the diagram.
    pub fn lever_frame(&mut self) {
        // Red works a stop signal, yellow a distant, black points and blue their lock. White is spare.
        const LEVERS: &[u8] = b"yrrbkkbrwkbkrrwy";
        const PITCH: f32 = 0.16;
        let (y, half, top) = (self.size.y / 2.0 - 0.62, PITCH * LEVERS.len() as f32 / 2.0, self.size.z);
        self.take([vec2(-half, y - 0.6), vec2(half, y + 0.6)]);
        let j = &mut *self.joiner;
        j.block([-half, half], about(y, 0.35), [0.0, 0.1], BLACKLEAD.with(Pattern::Boards));
        for (index, lever) in LEVERS.iter().enumerate() {
            let colour = match lever {
                b'r' => [206, 40, 30],
                b'y' => [232, 190, 40],
                b'b' => [44, 84, 176],
                b'w' => LINEN.0,
                _ => BLACKLEAD.0,
            };
            let lean = if [2, 3, 9].contains(&index) { -0.4 } else { 0.2 };
            let at = |z: f32| [PITCH * (index as f32 + 0.5) - half, y + lean * (z + 0.2), z];
            j.stick(at(0.1), at(1.15), 0.032, colour);
            j.stick(at(1.15), at(1.4), 0.022, [226, 228, 230]);
        }
        j.block([-half, half], about(y + 0.2, 0.15), [1.62, 1.67], OAK);
        for x in [-half + 0.05, half - 0.05] {
            j.stick([x, y + 0.2, 1.67], [x, y + 0.2, top], 0.012, BLACKLEAD.0);
        }
        for x in [-0.95, 0.0, 0.95] {
            j.block(about(x, 0.12), about(y + 0.2, 0.09), [1.67, 2.02], MAHOGANY);
            j.upright([x + 0.08, x - 0.08], y + 0.105, [1.82, 1.98], LINEN);
            j.turned([x + 0.27, y + 0.2, 1.67], &[[0.09, 0.0], [0.07, 0.1], [0.0, 0.14]], 5, BRASS);
        }
        j.upright([-0.8, 0.8], 0.03 - self.size.y / 2.0, [1.45, 1.95], Paint::print(Pattern::Diagram));
    }

    /// The rods and the locking trays under a lever frame.
    pub fn locking(&mut self) {
        let (y, top) = (self.size.y / 2.0 - 0.7, self.size.z);
        self.joiner.block([-2.0, 2.0], about(y - 0.1, 0.06), [1.0, 1.4], Paint([96, 96, 94], Pattern::Tiles));
        for x in (0..12).map(|rod| 0.34 * rod as f32 - 1.87) {
            self.joiner.stick([x, y, 0.0], [x, y, top], 0.025, [120, 118, 112]);
        }
    }

    /// Pews that face +x on each side of an aisle, a pulpit, a font and memorial tablets.
    pub fn nave(&mut self) {
        let (half, j) = (self.size / 2.0, &mut *self.joiner);
        j.level([-half.x, half.x], [-0.55, 0.55], 0.012, Paint::plain([140, 44, 40]));
        for (row, side) in (0..7).flat_map(|row| [(row, -1.0), (row, 1.0)]) {
            j.placed([2.6 - half.x + 1.05 * row as f32, side * (half.y / 2.0 + 0.3), 0.0], -90.0, |j| {
                let x = about(0.0, half.y / 2.0 - 0.42);
                j.block(x, [0.0, 0.06], [0.0, 0.92], OAK.shaded(0.85).with(Pattern::Panels));
                j.case(x, [0.06, 0.45], [0.0, 0.45], OAK);
            });
        }
        let pulpit = [[0.25, 0.0], [0.25, 0.8], [0.55, 1.1], [0.55, 2.0], [0.0, 1.9]];
        j.turned([half.x - 0.8, half.y - 0.8, 0.0], &pulpit, 6, MAHOGANY.0);
        let font = [[0.35, 0.0], [0.18, 0.55], [0.42, 0.75], [0.42, 1.05], [0.0, 1.0]];
        j.turned([1.1 - half.x, 1.2, 0.0], &font, 6, [190, 182, 164]);
        for x in [-2.1, 2.1] {
            j.block(about(x, 0.12), [-half.y, half.y], [2.0 * half.z - 0.3, 2.0 * half.z - 0.01], MAHOGANY);
        }
        self.prints(Pattern::Notice, 0.7, [2.1, 3.1]);
    }

    /// An altar at the +x end, with its cross and candles, behind a rail.
    pub fn sanctuary(&mut self) {
        let half = self.size / 2.0;
        self.joiner.placed([half.x, 0.0, 0.0], 90.0, |j| {
            j.case([-half.y, half.y], [0.0, 2.0], [0.0, 0.16], Paint([170, 110, 84], Pattern::Tiles));
            j.case([-0.95, 0.95], [0.15, 0.9], [0.16, 1.1], Paint([70, 128, 84], Pattern::Rug));
            j.level([-0.98, 0.98], [0.13, 0.92], 1.11, LINEN);
            j.stick([0.0, 0.35, 1.1], [0.0, 0.35, 1.85], 0.03, BRASS);
            j.stick([-0.2, 0.35, 1.62], [0.2, 0.35, 1.62], 0.03, BRASS);
            for side in [-1.0, 1.0] {
                j.stick([0.6 * side, 0.35, 1.1], [0.6 * side, 0.35, 1.6], 0.028, LINEN.0);
                j.block(
                    about(side * (half.y / 2.0 + 0.25), half.y / 2.0 - 0.25),
                    [2.0, 2.06],
                    [0.0, 0.75],
                    OAK.with(Pattern::Panels),
                );
            }
        });
    }

    /// Stacks of cases and tall sacks, and the posts that carry the floor above.
    pub fn stores(&mut self) {
        let (half, height) = (self.size / 2.0, self.size.z);
        let posts = (self.size.x / 6.0) as usize;
        for x in (0..posts).map(|post| self.size.x * (post as f32 + 0.5) / posts as f32 - half.x) {
            self.joiner.stick([x, 0.0, 0.0], [x, 0.0, height], 0.16, OAK.0);
        }
        // Goods are stacked where they are seen: just inside the windows.
        for (index, hole) in self.holes.clone().into_iter().enumerate() {
            let (frame, chance) = (self.frame(hole.wall), self.random.unit());
            let x = hole.x[0].midpoint(hole.x[1]) + self.random.between(-0.45, 0.45);
            if !matches!(hole.kind, Kind::Window(_)) || self.size.min_element() < 2.0 {
                continue;
            }
            self.joiner.within(frame, |j| {
                j.placed([x, 0.85 + 0.5 * chance, 0.0], 165.0 + 30.0 * chance, |j| match index % 6 {
                    0 => j.turned(
                        [0.0, 0.2, 0.0],
                        &[[0.3, 0.0], [0.28, 1.15], [0.05, 1.4], [0.11, 1.5]],
                        5,
                        HESSIAN,
                    ),
                    3 => {}
                    _ => {
                        let deal = DEAL.shaded(0.8 + 0.25 * chance).with(Pattern::Boards);
                        j.case([-0.45, 0.45], [-0.4, 0.4], [0.0, hole.z[0] + 0.3 + 0.7 * chance], deal);
                    }
                });
            });
        }
    }

    /// A pair of millstones in their tun, under a hopper.
    pub fn millstones(&mut self) {
        self.amid([1.7, 1.7], |j| {
            j.turned([0.0; 3], &[[0.8, 0.0], [0.8, 0.55], [0.0, 0.56]], 8, OAK.0);
            j.turned([0.0; 3], &[[0.08, 0.56], [0.1, 0.85], [0.55, 1.45], [0.0, 1.3]], 4, DEAL.0);
        });
    }

    /// A pump on its bed, with a rising main and a work bench.
    pub fn pump(&mut self) {
        let height = self.size.z;
        self.amid([1.6, 0.8], |j| {
            j.block([-0.8, 0.8], [-0.4, 0.4], [0.0, 0.7], Paint::plain([150, 144, 132]));
            j.block([-0.7, 0.1], [-0.25, 0.25], [0.7, 1.5], Paint([62, 110, 76], Pattern::Panels));
            let main = [[0.2, 0.7], [0.26, 1.6], [0.24, 2.0], [0.09, 2.2], [0.09, height]];
            j.turned([0.45, 0.0, 0.0], &main, 6, [150, 60, 44]);
        });
        self.against([1.3, 0.6, 2.0], |j| {
            j.placed([0.0, 0.3, 0.0], 0.0, |j| table(j, [0.6, 0.28], 0.85, DEAL, DEAL));
            shelves(j, [-0.6, 0.6], 0.03, [1.4, 2.0], Pattern::Tins);
        });
    }

    /// A wheel and a compass at the +x end, and a chart behind them.
    pub fn helm(&mut self) {
        let half = self.size / 2.0;
        self.joiner.placed([half.x, 0.0, 0.0], 90.0, |j| {
            j.case([-half.y, half.y], [0.0, 0.35], [0.0, 1.1], MAHOGANY.with(Pattern::Panels));
            j.turned([0.4, 0.18, 1.1], &[[0.1, 0.0], [0.11, 0.2], [0.0, 0.3]], 5, BRASS);
            let rim = |spoke: usize, radius: f32| {
                let at = glam::Vec2::from_angle(spoke as f32 * std::f32::consts::FRAC_PI_4) * radius;
                [at.x, 0.42, 1.15 + at.y]
            };
            for spoke in 0..8 {
                j.stick(rim(spoke, 0.0), rim(spoke, 0.44), 0.02, OAK.0);
                j.stick(rim(spoke, 0.33), rim(spoke + 1, 0.33), 0.028, OAK.0);
            }
        });
    }
}
