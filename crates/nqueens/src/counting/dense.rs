//! The join for few queens, where many lanes survive: it counts them a byte at a time.

use super::bits::{Bits, WORDS, transpose};
use super::blocks::Block;
use super::kernel::Instructions;
use super::probes::Probes;
use super::tables::Tables;

/// Even keys are taken this many at a time: one for each byte of a word.
pub const TILE: usize = 8;

/// A probe adds at most 8 to a byte, so this many cannot overflow it.
const PROBES_IN_ROUND: usize = 31;

/// Adds the compatible pairs of a probe and a lane to `counts[odd key * stride + even key]`, for
/// the first `even_keys`. Both sides are arranged by key, and `tables` are filled for `block`.
#[inline(always)]
pub fn join<const PAIRS: usize>(
    instructions: impl Instructions,
    tables: &Tables,
    probes: &Probes,
    block: &Block,
    even_keys: usize,
    counts: &mut [u32],
) {
    let stride = even_keys.next_multiple_of(TILE);
    for first_key in (0..even_keys).step_by(TILE) {
        let mut waiting = [&[][..]; TILE];
        for (waiting, key) in waiting.iter_mut().zip(first_key..even_keys) {
            *waiting = probes.span(key..key + 1);
        }
        while waiting.iter().any(|probes| !probes.is_empty()) {
            let mut tile = [Bits::ZERO; TILE];
            for (sums, waiting) in tile.iter_mut().zip(&mut waiting) {
                let round;
                (round, *waiting) = waiting.split_at(waiting.len().min(PROBES_IN_ROUND));
                let mut sum = Bits::ZERO;
                for probe in round {
                    sum = sum + instructions.count_ones_by_byte(tables.survivors::<PAIRS>(probe));
                }
                *sums = sum;
            }
            add_tile(&mut tile, block, &mut counts[first_key..], stride);
        }
    }
}

/// `tile` has a vector for each even key. Transposed, it has a word for each byte of the block,
/// which holds adjacent counts of that byte's odd key.
#[inline(always)]
fn add_tile(tile: &mut [Bits; TILE], block: &Block, counts: &mut [u32], stride: usize) {
    transpose(tile);
    for (byte, sums) in tile.iter().enumerate() {
        for word in 0..WORDS {
            let odd_key = usize::from(block.keys[64 * word + 8 * byte]);
            let cells = &mut counts[odd_key * stride..][..TILE];
            for (cell, sum) in cells.iter_mut().zip(sums.0[word].to_le_bytes()) {
                *cell += u32::from(sum);
            }
        }
    }
}
