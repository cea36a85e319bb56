//! The stored PVS. Rows stay packed until they are asked for.

use super::{Error, lumps::Record};

/// A leaf holds its cluster in sixteen bits, with a sign.
const MOST_CLUSTERS: usize = 1 << 15;

/// Which clusters can be seen from each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visibility {
    /// The count; for each cluster the offsets of what it sees and of what it hears; and the rows.
    bytes: Vec<u8>,
}

impl Visibility {
    pub(super) fn read(bytes: Vec<u8>) -> Result<Option<Self>, Error> {
        if bytes.len() < 4 || Record(&bytes).count(0) == 0 {
            return Ok(None);
        }
        let visibility = Self { bytes };
        let (clusters, length) = (visibility.clusters(), visibility.bytes.len());
        if clusters > MOST_CLUSTERS {
            return Err(Error::Limit(MOST_CLUSTERS, "clusters"));
        }
        if length < 4 + 8 * clusters || (0..clusters).any(|cluster| visibility.start(cluster) >= length) {
            return Err(Error::Damaged("its vis data has fewer rows than clusters".to_owned()));
        }
        Ok(Some(visibility))
    }

    /// How many rows there are.
    pub fn clusters(&self) -> usize {
        Record(&self.bytes).count(0)
    }

    fn start(&self, cluster: usize) -> usize {
        Record(&self.bytes).count(4 + 8 * cluster)
    }

    /// The clusters that any of these sees, themselves included, in order.
    pub fn seen_from(&self, clusters: &[usize]) -> Vec<usize> {
        let mut union = vec![0; self.clusters().div_ceil(8)];
        for &cluster in clusters {
            self.each_byte(cluster, |first, bits| union[first / 8] |= bits);
        }
        (0..self.clusters()).filter(|cluster| union[cluster / 8] >> (cluster % 8) & 1 == 1).collect()
    }

    /// The set bits of all rows.
    pub fn visible_pairs(&self) -> u64 {
        let mut pairs = 0;
        for cluster in 0..self.clusters() {
            self.each_byte(cluster, |_, bits| pairs += u64::from(bits.count_ones()));
        }
        pairs
    }

    /// Gives each byte of a row that is not zero, with the cluster of its lowest bit.
    fn each_byte(&self, cluster: usize, mut take: impl FnMut(usize, u8)) {
        let (clusters, mut first) = (self.clusters(), 0);
        let mut bytes = self.bytes[self.start(cluster)..].iter().copied();
        while let Some(bits) = bytes.next().filter(|_| first < clusters) {
            if bits == 0 {
                // A zero is followed by how many of them it stands for.
                first += 8 * usize::from(bytes.next().unwrap_or(1).max(1));
            } else {
                take(first, bits & (u8::MAX >> (first + 8).saturating_sub(clusters)));
                first += 8;
            }
        }
    }
}
