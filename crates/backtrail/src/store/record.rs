//! One variable's domain, in 32 bytes.

use crate::variables::VarId;

/// A domain is *narrow* while its bounds are less than 64 apart, and *wide* otherwise.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Record {
    pub min: i64,
    pub max: i64,
    /// Narrow: a bit for each value, at the value modulo 64, so that no base is needed and an
    /// offset is a rotation. Wide: the number of values missing between the bounds.
    pub bits: u64,
    /// The length of the trail just after this record was last saved there.
    pub(super) saved_at: u32,
    pub id: VarId,
}

/// The bit that stands for `value` in a narrow domain.
#[inline]
pub(crate) fn bit(value: i64) -> u64 {
    1 << (value & 63)
}

/// The bits of `first..=last`, which holds 1 to 64 values.
#[inline]
pub(super) fn span_bits(first: i64, last: i64) -> u64 {
    (u64::MAX >> (63 - (last - first))).rotate_left(first as u32)
}

/// The positions of the set bits, ascending.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

impl Record {
    pub(super) fn interval(id: VarId, min: i64, max: i64) -> Self {
        let bits = if max - min < 64 { span_bits(min, max) } else { 0 };
        Self { min, max, bits, saved_at: 0, id }
    }

    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.max - self.min < 64
    }

    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.min == self.max
    }

    #[inline]
    pub fn size(&self) -> u64 {
        if self.is_narrow() {
            self.bits.count_ones().into()
        } else {
            (self.max - self.min) as u64 + 1 - self.bits
        }
    }

    /// The values of a narrow domain, with bit 0 for the least.
    #[inline]
    pub fn bits_from_min(&self) -> u64 {
        self.bits.rotate_right(self.min as u32)
    }

    /// Sets a narrow domain to a non-empty subset of itself.
    #[inline]
    pub(super) fn set_bits(&mut self, bits: u64) {
        debug_assert!(bits != 0);
        self.bits = bits;
        let from_min = self.bits_from_min();
        // The `|` changes nothing, but spares the test for zero on CPUs without `lzcnt`.
        self.max = self.min + i64::from((from_min | 1).ilog2());
        self.min += i64::from((from_min | 1 << 63).trailing_zeros());
    }
}
