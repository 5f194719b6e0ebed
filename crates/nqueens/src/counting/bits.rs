//! A vector of 512 bits, in plain words that the compiler maps to the registers at hand.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not};

use bytemuck::cast;

pub const WORDS: usize = 8;
pub const LANES: usize = 64 * WORDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Bits(pub [u64; WORDS]);

impl Bits {
    pub const ZERO: Self = Self([0; WORDS]);

    /// The bytes in order of lane, sixteen to a quarter.
    #[inline(always)]
    pub fn quarters(self) -> [[u8; 16]; 4] {
        cast(self.map(u64::to_le).0)
    }

    #[inline(always)]
    pub fn from_quarters(quarters: [[u8; 16]; 4]) -> Self {
        Self(cast(quarters)).map(u64::from_le)
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(u64) -> u64) -> Self {
        self.zip(self, |word, _| change(word))
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Bits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}
word_by_word!(Add add, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u64::not)
    }
}

/// The places of a word's ones, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// Turns up to 512 words on their side: lane `i` of vector `b` is bit `b` of word `i`.
pub fn bit_planes(words: impl Iterator<Item = u64>) -> [Bits; 64] {
    let mut planes = [Bits::ZERO; 64];
    for (lane, word) in words.enumerate() {
        planes[lane % 64].0[lane / 64] = word;
    }
    // Each word of the vectors is a square of bits of its own, and all are transposed at once.
    swap_corners::<32>(&mut planes);
    swap_corners::<16>(&mut planes);
    swap_corners::<8>(&mut planes);
    swap_corners::<4>(&mut planes);
    swap_corners::<2>(&mut planes);
    swap_corners::<1>(&mut planes);
    planes
}

/// Swaps the two off-diagonal quarters, `SIDE` bits wide, of every square of twice that width.
fn swap_corners<const SIDE: usize>(rows: &mut [Bits; 64]) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for pair in 0..32 {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let (top, bottom) = (rows[upper], rows[upper + SIDE]);
        let change = top.zip(bottom, |top, bottom| (top >> SIDE ^ bottom) & low_halves);
        rows[upper] = top ^ change.map(|word| word << SIDE);
        rows[upper + SIDE] = bottom ^ change;
    }
}
