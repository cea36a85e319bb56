//! Pieces of furniture. Each finds its own place in a [`Plan`], and is left out if there is none.

use super::{
    joiner::{Joiner, Paint},
    patterns::Pattern,
    plan::Plan,
};

pub const OAK: Paint = Paint::plain([140, 98, 58]);
pub const MAHOGANY: Paint = Paint::plain([104, 58, 38]);
pub const DEAL: Paint = Paint::plain([192, 160, 112]);
pub const LINEN: Paint = Paint::plain([236, 230, 214]);
pub const BLACKLEAD: Paint = Paint::plain([44, 42, 42]);
pub const BRASS: [u8; 3] = [214, 170, 76];

const UPHOLSTERY: [[u8; 3]; 5] =
    [[146, 62, 52], [88, 116, 84], [164, 128, 80], [92, 108, 140], [178, 132, 124]];

/// A span that reaches `half` to each side of `middle`.
pub fn about(middle: f32, half: f32) -> [f32; 2] {
    [middle - half, middle + half]
}

/// Rows of shelves on a face at `y`.
pub fn shelves(j: &mut Joiner, x: [f32; 2], y: f32, [low, high]: [f32; 2], wares: Pattern) {
    let rows = ((high - low) / 0.33).round();
    for row in 0..rows as usize {
        j.upright(
            x,
            y,
            [row, row + 1].map(|row| low + (high - low) * row as f32 / rows),
            Paint::print(wares),
        );
    }
}

/// A top on four legs, about the origin.
pub fn table(j: &mut Joiner, [x, y]: [f32; 2], height: f32, top: Paint, wood: Paint) {
    j.block([-x, x], [-y, y], [height - if top.1 == Pattern::Plain { 0.07 } else { 0.2 }, height], top);
    for [x, y] in [[x, y], [-x, y], [x, -y], [-x, -y]] {
        j.stick([0.85 * x, 0.85 * y, 0.0], [0.85 * x, 0.85 * y, height - 0.05], 0.03, wood.0);
    }
}

/// A ladder-back chair about the origin, facing +y.
pub fn chair(j: &mut Joiner, wood: Paint) {
    j.level([-0.2, 0.2], [-0.2, 0.2], 0.45, wood);
    for x in [-0.19, 0.19] {
        j.stick([x, -0.19, 0.0], [x, -0.22, 0.95], 0.022, wood.0);
        j.stick([x, 0.18, 0.0], [x, 0.18, 0.45], 0.022, wood.0);
    }
    j.leaf([[0.19, -0.21, 0.76], [-0.19, -0.21, 0.76], [-0.19, -0.22, 0.92], [0.19, -0.22, 0.92]], wood);
}

/// A full sack, standing at `foot`.
pub fn sack(j: &mut Joiner, foot: [f32; 3], colour: [u8; 3]) {
    j.turned(foot, &[[0.25, 0.0], [0.26, 0.5], [0.05, 0.72], [0.1, 0.8]], 5, colour);
}

/// A cask on its end.
pub fn cask(j: &mut Joiner, foot: [f32; 3]) {
    j.turned(foot, &[[0.26, 0.0], [0.34, 0.45], [0.26, 0.9], [0.0, 0.88]], 6, [138, 100, 66]);
}

