//! The fewest moves from every position of the Inglenook, by one search outwards from the goal.
//!
//! A move can be taken back by another, so the distance from the goal is the distance to it. Wagons are named by their
//! place in the wanted order, and the three that are not wanted are alike, so one table serves every deal.

use std::{collections::VecDeque, sync::LazyLock};

/// The wagons that the engine can take into the headshunt, and that each siding holds.
pub(crate) const CAPACITIES: [usize; 4] = [3, 5, 3, 3];
/// The wagons that are wanted, which are numbered from 0 next to the points.
pub(crate) const WANTED: usize = 5;
/// The number of each of the others.
pub const SPARE: u8 = WANTED as u8;
/// All the wagons.
pub const WAGONS: usize = 8;

const UNREACHED: u8 = u8::MAX;

static MOVES: LazyLock<Vec<u8>> = LazyLock::new(search);

/// The fewest moves that finish the puzzle. The `rows` are the wagons on the engine, from it outwards, and those in
/// each siding, from the points inwards. There is none if a row is too long, or these are not the eight wagons.
pub fn fewest_moves(rows: [&[u8]; 4]) -> Option<usize> {
    let mut wagons = rows.concat();
    wagons.sort_unstable();
    let position = Position::new(rows).filter(|_| wagons == [0, 1, 2, 3, 4, SPARE, SPARE, SPARE])?;
    Some(MOVES[position.key()]).filter(|&moves| moves != UNREACHED).map(usize::from)
}

#[derive(Clone, Copy)]
struct Position {
    /// The rows, end to end.
    wagons: [u8; WAGONS],
    lengths: [u8; 4],
}

impl Position {
    fn new(rows: [&[u8]; 4]) -> Option<Self> {
        let (mut wagons, mut filled) = ([SPARE; WAGONS], 0);
        for (row, capacity) in rows.into_iter().zip(CAPACITIES) {
            wagons
                .get_mut(filled..filled + row.len())
                .filter(|_| row.len() <= capacity)?
                .copy_from_slice(row);
            filled += row.len();
        }
        Some(Self { wagons, lengths: rows.map(|row| row.len() as u8) })
    }

    fn rows(&self) -> [&[u8]; 4] {
        let mut rest = &self.wagons[..];
        self.lengths.map(|length| rest.split_off(..usize::from(length)).unwrap_or_default())
    }

    /// Three bits for the place of each wanted wagon, and seven for the lengths of the first three rows.
    fn key(&self) -> usize {
        let wanted = self.wagons.iter().enumerate().filter(|(_, wagon)| **wagon != SPARE);
        let places = wanted.fold(0, |key, (place, wagon)| key | place << (3 * wagon));
        let [engine, long, middle, _] = self.lengths.map(usize::from);
        places | engine << 15 | long << 17 | middle << 20
    }
}

fn search() -> Vec<u8> {
    let (mut moves, spares) = (vec![UNREACHED; 1 << 22], [SPARE; 3]);
    let goal = |count| Position::new([&[], &[0, 1, 2, 3, 4], &spares[..count], &spares[count..]]);
    let mut queue = VecDeque::from_iter((0..=3).filter_map(goal));
    queue.iter().for_each(|goal| moves[goal.key()] = 0);
    while let Some(position) = queue.pop_front() {
        let (rows, further) = (position.rows(), moves[position.key()] + 1);
        for siding in 1..4 {
            let (mut joined, length) = ([SPARE; WAGONS], rows[0].len() + rows[siding].len());
            joined[..rows[0].len()].copy_from_slice(rows[0]);
            joined[rows[0].len()..length].copy_from_slice(rows[siding]);
            for kept in length.saturating_sub(CAPACITIES[siding])..=length.min(CAPACITIES[0]) {
                let mut rows = rows;
                (rows[0], rows[siding]) = joined[..length].split_at(kept);
                if let Some(next) = Position::new(rows).filter(|next| moves[next.key()] == UNREACHED) {
                    moves[next.key()] = further;
                    queue.push_back(next);
                }
            }
        }
    }
    moves
}
