//! A count for each cell of a strip.

/// Even keys are kept this many together: one for each byte of a word.
pub const TILE: usize = 8;

/// The counts of one odd key with eight even keys.
pub type Tile = [u32; TILE];

/// Column after column of tiles, each column with a tile for every odd key.
#[derive(Default)]
pub struct Counts {
    tiles: Vec<Tile>,
    odd_keys: usize,
}

impl Counts {
    pub fn reset(&mut self, odd_keys: usize, even_keys: usize) {
        self.odd_keys = odd_keys;
        self.tiles.clear();
        self.tiles.resize(odd_keys * even_keys.div_ceil(TILE), [0; TILE]);
    }

    /// A function from an odd and an even key to their count. It holds all that it needs by value,
    /// so that a loop can keep that in registers.
    pub fn reader(&self) -> impl Fn(usize, usize) -> u32 + Copy {
        let (tiles, odd_keys) = (&self.tiles[..], self.odd_keys);
        move |odd_key, even_key| tiles[even_key / TILE * odd_keys + odd_key][even_key % TILE]
    }

    /// The tiles of even keys `TILE * index` and up.
    #[inline(always)]
    pub fn column(&mut self, index: usize) -> &mut [Tile] {
        &mut self.tiles[index * self.odd_keys..][..self.odd_keys]
    }
}

/// For each of the eight even keys, the sum of the products of two columns' counts.
#[inline(always)]
pub fn dot(these: &[Tile], those: &[Tile]) -> [u64; TILE] {
    let mut sums = [0; TILE];
    for (this, that) in these.iter().zip(those) {
        for key in 0..TILE {
            sums[key] += u64::from(this[key]) * u64::from(that[key]);
        }
    }
    sums
}
