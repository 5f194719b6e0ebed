//! Two 256-bit registers to a vector.
//!
//! Every `unsafe` block here rests on the same two facts. An `Avx2` comes only from `detect`, so
//! the processor has the instructions. And `Bits` and two registers are both 64 bytes of plain
//! integers, so either may be read as the other. No pointer is involved.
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
    fn nonzero_words(self, bits: Bits) -> u8 {
        // SAFETY: see the top of the file.
        unsafe {
            let [low, high] = transmute::<Bits, [__m256i; 2]>(bits);
            let zero = _mm256_setzero_si256();
            let low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(low, zero)));
            let high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(high, zero)));
            !(low | high << 4) as u8
        }
    }
}
