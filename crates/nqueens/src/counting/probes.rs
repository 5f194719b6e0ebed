//! Placements on the even columns, which a join takes one at a time.

use std::ops::Range;

use super::bits::{Bits, LANES, bit_planes};
use super::buckets::Buckets;
use super::lines::LineSet;
use super::subboard::{CENTRAL, MAX_PAIRS, Signature, Subboard};
use super::tables::{Offset, offset, pairs};

/// The probes on one set of rows, in order of key.
pub struct Probes {
    /// Each probe's entry in each table.
    offsets: Vec<Offset>,
    /// Where each key's probes start, and then where the last key's end.
    starts: Vec<u32>,
    /// Each probe's key. Only the sparse join has this and the next.
    pub keys: Vec<u16>,
    /// For each 512 probes and each central diagonal, the probes that take it.
    pub taken: Vec<[Bits; CENTRAL]>,
}

#[derive(Clone, Copy, Default)]
struct Listed {
    pairs: [u8; MAX_PAIRS],
    key: u16,
    signature: Signature,
}

impl Probes {
    pub fn for_dense_join(subboard: &Subboard, rows: LineSet) -> Self {
        Self::new(subboard, rows, &list(subboard, rows))
    }

    pub fn for_sparse_join(subboard: &Subboard, rows: LineSet) -> Self {
        let listed = list(subboard, rows);
        let taken = listed.items.chunks(LANES).map(|probes| {
            let planes = bit_planes(probes.iter().map(|probe| probe.signature.into()));
            std::array::from_fn(|diagonal| planes[diagonal])
        });
        let keys = listed.items.iter().map(|probe| probe.key).collect();
        Self { keys, taken: taken.collect(), ..Self::new(subboard, rows, &listed) }
    }

    fn new(subboard: &Subboard, rows: LineSet, listed: &Buckets<Listed>) -> Self {
        let pairs = pairs(rows);
        let mut offsets = vec![0; pairs * listed.items.len()];
        for pair in 0..pairs {
            for (offsets, probe) in offsets.chunks_exact_mut(pairs).zip(&listed.items) {
                offsets[pair] = offset(subboard.width, pair, probe.pairs[pair]);
            }
        }
        Self { offsets, starts: listed.starts.clone(), keys: Vec::new(), taken: Vec::new() }
    }

    /// The probes with some keys. `PAIRS` is the [`pairs`] of their rows.
    #[inline(always)]
    pub fn with_keys<const PAIRS: usize>(&self, keys: Range<usize>) -> &[[Offset; PAIRS]] {
        let (probes, _) = self.offsets.as_chunks();
        &probes[self.starts[keys.start] as usize..self.starts[keys.end] as usize]
    }

    pub fn bytes(&self) -> usize {
        let Self { offsets, starts, keys, taken } = self;
        size_of_val(&**offsets)
            + size_of_val(&**starts)
            + size_of_val(&**keys)
            + size_of_val(&**taken)
    }
}

fn list(subboard: &Subboard, rows: LineSet) -> Buckets<Listed> {
    let probes = subboard.placements(rows, |placement, key| {
        let [pairs @ .., _] = placement.pairs.to_le_bytes();
        Listed { pairs, key, signature: placement.signature }
    });
    Buckets::sort(probes, subboard.wanted, |probe| probe.key)
}
