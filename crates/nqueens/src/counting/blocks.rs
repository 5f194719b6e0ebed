//! Placements on the odd columns, which a join takes 512 at a time: a bit, or *lane*, for each.

use super::bits::{Bits, LANES, bit_planes};
use super::buckets::Buckets;
use super::layer::Layer;
use super::lines::LineSet;
use super::subboard::{CENTRAL, Signature, Subboard};

/// A bit that no diagonal uses marks a lane that is not padding.
const FILLED: usize = 63;

/// So many lanes are enough to tell which diagonal is the busiest.
const SAMPLE: usize = 256;

pub struct Block {
    /// The lanes that hold a placement.
    pub filled: Bits,
    /// For each diagonal, the lanes whose placement takes it.
    pub taken: Box<[Bits]>,
    /// Each lane's key, counted from the start of the strip.
    pub keys: [u16; LANES],
    /// The central diagonals that every lane takes.
    pub shared: Signature,
}

/// The blocks of each strip of keys.
pub struct Strips(pub Vec<Vec<Block>>);

#[derive(Clone, Copy, Default)]
struct Lane {
    diagonals: u64,
    signature: Signature,
    key: u16,
}

impl Strips {
    /// In order of key, and padded so that the eight lanes of a byte have the same one.
    pub fn by_key(subboard: &Subboard, rows: LineSet, layer: &Layer) -> Self {
        Self::arranged(subboard, rows, layer, |lanes| {
            let mut padded = Vec::with_capacity(2 * lanes.len());
            for same_key in lanes.chunk_by(|a, b| a.key == b.key) {
                padded.extend_from_slice(same_key);
                let padding = Lane { diagonals: 0, ..same_key[0] };
                padded.resize(padded.len().next_multiple_of(8), padding);
            }
            padded
        })
    }

    /// In an order that makes the lanes of a block share central diagonals.
    pub fn by_diagonals(subboard: &Subboard, rows: LineSet, layer: &Layer) -> Self {
        Self::arranged(subboard, rows, layer, |lanes| {
            let mut gathered = 0;
            while lanes.len() - gathered > LANES {
                gathered += gather(&mut lanes[gathered..], 0);
            }
            lanes.to_vec()
        })
    }

    fn arranged(
        subboard: &Subboard,
        rows: LineSet,
        layer: &Layer,
        arrange: impl Fn(&mut [Lane]) -> Vec<Lane>,
    ) -> Self {
        let lanes = subboard.placements(rows, |placement, key| Lane {
            diagonals: placement.diagonals | 1 << FILLED,
            signature: placement.signature,
            key,
        });
        let mut by_key = Buckets::sort(lanes, subboard.wanted, |lane| lane.key);
        let strips = (0..subboard.wanted.div_ceil(layer.strip_width)).map(|strip| {
            let keys = layer.strip(strip);
            let first_key = keys.start as u16;
            let lanes = arrange(by_key.span(keys));
            lanes.chunks(LANES).map(|lanes| Block::new(subboard.n, first_key, lanes)).collect()
        });
        Self(strips.collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().flatten().map(|block| size_of::<Block>() + size_of_val(&*block.taken)).sum()
    }
}

impl Block {
    fn new(n: usize, first_key: u16, lanes: &[Lane]) -> Self {
        let planes = bit_planes(lanes.iter().map(|lane| lane.diagonals));
        Self {
            filled: planes[FILLED],
            taken: planes[..2 * n].into(),
            keys: std::array::from_fn(|lane| {
                lanes.get(lane).map_or(0, |lane| lane.key - first_key)
            }),
            shared: lanes.iter().fold(Signature::MAX, |shared, lane| shared & lane.signature),
        }
    }
}

/// Moves whole blocks to the front that share as many diagonals as can be found, and returns their
/// length. There is at least a block of `lanes`, and all take the diagonals in `shared`. The lanes
/// that are left over go back to the caller, where they may find better company.
fn gather(lanes: &mut [Lane], shared: Signature) -> usize {
    let mut gathered = 0;
    while let rest = &mut lanes[gathered..]
        && rest.len() >= LANES
        && let Some(diagonal) = busiest(rest, shared)
        && let taking @ LANES.. = move_to_front(rest, diagonal)
    {
        gathered += gather(&mut rest[..taking], shared | diagonal);
    }
    gathered.max(LANES)
}

/// The central diagonal outside `shared` that the most lanes take.
fn busiest(lanes: &[Lane], shared: Signature) -> Option<Signature> {
    let sample: Vec<_> =
        lanes.iter().step_by(lanes.len().div_ceil(SAMPLE)).map(|lane| lane.signature).collect();
    let takers = |diagonal: &Signature| -> u16 {
        sample.iter().map(|signature| u16::from(signature & diagonal != 0)).sum()
    };
    (0..CENTRAL).map(|bit| 1 << bit).filter(|diagonal| shared & diagonal == 0).max_by_key(takers)
}

/// Returns how many lanes take `diagonal`.
fn move_to_front(lanes: &mut [Lane], diagonal: Signature) -> usize {
    let mut moved = 0;
    for place in 0..lanes.len() {
        // Swapping every lane spares a branch that could not be predicted.
        let takes = lanes[place].signature & diagonal != 0;
        lanes.swap(moved, place);
        moved += usize::from(takes);
    }
    moved
}
