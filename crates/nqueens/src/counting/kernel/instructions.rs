//! All that differs from one kernel to another.

use crate::counting::bits::Bits;

/// A value of such a type is proof that the processor has the instructions.
pub trait Instructions: Copy + Send + Sync {
    /// Calls `work` from a function compiled for these instructions. Only code that is inlined
    /// there gains by it, which is why the joins are marked `#[inline(always)]` throughout.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;

    /// Replaces each byte by the number of its ones.
    fn count_ones_by_byte(self, bits: Bits) -> Bits;

    /// Adds the eight bytes of a word, from the lowest, to eight counts.
    fn add_bytes(self, counts: [u32; 8], bytes: u64) -> [u32; 8];

    /// Bit `8 * v + w` tells whether word `w` of vector `v` has a one.
    fn nonzero_words(self, vectors: &[Bits; 8]) -> u64;
}
