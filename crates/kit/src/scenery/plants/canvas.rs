//! Draws leaves, needles and stems into a cut-out texture and its surface map, back to front.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4, vec2};
use tidewater_material::{Encoding, Mapping, Material, Standard, Texture};

/// Texels across and down every plant's atlas.
const SIZE: Vec2 = vec2(512.0, 256.0);

/// Texture coordinates inside a small white square in the atlas's corner, so that wood can share a draw with
/// leaves. Triangles mapped here span under a texel, so they never reach the mipmaps that blur it away.
pub const SOLID: Vec2 = vec2(1.5 / SIZE.x, 1.5 / SIZE.y);

/// Those of a [`Cell`], anticlockwise from its bottom left.
pub const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];

/// A rectangle of the atlas. Within it y runs from -1 at the bottom to 1 at the top, and x is to scale.
#[derive(Clone, Copy)]
pub struct Cell {
    corner: Vec2,
    size: Vec2,
}

impl Cell {
    /// From its top left corner and its size, in texels.
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { corner: vec2(left, top), size: vec2(width, height) }
    }

    /// The texture coordinates of a point that runs from -1 to 1 across the cell and up it.
    pub fn uv(&self, at: Vec2) -> Vec2 {
        (self.corner + self.size / 2.0 + vec2(at.x, -at.y) * (self.size / 2.0 - 1.0)) / SIZE
    }

    fn texel(&self, at: Vec2) -> Vec2 {
        self.corner + self.size / 2.0 + vec2(at.x, -at.y) * self.size.y / 2.0
    }
}

/// What a stroke leaves behind.
#[derive(Clone, Copy)]
pub struct Ink {
    /// Linear albedo.
    pub colour: Vec3,
    /// The normal's lean to the right and up.
    pub tilt: Vec2,
    /// The share of sky light that arrives.
    pub sky: f32,
}

impl Ink {
    /// Level, and open to the sky.
    pub fn flat(colour: Vec3) -> Self {
        Self { colour, tilt: Vec2::ZERO, sky: 1.0 }
    }
}

/// A stroke's width, from 0 to 1, at a share of its length.
pub type Outline = fn(f32) -> f32;

/// A stem.
pub const EVEN: Outline = |_| 1.0;
/// A needle or a blade of grass.
pub const TAPERED: Outline = |t| 1.0 - t * t;
/// A plain leaf.
pub const OVAL: Outline = |t| (4.0 * t * (1.0 - t)).max(0.0).sqrt();
/// A leaf that is widest near its stalk.
pub const POINTED: Outline = |t| 2.6 * t.sqrt() * (1.0 - t);
/// An oak leaf.
pub const LOBED: Outline = |t| OVAL(t) * (0.7 + 0.4 * t) * (1.0 - 0.7 * ((t * 4.0).fract() - 0.5).abs());

/// An atlas being drawn.
pub struct Canvas {
    colour: Vec<Vec4>,
    surface: Vec<Vec4>,
    cell: Cell,
}

impl Canvas {
    /// Clear all over.
    pub fn new() -> Self {
        let texels = (SIZE.x * SIZE.y) as usize;
        Self {
            colour: vec![Vec4::ZERO; texels],
            surface: vec![Vec4::new(0.5, 0.5, 0.5, 0.85); texels],
            cell: Cell { corner: Vec2::ZERO, size: SIZE },
        }
    }

    /// Directs the strokes that follow into a cell, and clips them to it.
    pub fn select(&mut self, cell: Cell) -> &mut Self {
        self.cell = cell;
        self
    }

    /// Draws a shape between two points, folded a little along its midrib.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, outline: Outline, ink: Ink) {
        let (from, to) = (self.cell.texel(from), self.cell.texel(to));
        let reach = width * self.cell.size.y / 4.0;
        let length = from.distance(to).max(0.01);
        let along = (to - from) / length;
        let low = (from.min(to) - reach - 0.5).max(self.cell.corner + 1.0);
        let high = (from.max(to) + reach + 1.5).min(self.cell.corner + self.cell.size - 1.0);
        for y in low.y as usize..high.y as usize {
            for x in low.x as usize..high.x as usize {
                let (dx, dy) = (x as f32 + 0.5 - from.x, y as f32 + 0.5 - from.y);
                let (t, aside) = ((dx * along.x + dy * along.y) / length, dy * along.x - dx * along.y);
                if !(0.0..=1.0).contains(&t) || aside.abs() > reach + 0.5 {
                    continue;
                }
                let cover = (reach * outline(t) - aside.abs() + 0.5).min(1.0);
                if cover > 0.0 {
                    let tilt = vec2(ink.tilt.x, -ink.tilt.y) + along.perp() * 0.18 * aside.signum();
                    let surface = Vec4::new(0.5 + tilt.x / 2.0, 0.5 + tilt.y / 2.0, 0.5, ink.sky);
                    self.blend(y * SIZE.x as usize + x, ink.colour, surface, cover);
                }
            }
        }
    }

    /// Draws a stem that leaves `from` towards `bend` and curves round to `to`, narrowing as it goes.
    pub fn curve(&mut self, [from, bend, to]: [Vec2; 3], widths: [f32; 2], ink: Ink) {
        const PIECES: usize = 6;
        for piece in 0..PIECES {
            let t = piece as f32 / PIECES as f32;
            let [start, end] = [t, t + 1.1 / PIECES as f32].map(|t| on_curve([from, bend, to], t));
            self.stroke(start, end, widths[0] + (widths[1] - widths[0]) * t, EVEN, ink);
        }
    }

    /// The material of leaves that are lit one by one, with the [`SOLID`] corner filled in.
    pub fn foliage(
        name: &str,
        translucency: f32,
        draw: impl Fn() -> Self + Send + Sync + 'static,
    ) -> Arc<Material> {
        let [colour, surface] = Texture::kept(name, move || {
            let mut canvas = draw();
            for index in (0..16).map(|texel| texel / 4 * SIZE.x as usize + texel % 4) {
                canvas.blend(index, Vec3::ONE, Vec4::new(0.5, 0.5, 0.5, 1.0), 1.0);
            }
            [texture(Encoding::Cutout, canvas.colour), texture(Encoding::Linear, canvas.surface)]
        });
        Arc::new(Standard { surface_map: Some(surface), ..cutout(colour, translucency) }.build(name))
    }

    /// The material of stems too thin to need normals of their own.
    pub fn herbage(self, name: &str) -> Arc<Material> {
        Arc::new(cutout(Arc::new(texture(Encoding::Cutout, self.colour)), 0.3).build(name))
    }

    fn blend(&mut self, index: usize, colour: Vec3, surface: Vec4, cover: f32) {
        let under = self.colour[index];
        let alpha = cover + under.w * (1.0 - cover);
        self.colour[index] = under.lerp(colour.extend(1.0), cover / alpha).with_w(alpha);
        self.surface[index] = self.surface[index].lerp(surface, cover / alpha);
    }
}

/// A point on a quadratic Bézier curve.
pub fn on_curve([from, bend, to]: [Vec2; 3], t: f32) -> Vec2 {
    from.lerp(bend, t).lerp(bend.lerp(to, t), t)
}

fn cutout(colour: Arc<Texture>, translucency: f32) -> Standard {
    Standard {
        colour_map: Some(colour),
        mapping: Mapping::Once,
        cutout: true,
        two_sided: true,
        translucency,
        sway: 1.0,
        ..Standard::default()
    }
}

fn texture(encoding: Encoding, texels: Vec<Vec4>) -> Texture {
    Texture::new(SIZE.x as usize, SIZE.y as usize, encoding, texels)
}
