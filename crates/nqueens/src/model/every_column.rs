//! Every column needs a queen.
//!
//! The other constraints imply this, but notice it late. It fails when no row can use a column, and
//! places the queen when just one can. A pass reads `n * n / 64` words.

use backtrail::{Conflict, Context, Propagator, Setup, Var, Wake};

#[derive(Clone, Debug)]
pub(super) struct EveryColumn {
    queens: Vec<Var>,
}

impl EveryColumn {
    pub(super) fn new(queens: &[Var]) -> Self {
        Self { queens: queens.to_vec() }
    }
}

impl Propagator for EveryColumn {
    fn setup(&mut self, cx: &mut Setup<'_>) {
        cx.watch(&self.queens, Wake::Domain);
    }

    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        let n = self.queens.len() as i64;
        for first in (0..n).step_by(64) {
            // Of the 64 columns from `first`, those that at least one row can use, and at least two.
            let (mut once, mut twice) = (0, 0);
            for &queen in &self.queens {
                let columns = cx.bits(queen, first);
                twice |= once & columns;
                once |= columns;
            }
            if i64::from(once.count_ones()) < (n - first).min(64) {
                return cx.fail();
            }
            for &queen in &self.queens {
                let only_here = cx.bits(queen, first) & !twice;
                if only_here != 0 {
                    cx.fix(queen, first + i64::from(only_here.trailing_zeros()))?;
                }
            }
        }
        Ok(())
    }
}
