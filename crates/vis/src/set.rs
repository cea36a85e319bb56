//! Sets of clusters, a bit for each.

/// Some of a map's clusters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClusterSet {
    pub(crate) words: Vec<u64>,
}

impl ClusterSet {
    /// None of a map's `clusters`.
    pub fn new(clusters: usize) -> Self {
        Self { words: vec![0; clusters.div_ceil(64)] }
    }

    /// Those of `members` that a map of `clusters` has.
    pub fn of(clusters: usize, members: impl IntoIterator<Item = u32>) -> Self {
        let mut set = Self::new(clusters);
        members
            .into_iter()
            .filter(|&member| (member as usize) < clusters)
            .for_each(|member| set.insert(member));
        set
    }

    /// Whether it has the cluster. It has none that the map lacks.
    pub fn contains(&self, cluster: u32) -> bool {
        self.words.get(cluster as usize / 64).is_some_and(|word| word >> (cluster % 64) & 1 == 1)
    }

    /// Adds a cluster, which the map must have.
    pub fn insert(&mut self, cluster: u32) {
        self.words[cluster as usize / 64] |= 1 << (cluster % 64);
    }

    /// Takes out a cluster, which the map must have.
    pub fn remove(&mut self, cluster: u32) {
        self.words[cluster as usize / 64] &= !(1 << (cluster % 64));
    }

    /// The clusters, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.words).flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }

    /// How many clusters it has.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Adds the other's clusters.
    pub fn unite(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    /// Keeps only the clusters that the other has too.
    pub fn intersect(&mut self, other: &Self) {
        let others = other.words.iter().chain(std::iter::repeat(&0));
        self.words.iter_mut().zip(others).for_each(|(word, other)| *word &= other);
    }

    /// Takes out the other's clusters.
    pub fn subtract(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
    }
}

/// The places of a word's set bits, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
