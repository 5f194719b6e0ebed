//! Plain arithmetic on words.

use super::instructions::Instructions;
use crate::counting::bits::{Bits, WORDS};

#[derive(Clone, Copy)]
pub struct Portable;

impl Instructions for Portable {
    #[inline(never)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn count_ones_by_byte(self, bits: Bits) -> Bits {
        const EACH_BYTE: u64 = u64::MAX / 0xff;
        bits.map(|word| {
            let pairs = word - (word >> 1 & (0x55 * EACH_BYTE));
            let nibbles = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
            (nibbles + (nibbles >> 4)) & (0x0f * EACH_BYTE)
        })
    }

    #[inline(always)]
    fn nonzero_words(self, bits: Bits) -> u8 {
        (0..WORDS).fold(0, |mask, word| mask | u8::from(bits.0[word] != 0) << word)
    }
}
