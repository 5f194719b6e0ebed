//! One 512-bit register to a vector.
//!
//! Every `unsafe` block here rests on the same two facts. An `Avx512` comes only from `detect`, so
//! the processor has the instructions. And `Bits` and a register are both 64 bytes of plain
//! integers, so either may be read as the other. No pointer is involved.
#![allow(unsafe_code)]

use std::arch::x86_64::{__m512i, _mm512_popcnt_epi8, _mm512_test_epi64_mask};
use std::mem::transmute;

use super::avx2::Avx2;
use super::instructions::Instructions;
use crate::counting::bits::Bits;

#[derive(Clone, Copy)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512bitalg");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl Instructions for Avx512 {
    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512bitalg,bmi1")]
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
        unsafe { transmute::<__m512i, Bits>(_mm512_popcnt_epi8(transmute::<Bits, __m512i>(bits))) }
    }

    #[inline(always)]
    fn add_bytes(self, counts: [u32; 8], bytes: u64) -> [u32; 8] {
        self.0.add_bytes(counts, bytes)
    }

    #[inline(always)]
    fn nonzero_words(self, vectors: &[Bits; 8]) -> u64 {
        let mut masks = [0; 8];
        for vector in 0..8 {
            // SAFETY: see the top of the file.
            masks[vector] = unsafe {
                let register = transmute::<Bits, __m512i>(vectors[vector]);
                _mm512_test_epi64_mask(register, register)
            };
        }
        u64::from_le_bytes(masks)
    }
}
