//! The members from which bridges and tunnels are put together.
//!
//! Each is modelled once, straight and level, and an instance stretches, shears and bends it to fit. Masonry
//! keeps the size of its stones however it is stretched. So any number of structures is a few dozen draws,
//! which a mesh made for each would not be.

mod masonry;
mod steel;
mod stone;
mod tunnel;

use glam::Vec3;
use tidewater_scene::{Mesh, Model};
pub use tunnel::{BORE_CROWN, BORE_HALF_WIDTH, PORTAL_FILL, PORTAL_JAMB};

/// A part of a structure. Its origin is in the middle of its plan, and x runs along the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Member {
    /// A span of a viaduct from the middle of one pier to the next, hanging from the floor to its springing.
    Arch,
    /// A viaduct's battered pier, hanging from its top.
    Pier,
    /// A pier with a cutwater at each side, hanging from its top.
    Stem,
    /// Plain masonry, hanging from its top: abutments, their wing walls, and pilasters.
    Block,
    /// A course of dressed stone, hanging from its top.
    Cap,
    /// A wall with a string course and a coping, standing on the floor.
    Parapet,
    /// The pillar that ends a parapet.
    Newel,
    /// A panel of riveted plate girder, standing on its bottom flange.
    Girder,
    /// A steel floor on cross girders, hanging from its top.
    Floor,
    /// A steel column, hanging from its top.
    Column,
    /// Loose stone under the ballast, hanging from its top.
    Bed,
    /// A ring of tunnel, standing on its floor.
    Lining,
    /// Sooty masonry that hangs from its top, and closes a tunnel where it ends, forks or crosses another.
    Bulkhead,
    /// A head wall for one track. Its origin is on its face, and x runs into the hill.
    Portal,
    /// The same for two tracks or more.
    WidePortal,
    /// A wall beside a portal, hanging from the top of its face, with the hill towards +y.
    Wing,
}

impl Member {
    /// Its length, width and height as modelled, in metres. A tunnel's parts are measured by their bore.
    pub const fn size(self) -> Vec3 {
        const BORE: f32 = 2.0 * BORE_HALF_WIDTH;
        match self {
            Self::Arch => Vec3::new(14.0, 5.8, 7.4),
            Self::Pier => Vec3::new(1.8, 5.8, 12.0),
            Self::Stem => Vec3::new(1.6, 5.8, 6.0),
            Self::Block => Vec3::new(4.0, 5.8, 6.0),
            Self::Cap => Vec3::new(2.0, 6.0, 0.4),
            Self::Parapet => Vec3::new(3.6, 0.45, 1.55),
            Self::Newel => Vec3::new(1.1, 0.8, 1.95),
            Self::Girder => Vec3::new(3.0, 0.45, 1.9),
            Self::Floor => Vec3::new(3.0, 5.8, 0.6),
            Self::Column => Vec3::new(0.7, 0.7, 8.0),
            Self::Bed => Vec3::new(4.0, 5.0, 0.2),
            Self::Lining => Vec3::new(6.0, BORE, BORE_CROWN),
            Self::Bulkhead => Vec3::new(2.0, 0.5, BORE_CROWN),
            Self::Portal => Vec3::new(1.0, BORE, BORE_CROWN),
            Self::WidePortal => Vec3::new(1.0, BORE + 4.5, BORE_CROWN * 1.2),
            Self::Wing => Vec3::new(8.0, 0.8, 16.0),
        }
    }

    /// Generates its model.
    pub fn model(self) -> Model {
        let size = self.size();
        let parts = match self {
            Self::Arch => masonry::arch(size),
            Self::Pier => masonry::pier(size),
            Self::Stem => masonry::stem(size),
            Self::Block => masonry::block(size),
            Self::Cap => masonry::cap(size),
            Self::Parapet => masonry::parapet(size),
            Self::Newel => masonry::newel(size),
            Self::Girder => steel::girder(size),
            Self::Floor => steel::floor(size),
            Self::Column => steel::column(size),
            Self::Bed => masonry::bed(size),
            Self::Lining => tunnel::lining(size),
            Self::Bulkhead => tunnel::bulkhead(size),
            Self::Portal | Self::WidePortal => tunnel::portal(size),
            Self::Wing => tunnel::wing(size),
        };
        Model { name: format!("{self:?}").to_lowercase(), parts }
    }
}

/// Dims the sky light at each vertex. Baking it would not do, since what shades a member is other members.
fn shade(mesh: &mut Mesh, open: impl Fn(Vec3, Vec3) -> f32) {
    for vertex in &mut mesh.vertices {
        vertex.colour[3] = (open(vertex.position, vertex.normal) * 255.0) as u8;
    }
}
