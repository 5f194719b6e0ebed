//! The join for many queens, where few lanes survive: it skips the probes that take a diagonal
//! shared by the whole block, and picks out the survivors of the others one by one.

use super::bits::{Bits, WORDS};
use super::blocks::Block;
use super::kernel::Instructions;
use super::probes::Probes;
use super::subboard::Signature;
use super::tables::Tables;

/// Hits are emptied once there are this many, and looked at after this many probes, so that a byte
/// can index them.
const BATCH: usize = 96;

/// Probes that left a survivor. Whether one will cannot be predicted, so they are queued and
/// emptied without branching on it.
pub struct Hits {
    survivors: [Bits; 256],
    queue: [Hit; 256],
}

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Hit {
    /// The words of its survivors that are not yet empty.
    words: u8,
    /// Where its survivors are.
    slot: u8,
    even_key: u16,
}

/// Calls `add(state, odd key, even key)` for each compatible pair of a probe and a lane. Both sides
/// are arranged by signature, and `tables` are filled for `block`.
#[inline(always)]
pub fn join<const PAIRS: usize, T>(
    instructions: impl Instructions,
    tables: &Tables,
    probes: &Probes,
    block: &Block,
    hits: &mut Hits,
    mut state: T,
    add: impl Fn(&mut T, usize, usize),
) -> T {
    let found = &mut |odd_key, even_key| add(&mut state, odd_key, even_key);
    let mut queued = 0_u8;
    for buckets in buckets_avoiding(block.shared, probes.count()) {
        for batch in probes.span(buckets).chunks(BATCH) {
            for probe in batch {
                let survivors = tables.survivors::<PAIRS>(probe);
                let words = instructions.nonzero_words(survivors);
                hits.survivors[usize::from(queued)] = survivors;
                hits.queue[usize::from(queued)] = Hit { words, slot: queued, even_key: probe.key };
                queued += u8::from(words != 0);
            }
            if usize::from(queued) >= BATCH {
                hits.empty(std::mem::take(&mut queued), block, found);
            }
        }
    }
    hits.empty(queued, block, found);
    state
}

/// The runs of buckets whose signatures have no diagonal of `shared`.
#[inline(always)]
fn buckets_avoiding(
    shared: Signature,
    buckets: usize,
) -> impl Iterator<Item = std::ops::Range<usize>> {
    let taken = usize::from(shared) >> (Signature::BITS - buckets.ilog2());
    let run = 1 << (taken | buckets).trailing_zeros();
    // Adding to a number with the taken bits set carries past them.
    let next = move |&start: &usize| Some(((start | taken) + run) & !taken);
    let starts = std::iter::successors(Some(0), next).take_while(move |&start| start < buckets);
    starts.map(move |start| start..start + run)
}

impl Hits {
    pub fn new() -> Box<Self> {
        Box::new(Self { survivors: [Bits::ZERO; 256], queue: [Hit::default(); 256] })
    }

    /// Each pass takes one survivor from every hit, and keeps the hits that have more.
    #[inline(always)]
    fn empty(&mut self, mut queued: u8, block: &Block, found: &mut impl FnMut(usize, usize)) {
        while queued > 0 {
            for place in 0..usize::from(std::mem::take(&mut queued)) {
                let mut hit = self.queue[place];
                let word = hit.words.trailing_zeros() as usize % WORDS;
                let lanes = &mut self.survivors[usize::from(hit.slot)].0[word];
                let lane = 64 * word + lanes.trailing_zeros() as usize % 64;
                *lanes &= *lanes - 1;
                hit.words &= hit.words - u8::from(*lanes == 0);
                self.queue[usize::from(queued)] = hit;
                queued += u8::from(hit.words != 0);
                found(block.keys[lane].into(), hit.even_key.into());
            }
        }
    }
}
