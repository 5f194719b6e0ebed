//! Placements on the odd columns, which a join takes 512 at a time: a bit, or *lane*, for each.

use super::bits::{Bits, LANES, bit_planes};
use super::buckets::Buckets;
use super::gather::{Lane, gather};
use super::layer::Layer;
use super::lines::LineSet;
use super::subboard::{Signature, Subboard};

/// A bit that no diagonal uses marks a lane that is not padding.
const FILLED: usize = 63;

/// How the lanes are laid out, and so which join takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// In order of key, and padded so that the eight lanes of a byte have the same one.
    Bytes,
    /// The same within each block, but the lanes of a block are chosen to share diagonals.
    GatheredBytes,
    /// Chosen to share diagonals, whatever their keys. This one is for the sparse join.
    GatheredLanes,
}

pub struct Block {
    /// The lanes that hold a placement.
    pub filled: Bits,
    /// For each diagonal, the lanes whose placement takes it.
    pub taken: Box<[Bits]>,
    /// Each lane's key, counted from the start of the strip.
    pub keys: [u16; LANES],
    /// The central diagonals that every lane takes, if they were gathered.
    pub shared: Signature,
}

/// The blocks of each strip of keys.
pub struct Strips(pub Vec<Vec<Block>>);

impl Strips {
    pub fn new(subboard: &Subboard, rows: LineSet, layer: &Layer, layout: Layout) -> Self {
        let by_key = {
            let lanes = subboard.placements(rows, |placement, key| Lane {
                diagonals: placement.diagonals | 1 << FILLED,
                signature: placement.signature,
                key,
            });
            Buckets::sort(&lanes, subboard.wanted, |lane| lane.key)
        };
        let grain = if layout == Layout::GatheredLanes { 1 } else { 8 };
        let strips = (0..subboard.wanted.div_ceil(layer.strip_width)).map(|strip| {
            let (keys, mut lanes) = (layer.strip(strip), Vec::new());
            for (key, same_key) in (0..).zip(keys.clone().map(|key| by_key.bucket(key))) {
                lanes.extend(same_key.iter().map(|&lane| Lane { key, ..lane }));
                let padding = Lane { diagonals: 0, signature: Signature::MAX, key };
                lanes.resize(lanes.len().next_multiple_of(grain), padding);
            }
            if layout != Layout::Bytes {
                gather(&mut lanes, keys.len(), grain);
            }
            lanes.chunks(LANES).map(|lanes| Block::new(subboard.n, lanes, layout)).collect()
        });
        Self(strips.collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().flatten().map(|block| size_of::<Block>() + size_of_val(&*block.taken)).sum()
    }
}

impl Block {
    fn new(n: usize, lanes: &[Lane], layout: Layout) -> Self {
        let planes = bit_planes(lanes.iter().map(|lane| lane.diagonals));
        let mut keys = [0; LANES];
        keys.iter_mut().zip(lanes).for_each(|(key, lane)| *key = lane.key);
        let shared = match layout {
            Layout::Bytes => 0,
            _ => lanes.iter().fold(Signature::MAX, |shared, lane| shared & lane.signature),
        };
        Self { filled: planes[FILLED], taken: planes[..2 * n].into(), keys, shared }
    }
}
