//! Placements on the even columns, which a join takes one at a time.

use super::buckets::Buckets;
use super::lines::LineSet;
use super::subboard::{MAX_PAIRS, Signature, Subboard};

/// With fewer, stepping from bucket to bucket costs more than skipping some saves.
const PROBES_IN_BUCKET: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Probe {
    /// The columns of each two rows, as an index into their table.
    pub pairs: [u8; MAX_PAIRS],
    pub key: u16,
}

pub type Probes = Buckets<Probe>;

/// A bucket for each key.
pub fn by_key(subboard: &Subboard, rows: LineSet, keys: usize) -> Probes {
    Buckets::sort(&list(subboard, rows), keys, |&(probe, _)| (probe.key.into(), probe))
}

/// A bucket for each value of the signature's top few bits.
pub fn by_signature(subboard: &Subboard, rows: LineSet) -> Probes {
    let probes = list(subboard, rows);
    let bits = (probes.len() / PROBES_IN_BUCKET).max(1).ilog2().min(Signature::BITS);
    Buckets::sort(&probes, 1 << bits, |&(probe, signature)| {
        (usize::from(signature) >> (Signature::BITS - bits), probe)
    })
}

fn list(subboard: &Subboard, rows: LineSet) -> Vec<(Probe, Signature)> {
    let mut probes = Vec::new();
    subboard.for_each_placement(rows, |placement, key| {
        let [pairs @ .., _] = placement.pairs.to_le_bytes();
        probes.push((Probe { pairs, key }, placement.signature));
    });
    probes
}