impl Plan<'_> {
    /// A door to the rest of the building.
    pub fn door(&mut self, paint: Paint) {
        let top = 1.98_f32.min(self.size.z - 0.15);
        self.against([1.0, 0.6, top], |j| {
            j.upright([-0.47, 0.47], 0.02, [0.0, top + 0.08], paint.shaded(0.8));
            j.upright([-0.39, 0.39], 0.03, [0.0, top], paint.with(Pattern::Panels));
        });
    }

    /// A chimney breast with a grate, a mantelpiece, a clock and a picture.
    pub fn fireplace(&mut self, walls: Paint) {
        let (height, surround) = (self.size.z, self.pick(&[MAHOGANY, LINEN, BLACKLEAD.shaded(1.5)]));
        self.against([1.4, 0.7, height], |j| {
            j.case([-0.7, 0.7], [0.0, 0.28], [0.0, height], walls);
            j.upright([-0.56, 0.56], 0.3, [0.0, 1.12], surround);
            j.upright([-0.38, 0.38], 0.31, [0.0, 0.88], Paint::print(Pattern::Range));
            j.case([-0.64, 0.64], [0.28, 0.46], [1.12, 1.17], surround);
            j.case([-0.11, 0.11], [0.3, 0.4], [1.17, 1.38], OAK);
            j.upright([-0.06, 0.06], 0.405, [1.23, 1.35], LINEN);
            j.upright([-0.36, 0.36], 0.3, [1.46, 1.98], Paint::print(Pattern::Picture));
        });
    }

    /// An upholstered seat: an armchair if it is under a metre wide.
    pub fn settee(&mut self, width: f32) {
        let (half, cloth) = (width / 2.0, Paint::plain(self.pick(&UPHOLSTERY)));
        self.against([width, 0.85, 0.9], |j| {
            j.case([-half, half], [0.05, 0.8], [0.05, 0.44], cloth);
            j.case([0.05 - half, half - 0.05], [0.03, 0.25], [0.44, 0.92], cloth.with(Pattern::Sprigs));
            for x in [0.07 - half, half - 0.07] {
                j.case(about(x, 0.09), [0.05, 0.82], [0.05, 0.63], cloth.shaded(0.9));
            }
        });
    }

    /// A chest of drawers with a jug on it, and a picture over it.
    pub fn chest(&mut self, wood: Paint) {
        let china = self.pick(&[LINEN.0, [96, 130, 176], BRASS]);
        self.against([1.0, 0.5, 1.9], |j| {
            j.case([-0.48, 0.48], [0.0, 0.46], [0.0, 0.92], wood.with(Pattern::Drawers));
            j.turned([0.2, 0.25, 0.92], &[[0.05, 0.0], [0.1, 0.12], [0.04, 0.3]], 5, china);
            j.upright([-0.3, 0.2], 0.02, [1.35, 1.78], Paint::print(Pattern::Picture));
        });
    }

    /// A tall case of shelves.
    pub fn shelving(&mut self, width: f32, wood: Paint, wares: Pattern) {
        let (half, top) = (width / 2.0, (self.size.z - 0.45).min(2.3));
        self.against([width, 0.35, top], |j| {
            j.case([-half, half], [0.0, 0.3], [0.0, top], wood);
            shelves(j, [0.04 - half, half - 0.04], 0.305, [0.3, top - 0.06], wares);
        });
    }

    /// A floor lamp with a silk shade.
    pub fn standard_lamp(&mut self) {
        self.against([0.5, 0.5, 1.7], |j| {
            j.stick([0.0, 0.26, 0.0], [0.0, 0.26, 1.45], 0.022, MAHOGANY.0);
            j.turned([0.0, 0.26, 1.4], &[[0.23, 0.0], [0.12, 0.3]], 6, [232, 200, 140]);
        });
    }

    /// A carpet over the middle of the floor.
    pub fn carpet(&mut self) {
        let (half, dye) = (self.size * 0.33, self.pick(&UPHOLSTERY));
        self.joiner.level([-half.x, half.x], [-half.y, half.y], 0.012, Paint(dye, Pattern::Rug));
    }

    /// A range in its recess, with a kettle on it.
    pub fn range(&mut self, walls: Paint) {
        let height = self.size.z;
        self.against([1.4, 0.7, height], |j| {
            j.case([-0.7, 0.7], [0.0, 0.25], [0.0, height], walls);
            j.upright([-0.52, 0.52], 0.26, [0.0, 1.4], BLACKLEAD);
            j.case([-0.52, 0.52], [0.25, 0.6], [0.0, 0.78], BLACKLEAD);
            j.upright([-0.52, 0.52], 0.605, [0.0, 0.78], Paint::print(Pattern::Range));
            j.upright([-0.62, 0.62], 0.27, [1.42, 1.7], Paint::print(Pattern::Tins));
            j.turned([0.2, 0.44, 0.78], &[[0.11, 0.0], [0.1, 0.13], [0.0, 0.2]], 5, [196, 120, 76]);
        });
    }

    /// Cupboards under a rack of plates.
    pub fn dresser(&mut self, wood: Paint) {
        self.against([1.4, 0.5, 1.95], |j| {
            j.case([-0.68, 0.68], [0.0, 0.46], [0.0, 0.86], wood.with(Pattern::Panels));
            j.case([-0.66, 0.66], [0.0, 0.16], [0.86, 1.95], wood);
            shelves(j, [-0.62, 0.62], 0.165, [0.95, 1.9], Pattern::Plates);
        });
    }

    /// A glazed sink over a curtain, which fits under a window.
    pub fn sink(&mut self) {
        let cloth = Paint(self.pick(&UPHOLSTERY), Pattern::Folds);
        self.against([0.8, 0.5, 0.8], |j| {
            j.case([-0.36, 0.36], [0.0, 0.44], [0.0, 0.6], cloth);
            j.case([-0.39, 0.39], [0.0, 0.48], [0.6, 0.8], LINEN);
            j.level([-0.33, 0.33], [0.06, 0.42], 0.805, LINEN.shaded(0.6));
        });
    }

    /// A laid table between two chairs.
    pub fn dining_table(&mut self, wood: Paint) {
        let cloth = self.pick(&[LINEN.with(Pattern::Folds), Paint([206, 110, 96], Pattern::Tiles), DEAL]);
        self.amid([1.7, 0.8], |j| {
            table(j, [0.52, 0.38], 0.75, cloth, wood);
            j.turned([0.1, 0.05, 0.75], &[[0.06, 0.0], [0.09, 0.07], [0.0, 0.16]], 5, [96, 56, 36]);
            j.placed([-0.62, 0.0, 0.0], -90.0, |j| chair(j, wood));
            j.placed([0.62, 0.0, 0.0], 98.0, |j| chair(j, wood));
        });
    }

    /// A bed under a quilt, with a picture over its head.
    pub fn bed(&mut self, wood: Paint) {
        let half = if self.size.x * self.size.y > 10.0 { 0.68 } else { 0.46 };
        let quilt = Paint(self.pick(&UPHOLSTERY), Pattern::Rug).shaded(1.25);
        self.against([2.0 * half + 0.1, 2.0, 1.8], |j| {
            j.case([-half, half], [0.0, 0.06], [0.0, 1.2], wood.with(Pattern::Panels));
            j.case([-half, half], [0.06, 0.7], [0.2, 0.6], LINEN);
            j.case([0.08 - half, half - 0.08], [0.08, 0.42], [0.6, 0.73], LINEN);
            j.case([-half - 0.03, half + 0.03], [0.7, 1.92], [0.15, 0.64], quilt);
            j.block([-half, half], [1.92, 1.97], [0.0, 0.85], wood);
            j.upright([-0.25, 0.25], 0.02, [1.4, 1.78], Paint::print(Pattern::Picture));
        });
    }

    /// A cupboard nearly as tall as a door.
    pub fn wardrobe(&mut self, wood: Paint) {
        let top = 1.9_f32.min(self.size.z - 0.15);
        self.against([1.1, 0.55, top], |j| {
            j.case([-0.53, 0.53], [0.0, 0.52], [0.0, top], wood.with(Pattern::Panels))
        });
    }

    /// A bench along a wall, with a poster and a notice over it.
    pub fn bench(&mut self) {
        self.against([1.7, 0.5, 2.0], |j| {
            j.upright([-0.85, 0.85], 0.03, [0.45, 0.95], OAK.with(Pattern::Boards));
            j.case([-0.85, 0.85], [0.0, 0.46], [0.38, 0.46], Paint::plain([112, 52, 42]));
            j.case([-0.75, 0.75], [0.0, 0.36], [0.0, 0.38], MAHOGANY.shaded(0.6));
            j.upright([-0.75, 0.15], 0.02, [1.35, 2.05], Paint::print(Pattern::Picture));
            j.upright([0.3, 0.75], 0.02, [1.35, 2.0], Paint::print(Pattern::Notice));
        });
    }

    /// A desk with a ledger and a chair, under notices.
    pub fn desk(&mut self) {
        self.against([1.4, 1.1, 1.9], |j| {
            j.case([-0.68, 0.68], [0.0, 0.62], [0.0, 0.78], OAK.with(Pattern::Drawers));
            j.level([-0.25, 0.25], [0.2, 0.55], 0.79, Paint::print(Pattern::Notice));
            j.upright([-0.65, 0.65], 0.03, [0.8, 1.15], Paint::print(Pattern::Books));
            for x in [-0.3, 0.3] {
                j.upright(about(x, 0.2), 0.02, [1.3, 1.85], Paint::print(Pattern::Notice));
            }
            j.placed([0.1, 0.85, 0.0], 170.0, |j| chair(j, OAK));
        });
    }

    /// A round stove, with its pipe up through the ceiling and a coal scuttle.
    pub fn stove(&mut self) {
        let height = self.size.z;
        self.against([0.9, 0.7, height], |j| {
            let body = [[0.22, 0.0], [0.24, 0.5], [0.2, 0.85], [0.06, 0.9], [0.06, height]];
            j.turned([0.0, 0.35, 0.0], &body, 6, BLACKLEAD.0);
            j.turned([0.33, 0.5, 0.0], &[[0.08, 0.0], [0.12, 0.32], [0.0, 0.28]], 5, [84, 84, 82]);
        });
    }

    /// A print of this size at this height, on each stretch of the two long walls that has space for one.
    pub fn prints(&mut self, pattern: Pattern, width: f32, z: [f32; 2]) {
        for wall in [0, 2] {
            let (frame, half) = (self.frame(wall), self.length(wall) / 2.0);
            let holes = self.holes.iter().filter(|hole| hole.wall == wall).flat_map(|hole| hole.x);
            let edges = Vec::from_iter([-half].into_iter().chain(holes).chain([half]));
            for pier in edges.chunks_exact(2).filter(|pier| pier[1] - pier[0] > width + 0.3) {
                let x = about(pier[0].midpoint(pier[1]), width / 2.0);
                self.joiner.within(frame, |j| j.upright(x, 0.015, z, Paint::print(pattern)));
            }
        }
    }

    /// A round clock, high on a wall.
    pub fn clock(&mut self) {
        let (frame, z) = (self.frame(self.by_view[0]), self.size.z.min(2.75) - 0.3);
        let upright = glam::Affine3A::from_rotation_x(-std::f32::consts::FRAC_PI_2);
        self.joiner.within(
            frame * glam::Affine3A::from_translation(glam::vec3(0.9, 0.0, z)) * upright,
            |j| {
                j.turned([0.0; 3], &[[0.2, 0.03], [0.0, 0.03]], 8, MAHOGANY.0);
                j.turned([0.0; 3], &[[0.16, 0.04], [0.0, 0.04]], 8, LINEN.0);
                j.level([-0.008, 0.008], [-0.13, 0.0], 0.045, BLACKLEAD);
                j.level([0.0, 0.09], [-0.008, 0.008], 0.045, BLACKLEAD);
            },
        );
    }
}
