//! What an earlier run has derived from a ground. Only one that has not been edited has any: an edit's tiles would seldom
//! be wanted again.

use bytemuck::Pod;
use tidewater_cache::Key;

use crate::{Ground, TILE_CELLS, Tile, TileBounds, TileKey};

const CORNERS: usize = (TILE_CELLS + 1) * (TILE_CELLS + 1);

impl Ground {
    /// A list that depends on nothing but the ground and its `kind`, from the process's cache if it is there.
    pub fn kept<T: Pod>(&self, kind: &str, make: impl FnOnce() -> Vec<T>) -> Vec<T> {
        match tidewater_cache::shared().and_then(|_| self.key()) {
            Some(own) => tidewater_cache::kept(|| Key::of((kind, own)), make),
            None => make(),
        }
    }
}

impl Tile {
    /// The same as [`Tile::new`], from the process's cache if it is there.
    pub fn kept(ground: &Ground, key: TileKey) -> Self {
        Self::kept_as("tile", Self::new, ground, key)
    }

    /// The same for [`Tile::draft`].
    pub fn kept_draft(ground: &Ground, key: TileKey) -> Self {
        Self::kept_as("sketch", Self::sketch, ground, key).enlarged()
    }

    fn kept_as(kind: &str, make: fn(&Ground, TileKey) -> Self, ground: &Ground, key: TileKey) -> Self {
        let Some((cache, own)) = tidewater_cache::shared().and_then(|cache| Some((cache, ground.key()?)))
        else {
            return make(ground, key);
        };
        let entry = Key::of((kind, own, key));
        cache.read(entry).and_then(|bytes| Self::from_bytes(key, &bytes)).unwrap_or_else(|| {
            let tile = make(ground, key);
            // Few have voids.
            if tile.voids.is_empty() {
                cache.write(entry, &tile.to_bytes());
            }
            tile
        })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let [colours, normals, grains] =
            [&self.colours, &self.normals, &self.grains].map(|it| it.as_flattened());
        [bytemuck::bytes_of(&self.bounds), bytemuck::cast_slice(&self.heights), colours, normals, grains]
            .concat()
    }

    fn from_bytes(key: TileKey, mut bytes: &[u8]) -> Option<Self> {
        let (bounds, heights) = (take::<TileBounds>(&mut bytes, 1)?[0], take(&mut bytes, CORNERS)?);
        let texels = bytes.len() / size_of::<[[u8; 4]; 3]>();
        let mut map = || take(&mut bytes, texels);
        Some(Self {
            key,
            bounds,
            heights,
            colours: map()?,
            normals: map()?,
            grains: map()?,
            voids: Vec::new(),
        })
    }
}

fn take<T: Pod>(bytes: &mut &[u8], count: usize) -> Option<Vec<T>> {
    bytes.split_off(..count * size_of::<T>()).map(bytemuck::pod_collect_to_vec)
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::{Bounds, HeightField, Works};

    fn ground(base: f64, works: Works) -> Ground {
        Ground::new(HeightField::flat(500.0, 4.0, base), works)
    }

    #[test]
    fn a_tile_comes_back_as_it_was() {
        let key = TileKey { level: 9, column: 0, row: -1 };
        let tile = Tile::new(&ground(3.0, Works::default()), key);
        let parts = |it: Tile| (format!("{:?}", it.bounds), it.heights, it.colours, it.normals, it.grains);
        assert!(Tile::from_bytes(key, &tile.to_bytes()).map(parts) == Some(parts(tile)));
    }

    #[test]
    fn grounds_share_a_key_only_if_they_are_alike_and_unedited() {
        let plain = || ground(3.0, Works::default());
        let mut raised = HeightField::flat(500.0, 4.0, 3.0);
        raised.set_tile((0, 0), [301; _]);
        let others = [
            ground(3.01, Works::default()),
            Ground::new(raised, Works::default()),
            ground(3.0, Works { sea: Some(0.0), ..Works::default() }),
            ground(3.0, Works { shades: vec![(DVec2::ZERO, 2.0)], ..Works::default() }),
        ];
        assert!(plain().key().is_some() && plain().key() == plain().key());
        assert!(others.iter().all(|other| other.key() != plain().key()));
        let mut edited = plain().successor();
        edited.reshape(HeightField::flat(500.0, 4.0, 4.0), [Bounds::WORLD]);
        assert_eq!(edited.key(), None);
    }
}
