//! What fills a brush or a leaf.

use std::ops::{BitAnd, BitOr};

/// A set of kinds of filling. A leaf has those of all the brushes in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contents(u16);

impl Contents {
    /// Air; also hint and skip brushes.
    pub const EMPTY: Self = Self(0);
    /// The only kind that stops sight and the leak flood.
    pub const SOLID: Self = Self(1);
    /// Translucent or alpha-tested.
    pub const WINDOW: Self = Self(1 << 1);
    /// Lets bullets pass, or is invisible.
    pub(crate) const GRATE: Self = Self(1 << 2);
    /// `%compileslime`.
    pub const SLIME: Self = Self(1 << 3);
    /// `%compilewater`.
    pub const WATER: Self = Self(1 << 4);
    /// `%compilenonsolid` or `%compileblocklos`.
    pub(crate) const NON_SOLID: Self = Self(1 << 5);
    /// The brush of a `func_areaportal`.
    pub(crate) const AREA_PORTAL: Self = Self(1 << 6);
    /// Stops only players or NPCs.
    pub(crate) const CLIP: Self = Self(1 << 7);
    /// Water or slime.
    pub const LIQUID: Self = Self(Self::WATER.0 | Self::SLIME.0);
    /// Window or grate.
    pub const SEE_THROUGH: Self = Self(Self::WINDOW.0 | Self::GRATE.0);

    /// Whether it has any of these.
    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    /// Whether it stops sight and the leak flood.
    pub fn is_solid(self) -> bool {
        self.has(Self::SOLID)
    }

    /// Whether it is water or slime.
    pub fn is_liquid(self) -> bool {
        self.has(Self::LIQUID)
    }

    /// The kind whose face shows where the two meet: the first, in the order above, that only one of them has.
    /// Areaportals and clips show none.
    #[must_use]
    pub(crate) fn boundary_with(self, other: Self) -> Self {
        let differing = (self.0 ^ other.0) & (Self::AREA_PORTAL.0 - 1);
        Self(differing & differing.wrapping_neg())
    }

    /// Less these.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Contents {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Contents {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
