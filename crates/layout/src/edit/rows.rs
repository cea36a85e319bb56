//! A difference between two lists.

/// Rows to take out of a list and rows to put in.
#[derive(Clone, Debug)]
pub struct Rows<T> {
    /// Places in the list as it is, in order.
    out: Vec<usize>,
    /// Rows with their places in the list as it will be, in order.
    new: Vec<(usize, T)>,
}

impl<T> Rows<T> {
    /// Adds rows to the end of a list.
    pub fn append(list: &[T], rows: impl IntoIterator<Item = T>) -> Self {
        Self { out: Vec::new(), new: (list.len()..).zip(rows).collect() }
    }

    /// Takes out the rows at some places, which are in order.
    pub fn remove(places: impl IntoIterator<Item = usize>) -> Self {
        Self { out: places.into_iter().collect(), new: Vec::new() }
    }

    /// Replaces the rows at some places, which are in order.
    pub fn replace(rows: impl IntoIterator<Item = (usize, T)>) -> Self {
        let new = Vec::from_iter(rows);
        Self { out: new.iter().map(|(place, _)| *place).collect(), new }
    }

    /// Turns one list into another. It is smallest if rows were only replaced, or only taken out and appended.
    pub fn between(old: &[T], new: &[T]) -> Self
    where
        T: Clone + PartialEq,
    {
        let replaced = (old.len() == new.len()).then(|| {
            Self::replace(
                new.iter()
                    .enumerate()
                    .filter(|(place, row)| old[*place] != **row)
                    .map(|(at, row)| (at, row.clone())),
            )
        });
        let mut kept = 0;
        let is_gone = |place: &usize| {
            let is_kept = new.get(kept) == Some(&old[*place]);
            kept += usize::from(is_kept);
            !is_kept
        };
        let out = Vec::from_iter((0..old.len()).filter(is_gone));
        let thinned = || Self { out: out.clone(), new: (kept..).zip(new[kept..].iter().cloned()).collect() };
        replaced.filter(|rows| rows.out.len() <= out.len()).unwrap_or_else(thinned)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.out.is_empty() && self.new.is_empty()
    }

    /// Changes the list and becomes its own inverse, in one pass from the first place that changes. `seen` is shown
    /// every row that comes or goes.
    pub(super) fn apply(&mut self, list: &mut Vec<T>, mut seen: impl FnMut(&T)) {
        self.new.iter().for_each(|(_, row)| seen(row));
        let places = Vec::from_iter(self.new.iter().map(|(place, _)| *place));
        if places == self.out {
            self.new.iter_mut().for_each(|(place, row)| std::mem::swap(&mut list[*place], row));
        } else {
            let first = self.out.iter().chain(&places).copied().min().unwrap_or(list.len());
            let mut out = std::mem::replace(&mut self.out, places).into_iter().peekable();
            let mut new = std::mem::take(&mut self.new).into_iter().peekable();
            for (place, row) in (first..).zip(list.split_off(first)) {
                if out.next_if_eq(&place).is_some() {
                    self.new.push((place, row));
                    continue;
                }
                while let Some((_, added)) = new.next_if(|(place, _)| *place == list.len()) {
                    list.push(added);
                }
                list.push(row);
            }
            list.extend(new.map(|(_, row)| row));
        }
        self.new.iter().for_each(|(_, row)| seen(row));
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..<_>::default() })]
        #[test]
        fn a_difference_leads_there_and_back(old in vec(0..4_u8, 0..9), new in vec(0..4_u8, 0..9)) {
            let (mut rows, mut list) = (Rows::between(&old, &new), old.clone());
            for wanted in [&new, &old, &new] {
                rows.apply(&mut list, |_| {});
                prop_assert_eq!(&list, wanted);
            }
        }
    }
}
