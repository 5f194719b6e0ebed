//! A vector of 512 bits, in plain words that the compiler maps to the registers at hand.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not};

pub const WORDS: usize = 8;
pub const LANES: usize = 64 * WORDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Bits(pub [u64; WORDS]);

impl Bits {
    pub const ZERO: Self = Self([0; WORDS]);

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
    transpose(&mut planes);
    planes
}

/// Transposes eight square matrices at once: for each `w`, the one whose rows are word `w` of each
/// of `rows`. `SIDE` is 64 for matrices of bits, and 8 for matrices of bytes.
#[inline(always)]
pub fn transpose<const SIDE: usize>(rows: &mut [Bits; SIDE]) {
    swap_corners::<SIDE, 32>(rows);
    swap_corners::<SIDE, 16>(rows);
    swap_corners::<SIDE, 8>(rows);
    swap_corners::<SIDE, 4>(rows);
    swap_corners::<SIDE, 2>(rows);
    swap_corners::<SIDE, 1>(rows);
}

/// Swaps the two off-diagonal quarters, `WIDTH` bits wide, of every square of twice that width.
#[inline(always)]
fn swap_corners<const SIDE: usize, const WIDTH: usize>(rows: &mut [Bits; SIDE]) {
    let height = WIDTH * SIDE / 64;
    if height == 0 {
        return;
    }
    let low_halves = u64::MAX / ((1 << WIDTH) + 1);
    for pair in 0..SIDE / 2 {
        let upper = pair / height * 2 * height + pair % height;
        let (top, bottom) = (rows[upper], rows[upper + height]);
        let change = top.zip(bottom, |top, bottom| (top >> WIDTH ^ bottom) & low_halves);
        rows[upper] = top ^ change.map(|word| word << WIDTH);
        rows[upper + height] = bottom ^ change;
    }
}
