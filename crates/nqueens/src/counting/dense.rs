//! The join for few queens, where many lanes survive: it counts them a byte at a time.

use super::bits::{Bits, transpose};
use super::blocks::Block;
use super::counts::{Counts, TILE, Tile};
use super::kernel::Instructions;
use super::probes::Probes;
use super::tables::{Offset, Tables};

/// A probe adds at most 8 to a byte, so a byte below 32 has room for this many.
const PROBES_IN_ROUND: usize = 28;
const FROM_32_UP: u64 = u64::from_le_bytes([!31; 8]);

/// Adds the compatible pairs of a probe and a lane to `counts`, for the first `even_keys` and the
/// first `WORDS` words of `block`, for which `tables` are filled.
pub fn join<const PAIRS: usize, const WORDS: usize>(
    instructions: impl Instructions,
    tables: &Tables,
    probes: &Probes,
    block: &Block,
    even_keys: usize,
    counts: &mut Counts,
) {
    instructions.enable(
        #[inline(always)]
        move || {
            for index in 0..even_keys.div_ceil(TILE) {
                let column = counts.column(index);
                let mut sums = [Bits::ZERO; TILE];
                for (key, sums) in sums.iter_mut().enumerate().take(even_keys - TILE * index) {
                    let probes = probes.with_keys(TILE * index + key..TILE * index + key + 1);
                    let spill = |full| spill(full, block, column, key);
                    *sums = count::<PAIRS, WORDS>(instructions, tables, probes, spill);
                }
                // Transposed, each word holds a tile of one odd key.
                transpose(&mut sums);
                for word in 0..WORDS {
                    for (byte, sums) in sums.iter().enumerate() {
                        let tile = &mut column[usize::from(block.keys[64 * word + 8 * byte])];
                        *tile = instructions.add_bytes(*tile, sums.0[word]);
                    }
                }
            }
        },
    );
}

/// The survivors of `probes` in each byte, less those that were passed to `spill`.
#[inline(always)]
fn count<const PAIRS: usize, const WORDS: usize>(
    instructions: impl Instructions,
    tables: &Tables,
    mut probes: &[[Offset; PAIRS]],
    mut spill: impl FnMut(Bits),
) -> Bits {
    // A constant, so the compiler drops the work on the other words.
    let wanted = Bits(std::array::from_fn(|word| if word < WORDS { u64::MAX } else { 0 }));
    let mut sums = Bits::ZERO;
    loop {
        let round;
        (round, probes) = probes.split_at(probes.len().min(PROBES_IN_ROUND));
        for probe in round {
            sums = sums + instructions.count_ones_by_byte(tables.survivors(probe) & wanted);
        }
        if probes.is_empty() {
            return sums & wanted;
        }
        if sums.0.iter().fold(0, |any, word| any | word) & FROM_32_UP != 0 {
            spill(std::mem::replace(&mut sums, Bits::ZERO));
        }
    }
}

#[cold]
fn spill(sums: Bits, block: &Block, column: &mut [Tile], key: usize) {
    for (byte, sum) in sums.0.into_iter().flat_map(u64::to_le_bytes).enumerate() {
        column[usize::from(block.keys[8 * byte])][key] += u32::from(sum);
    }
}
