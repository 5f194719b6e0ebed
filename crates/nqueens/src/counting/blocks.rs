//! Placements on the odd columns, which a join takes 512 at a time: a bit, or *lane*, for each.

use super::bits::{Bits, LANES, transpose};
use super::buckets::Buckets;
use super::layer::Layer;
use super::lines::LineSet;
use super::subboard::{Signature, Subboard};

/// Signatures are sorted finely enough for about this many placements to tie.
const PLACEMENTS_IN_BUCKET: usize = LANES / 16;

pub struct Block {
    /// The lanes that hold a placement.
    pub filled: Bits,
    /// For each diagonal, the lanes whose placement takes it.
    pub taken: Box<[Bits]>,
    /// Each lane's key, counted from the start of the strip.
    pub keys: [u16; LANES],
    /// The central diagonals that every placement takes.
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
        Self::arranged(subboard, rows, layer, |lanes, blocks| {
            let keys = layer.strip_width.min(layer.odd_columns.len());
            for same_key in Buckets::sort(lanes, keys, |&lane| (lane.key.into(), lane)).iter() {
                blocks.extend(same_key);
                blocks.pad_byte();
            }
        })
    }

    /// In Gray-code order of signature, where neighbours differ least, so that a block shares much.
    pub fn by_signature(subboard: &Subboard, rows: LineSet, layer: &Layer) -> Self {
        Self::arranged(subboard, rows, layer, |lanes, blocks| {
            let bits = (lanes.len() / PLACEMENTS_IN_BUCKET).max(1).ilog2().min(Signature::BITS);
            let sorted = Buckets::sort(lanes, 1 << bits, |&lane| {
                let place = [1, 2, 4, 8].iter().fold(lane.signature, |code, by| code ^ code >> by);
                (usize::from(place) >> (Signature::BITS - bits), lane)
            });
            blocks.extend(sorted.span(0..sorted.count()));
        })
    }

    fn arranged(
        subboard: &Subboard,
        rows: LineSet,
        layer: &Layer,
        arrange: impl Fn(&[Lane], &mut Packer),
    ) -> Self {
        let width = layer.strip_width as u32;
        let mut strips = vec![Vec::new(); layer.odd_columns.len().div_ceil(layer.strip_width)];
        subboard.for_each_placement(rows, |placement, key| {
            let (strip, key) = (u32::from(key) / width, (u32::from(key) % width) as u16);
            let lane = Lane { diagonals: placement.diagonals, signature: placement.signature, key };
            strips[strip as usize].push(lane);
        });
        let pack = |lanes: Vec<Lane>| {
            let mut packer = Packer::new(2 * subboard.n);
            arrange(&lanes, &mut packer);
            packer.finish()
        };
        Self(strips.into_iter().map(pack).collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().flatten().map(|block| size_of::<Block>() + size_of_val(&*block.taken)).sum()
    }
}

/// Turns placements on their side, from a word for each to a vector for each diagonal.
struct Packer {
    diagonals: usize,
    blocks: Vec<Block>,
    lanes: usize,
    words: [Bits; 64],
    keys: [u16; LANES],
    shared: Signature,
}

impl Packer {
    /// A bit that no diagonal uses marks the lanes that are filled.
    const FILLED: usize = 63;

    fn new(diagonals: usize) -> Self {
        let (words, keys) = ([Bits::ZERO; 64], [0; LANES]);
        Self { diagonals, blocks: Vec::new(), lanes: 0, words, keys, shared: Signature::MAX }
    }

    fn extend(&mut self, lanes: &[Lane]) {
        for lane in lanes {
            if self.lanes == LANES {
                self.close_block();
            }
            self.words[self.lanes % 64].0[self.lanes / 64] = lane.diagonals | 1 << Self::FILLED;
            self.keys[self.lanes] = lane.key;
            self.shared &= lane.signature;
            self.lanes += 1;
        }
    }

    fn pad_byte(&mut self) {
        self.lanes = self.lanes.next_multiple_of(8);
    }

    fn close_block(&mut self) {
        transpose(&mut self.words);
        self.blocks.push(Block {
            filled: self.words[Self::FILLED],
            taken: self.words[..self.diagonals].into(),
            keys: self.keys,
            shared: self.shared,
        });
        (self.lanes, self.words, self.shared) = (0, [Bits::ZERO; 64], Signature::MAX);
    }

    fn finish(mut self) -> Vec<Block> {
        if self.lanes > 0 {
            self.close_block();
        }
        self.blocks.shrink_to_fit();
        self.blocks
    }
}
