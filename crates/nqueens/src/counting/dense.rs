//! The join for few queens, where many lanes survive: it counts them a byte at a time.

use super::bits::{Bits, WORDS};
use super::blocks::Block;
use super::counts::{ByteSums, TILE};
use super::kernel::Instructions;
use super::meeting::Meeting;
use super::sieve::Sieve;
use super::tables::{Offset, Tables};

const FROM_128_UP: Bits = Bits([u64::from_le_bytes([128; 8]); WORDS]);

/// Counts the compatible pairs of a probe and a lane, in the first `USED` words of the block.
/// `report` gets the block, the index of a tile of even keys and its counts, whole or in parts.
pub fn join<const PAIRS: usize, const USED: usize>(
    instructions: impl Instructions,
    Meeting { block, tables, probes, even_keys }: Meeting,
    sieve: &mut Sieve,
    report: &mut impl FnMut(&Block, usize, &mut ByteSums),
) {
    instructions.enable(
        #[inline(always)]
        move || {
            let all = probes.offsets::<PAIRS>();
            let mut sums = [Bits::ZERO; TILE];
            // How many of a key's probes are counted before the sums are reported.
            let mut most = all.len();
            for tile in 0..even_keys.div_ceil(TILE) {
                let start = |key: usize| probes.start(even_keys.min(TILE * tile + key));
                if block.shared != 0 {
                    sieve.fill(instructions, block.shared, probes, start(0)..start(TILE));
                }
                // Each key has a run of all the probes, or of those that pass the sieve.
                let mut runs = [0; TILE + 1];
                for (key, run) in runs.iter_mut().enumerate() {
                    *run = if block.shared == 0 { start(key) } else { sieve.place(start(key)) };
                }
                let (passed, mut done) = (sieve.passed(), 0);
                loop {
                    let (mut seen, mut finished) = (Bits::ZERO, true);
                    for key in 0..TILE {
                        let within = |place: usize| runs[key + 1].min(runs[key] + place);
                        let run = within(done)..within(done + most);
                        finished &= run.end == runs[key + 1];
                        sums[key] = if block.shared == 0 {
                            count::<PAIRS, USED>(instructions, tables, all[run].iter(), &mut seen)
                        } else {
                            // A key has at most 8! probes, so 16 bits tell them apart.
                            let (own, first) = (&all[start(key)..], start(key) as u16);
                            let probe = |index: &u16| &own[usize::from(index.wrapping_sub(first))];
                            let probes = passed[run].iter().map(probe);
                            count::<PAIRS, USED>(instructions, tables, probes, &mut seen)
                        };
                    }
                    // A probe adds at most 8 to a byte, so one that was never seen to reach 128
                    // has not overflowed. Otherwise, try fewer probes at once: 15 always fit.
                    if instructions.nonzero_words(instructions.and(seen, FROM_128_UP)) != 0 {
                        most = most.min(runs[TILE] - runs[0]) / 2;
                        continue;
                    }
                    report(block, tile, &mut sums);
                    if finished {
                        break;
                    }
                    done += most;
                }
            }
        },
    );
}

/// The survivors of `probes` in each byte. Every value on the way is ORed into `seen`.
#[inline(always)]
fn count<'a, const PAIRS: usize, const USED: usize>(
    instructions: impl Instructions,
    tables: &Tables,
    probes: impl Iterator<Item = &'a [Offset; PAIRS]>,
    seen: &mut Bits,
) -> Bits {
    // A constant, so the compiler drops the work on the other words.
    let used = Bits(std::array::from_fn(|word| if word < USED { u64::MAX } else { 0 }));
    let mut sums = Bits::ZERO;
    for probe in probes {
        let survivors = instructions.and(tables.survivors(instructions, probe), used);
        sums = sums + instructions.count_ones_by_byte(survivors);
        *seen = *seen | sums;
    }
    sums
}
