//! The join for many queens, where few lanes survive: it skips the probes that take a diagonal
//! shared by the whole block, and picks out the survivors of the others one by one.

use super::bits::{Bits, LANES, WORDS, ones};
use super::blocks::Block;
use super::kernel::Instructions;
use super::probes::Probes;
use super::tables::Tables;

/// Results are looked through once there are this many. Up to 64 more may come first.
const BATCH: u8 = 128;

/// The results of some probes. Whether a probe leaves survivors cannot be predicted, so that is
/// asked later, of eight at a time. A byte indexes them, which spares a bounds check.
pub struct Batch {
    survivors: [Bits; 256],
    probes: [u32; 256],
    /// The words of `survivors` that are not empty.
    queue: [u16; 256 * WORDS],
}

/// The sum of `found(odd key, even key)` over each compatible pair of a probe and a lane, for the first
/// `even_keys`. `tables` are filled for `block`.
pub fn join<const PAIRS: usize>(
    instructions: impl Instructions,
    tables: &Tables,
    probes: &Probes,
    block: &Block,
    even_keys: usize,
    batch: &mut Batch,
    found: impl Fn(usize, usize) -> u64,
) -> u64 {
    instructions.enable(
        #[inline(always)]
        move || {
            let (even_keys_of, mut sum) = (&probes.keys[..], 0);
            let mut found = |lane: usize, probe: usize| {
                sum += found(block.keys[lane].into(), even_keys_of[probe].into())
            };
            let counted = probes.with_keys::<PAIRS>(0..even_keys);
            let mut results = 0_u8;
            for (chunk, taken) in probes.taken[..counted.len().div_ceil(LANES)].iter().enumerate() {
                let mut clashing = Bits::ZERO;
                for diagonal in ones(block.shared.into()) {
                    clashing = clashing | taken[diagonal];
                }
                for (first, clashing) in (chunk * LANES..counted.len()).step_by(64).zip(clashing.0)
                {
                    let present = u64::MAX >> (first + 64).saturating_sub(counted.len());
                    for probe in ones(present & !clashing).map(|place| first + place) {
                        batch.survivors[usize::from(results)] = tables.survivors(&counted[probe]);
                        batch.probes[usize::from(results)] = probe as u32;
                        results += 1;
                    }
                    if results >= BATCH {
                        batch.report(instructions, std::mem::take(&mut results).into(), &mut found);
                    }
                }
            }
            batch.report(instructions, results.into(), &mut found);
            sum
        },
    )
}

impl Batch {
    pub fn new() -> Box<Self> {
        Box::new(Self { survivors: [Bits::ZERO; 256], probes: [0; 256], queue: [0; 256 * WORDS] })
    }

    /// Calls `found(lane, probe)` for each survivor of the first `results`.
    #[inline(always)]
    fn report(
        &mut self,
        instructions: impl Instructions,
        results: usize,
        found: &mut impl FnMut(usize, usize),
    ) {
        let mut queued = 0;
        let (eights, _) = self.survivors.as_chunks();
        for (eight, survivors) in eights[..results.div_ceil(8)].iter().enumerate() {
            let present = u64::MAX >> (WORDS * (8 * eight + 8).saturating_sub(results));
            for place in ones(present & instructions.nonzero_words(survivors)) {
                self.queue[queued] = (8 * WORDS * eight + place) as u16;
                queued += 1;
            }
        }
        // Each pass takes one survivor from every word, and keeps the words that have more.
        while queued > 0 {
            for place in 0..std::mem::take(&mut queued) {
                let entry = self.queue[place];
                let (result, word) = (usize::from(entry) / WORDS % 256, usize::from(entry) % WORDS);
                let lanes = &mut self.survivors[result].0[word];
                found(
                    64 * word + lanes.trailing_zeros() as usize % 64,
                    self.probes[result] as usize,
                );
                *lanes &= *lanes - 1;
                self.queue[queued] = entry;
                queued += usize::from(*lanes != 0);
            }
        }
    }
}
