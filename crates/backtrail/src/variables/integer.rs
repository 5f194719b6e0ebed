//! The range of values, and the integer types that stand for one.

/// The greatest value that a variable can take: 2^61.
pub const MAX_VALUE: i64 = 1 << 61;

/// The least value that a variable can take: -2^61.
pub const MIN_VALUE: i64 = -MAX_VALUE;

/// Narrows to `i64`. The result compares with every legal value as `value` does.
#[inline]
pub(crate) fn clamp(value: i128) -> i64 {
    value.clamp(i128::from(MIN_VALUE) - 1, i128::from(MAX_VALUE) + 1) as i64
}

/// A primitive integer of up to 64 bits, or a reference to one. It lets models mix `usize`,
/// `i32` and `i64` without casts. This trait is sealed.
pub trait Integer: sealed::Widen {}

pub(crate) mod sealed {
    pub trait Widen: Copy {
        fn widen(self) -> i128;
    }
}

macro_rules! integers {
    ($($kind:ty)*) => {$(
        impl Integer for $kind {}
        impl sealed::Widen for $kind {
            #[inline]
            fn widen(self) -> i128 {
                self as i128
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl<T: Integer> Integer for &T {}
impl<T: Integer> sealed::Widen for &T {
    #[inline]
    fn widen(self) -> i128 {
        (*self).widen()
    }
}
