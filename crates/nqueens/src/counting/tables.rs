//! For each two queens of a probe, the lanes of one block that they leave unattacked.

use super::bits::Bits;
use super::blocks::Block;
use super::lines::{LineSet, MAX_LINES, members};
use super::probes::Probe;
use super::subboard::{MAX_PAIRS, Subboard};

/// A table has an entry for every byte, so that reading it needs no bounds check.
pub struct Tables(Box<[[Bits; 256]; MAX_PAIRS]>);

/// How many tables a probe on `rows` reads.
pub fn pairs(rows: LineSet) -> usize {
    (rows.count_ones() as usize).div_ceil(2).max(1)
}

/// Evaluates `$work` with the constant `$PAIRS` set to `$pairs`, so that loops on it unroll.
macro_rules! with_constant {
    ($PAIRS:ident = $pairs:expr, $work:expr) => {
        with_constant!($PAIRS = $pairs, $work, 1 2 3 4 5 6 7)
    };
    ($PAIRS:ident = $pairs:expr, $work:expr, $($value:literal)*) => {
        match $pairs {
            $($value => {
                const $PAIRS: usize = $value;
                $work
            })*
            _ => unreachable!("a subboard holds at most seven pairs of queens"),
        }
    };
}
pub(super) use with_constant;

impl Tables {
    pub fn new() -> Self {
        let tables = vec![[Bits::ZERO; 256]; MAX_PAIRS];
        Self(tables.try_into().expect("the length is that of the array"))
    }

    /// Prepares for probes on `rows` of `subboard`.
    #[inline(always)]
    pub fn fill(&mut self, block: &Block, subboard: &Subboard, rows: LineSet) {
        let width = subboard.width;
        let mut unattacked = [Bits::ZERO; MAX_LINES];
        self.0[0][0] = block.filled;
        for (queen, row) in members(rows).enumerate() {
            let [rising, falling] = subboard.diagonals(row);
            let (rising, falling) =
                (&block.taken[rising..][..width], &block.taken[falling..][..width]);
            let table = &mut self.0[queen / 2];
            for column in 0..width {
                let safe = block.filled & !(rising[column] | falling[column]);
                if queen % 2 == 0 {
                    (table[column], unattacked[column]) = (safe, safe);
                    continue;
                }
                for (entry, &first) in table[column * width..][..width].iter_mut().zip(&unattacked)
                {
                    *entry = first & safe;
                }
            }
        }
    }

    /// The lanes whose placement shares no diagonal with `probe`.
    #[inline(always)]
    pub fn survivors<const PAIRS: usize>(&self, probe: &Probe) -> Bits {
        let mut survivors = self.0[0][usize::from(probe.pairs[0])];
        for pair in 1..PAIRS {
            survivors = survivors & self.0[pair][usize::from(probe.pairs[pair])];
        }
        survivors
    }
}
