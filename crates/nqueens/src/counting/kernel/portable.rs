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
    fn add_bytes(self, counts: [u32; 8], bytes: u64) -> [u32; 8] {
        let bytes = bytes.to_le_bytes();
        std::array::from_fn(|place| counts[place] + u32::from(bytes[place]))
    }

    #[inline(always)]
    fn nonzero_words(self, vectors: &[Bits; 8]) -> u64 {
        let mut nonzero = 0;
        for (vector, Bits(words)) in vectors.iter().enumerate() {
            // Most vectors are empty.
            if words.iter().fold(0, |any, word| any | word) != 0 {
                for (place, &word) in words.iter().enumerate() {
                    nonzero |= u64::from(word != 0) << (WORDS * vector + place);
                }
            }
        }
        nonzero
    }
}
