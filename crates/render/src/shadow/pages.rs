//! Sets of pages: the squares in which a shadow map is kept or drawn again.

use glam::{IVec2, UVec4, Vec2, Vec4};

/// Pages along a side of a map.
pub(crate) const PAGES: i32 = u32::BITS as i32;

/// A rectangle of pages, from `low` up to but not including `high`. Rows count down the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub low: IVec2,
    pub high: IVec2,
}

impl Block {
    /// The pages of a map that a rectangle touches, given in pages from the map's corner.
    #[inline]
    pub(crate) fn under(low: Vec2, high: Vec2) -> Self {
        let within = |at: Vec2| at.clamp(Vec2::ZERO, Vec2::splat(PAGES as f32)).as_ivec2();
        Self { low: within(low), high: within(high + 1.0) }
    }

    fn rows(self) -> std::ops::Range<usize> {
        self.low.y as usize..self.high.y.max(self.low.y) as usize
    }

    fn columns(self) -> u32 {
        (((1_u64 << self.high.x) - 1) & !((1_u64 << self.low.x) - 1)) as u32
    }
}

/// A bit for each page of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pages([u32; PAGES as usize]);

impl Pages {
    pub(crate) const ALL: Self = Self([u32::MAX; PAGES as usize]);

    /// Four rows to each vector, as a shader reads them.
    pub(crate) fn packed(&self) -> [UVec4; PAGES as usize / 4] {
        bytemuck::cast(self.0)
    }

    pub(crate) fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    #[inline]
    pub(crate) fn meets(&self, block: Block) -> bool {
        self.0[block.rows()].iter().any(|row| row & block.columns() != 0)
    }

    /// The same for a rectangle that touches the map, as its least and its greatest corner in pages.
    #[inline]
    pub(crate) fn meets_rectangle(&self, corners: Vec4) -> bool {
        /// Adding this leaves the nearest whole number in a float's low bits, for all four at once.
        const ROUNDER: f32 = (3 << 22) as f32;
        // An edge that is on a border may be given the page beyond it.
        let within = (corners + Vec4::new(-0.5001, -0.5001, -0.4999, -0.4999))
            .clamp(Vec4::ZERO, Vec4::splat(PAGES as f32 - 1.0));
        let [left, top, right, bottom] =
            (within + ROUNDER).to_array().map(|page| page.to_bits() % PAGES as u32);
        let (top, bottom) = (top as usize, bottom as usize);
        let between = self.0.get(top + 1..bottom).unwrap_or_default();
        let rows = between.iter().fold(self.0[top] | self.0[bottom], |rows, row| rows | row);
        rows & (u32::MAX << left) & (u32::MAX >> (PAGES as u32 - 1 - right)) != 0
    }

    pub(crate) fn holds(&self, block: Block) -> bool {
        self.0[block.rows()].iter().all(|row| !row & block.columns() == 0)
    }

    pub(crate) fn insert(&mut self, block: Block) {
        self.0[block.rows()].iter_mut().for_each(|row| *row |= block.columns());
    }

    pub(crate) fn remove(&mut self, block: Block) {
        self.0[block.rows()].iter_mut().for_each(|row| *row &= !block.columns());
    }

    pub(crate) fn with(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    pub(crate) fn within(&self, block: Block) -> Self {
        Self(std::array::from_fn(
            |row| if block.rows().contains(&row) { self.0[row] & block.columns() } else { 0 },
        ))
    }

    /// The same pages as a map sees them that has moved on by `step`. Those it has left are dropped.
    pub(crate) fn scrolled(&self, step: IVec2) -> Self {
        let slide = |row: &u32| {
            if step.x < 0 {
                row.unbounded_shl(step.x.unsigned_abs())
            } else {
                row.unbounded_shr(step.x as u32)
            }
        };
        Self(std::array::from_fn(|row| {
            row.checked_add_signed(step.y as isize).and_then(|old| self.0.get(old)).map_or(0, slide)
        }))
    }

    /// The least block that holds them all.
    pub(crate) fn bounds(&self) -> Option<Block> {
        let columns = self.0.iter().fold(0, |all, row| all | row);
        let (top, bottom) =
            (self.0.iter().position(|row| *row != 0)?, self.0.iter().rposition(|row| *row != 0)?);
        Some(Block {
            low: IVec2::new(columns.trailing_zeros() as i32, top as i32),
            high: IVec2::new(PAGES - columns.leading_zeros() as i32, bottom as i32 + 1),
        })
    }

    /// A few blocks that cover them, and nothing of `spared`.
    pub(crate) fn cover(mut self, spared: &Self) -> Vec<Block> {
        let mut blocks = Vec::new();
        while let Some(bounds) = self.bounds() {
            let low = IVec2::new(self.0[bounds.low.y as usize].trailing_zeros() as i32, bounds.low.y);
            let mut block = Block { low, high: low + 1 };
            for (back, on) in [(IVec2::ZERO, IVec2::X), (IVec2::ZERO, IVec2::Y), (IVec2::X, IVec2::ZERO)] {
                loop {
                    let grown = Block {
                        low: (block.low - back).max(bounds.low),
                        high: (block.high + on).min(bounds.high),
                    };
                    if grown == block || spared.meets(grown) {
                        break;
                    }
                    block = grown;
                }
            }
            self.remove(block);
            blocks.push(block);
        }
        blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(blocks: &[[i32; 4]]) -> Pages {
        let mut pages = Pages::default();
        for [left, top, right, bottom] in blocks {
            pages.insert(Block { low: IVec2::new(*left, *top), high: IVec2::new(*right, *bottom) });
        }
        pages
    }

    #[test]
    fn scrolling_keeps_the_pages_that_are_still_on_the_map() {
        let all = pages(&[[0, 0, 32, 32]]);
        assert_eq!(all.scrolled(IVec2::new(3, -2)), pages(&[[0, 2, 29, 32]]));
        assert_eq!(pages(&[[4, 4, 6, 5]]).scrolled(IVec2::new(-1, 4)), pages(&[[5, 0, 7, 1]]));
        assert_eq!(all.scrolled(IVec2::new(-32, 0)).count() + all.scrolled(IVec2::new(0, 4000)).count(), 0);
    }

    #[test]
    fn a_rectangle_meets_the_pages_that_it_touches() {
        let one = pages(&[[4, 9, 5, 10]]);
        let meets = |corners: [f32; 4]| one.meets_rectangle(corners.into());
        assert!(
            meets([4.2, 9.2, 4.3, 9.3]) && meets([-8.0, -8.0, 4.01, 9.01]) && meets([4.99, 2.0, 50.0, 50.0])
        );
        assert!(
            !meets([5.01, 0.0, 32.0, 32.0])
                && !meets([0.0, 0.0, 32.0, 8.99])
                && !meets([0.0, 10.01, 9.0, 11.0])
        );
    }

    #[test]
    fn a_cover_takes_in_every_page_and_none_that_is_spared() {
        let wanted = pages(&[[2, 2, 20, 4], [2, 4, 4, 30], [25, 25, 32, 32]]);
        let spared = pages(&[[0, 0, 32, 32]]).without(&wanted);
        let blocks = wanted.cover(&spared);
        let mut covered = Pages::default();
        blocks.iter().for_each(|block| covered.insert(*block));
        assert_eq!((covered, blocks.len()), (wanted, 3));
        assert_eq!(wanted.cover(&Pages::default()), [wanted.bounds().unwrap()]);
    }
}
