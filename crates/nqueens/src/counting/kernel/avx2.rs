//! Two 256-bit registers to a vector.
//!
//! Every `unsafe` block here rests on the same two facts. An `Avx2` comes only from `detect`, so
//! the processor has the instructions. And each `transmute` is between plain integers of the same
//! total size, where every bit pattern is valid. No pointer is involved.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::instructions::Instructions;
use crate::counting::bits::Bits;

#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")).then_some(Self(()))
    }
}

impl Instructions for Avx2 {
    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1")]
        #[inline(never)]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: see the top of the file.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn count_ones_by_byte(self, bits: Bits) -> Bits {
        // SAFETY: see the top of the file.
        unsafe {
            let ones_in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let table = _mm256_broadcastsi128_si256(ones_in_nibble);
            let nibble = _mm256_set1_epi8(0x0f);
            let mut halves = transmute::<Bits, [__m256i; 2]>(bits);
            for half in &mut halves {
                let low = _mm256_and_si256(*half, nibble);
                let high = _mm256_and_si256(_mm256_srli_epi16::<4>(*half), nibble);
                *half = _mm256_add_epi8(
                    _mm256_shuffle_epi8(table, low),
                    _mm256_shuffle_epi8(table, high),
                );
            }
            transmute::<[__m256i; 2], Bits>(halves)
        }
    }

    #[inline(always)]
    fn add_bytes(self, counts: [u32; 8], bytes: u64) -> [u32; 8] {
        // SAFETY: see the top of the file.
        unsafe {
            let widened = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(bytes as i64));
            let sums = _mm256_add_epi32(transmute::<[u32; 8], __m256i>(counts), widened);
            transmute::<__m256i, [u32; 8]>(sums)
        }
    }

    #[inline(always)]
    fn nonzero_words(self, &[a, b, c, d, e, f, g, h]: &[Bits; 8]) -> u64 {
        u64::from(self.nonzero_in_four([a, b, c, d]))
            | u64::from(self.nonzero_in_four([e, f, g, h])) << 32
    }
}

impl Avx2 {
    #[inline(always)]
    fn nonzero_in_four(self, vectors: [Bits; 4]) -> u32 {
        // SAFETY: see the top of the file.
        unsafe {
            // Packing saturates, so it narrows each word to a byte that is zero only if it was.
            let [a, b, c, d, e, f, g, h] = transmute::<[Bits; 4], [__m256i; 8]>(vectors);
            let bytes = _mm256_packs_epi16(
                _mm256_packs_epi32(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d)),
                _mm256_packs_epi32(_mm256_packs_epi32(e, f), _mm256_packs_epi32(g, h)),
            );
            // It also keeps the halves of each register apart: interleave them again.
            let order = _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
            let bytes = _mm256_permute4x64_epi64::<0b11_01_10_00>(bytes);
            let bytes = _mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order));
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())) as u32
        }
    }
}
