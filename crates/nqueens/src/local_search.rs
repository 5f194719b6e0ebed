//! One random solution by local search, after Sosic and Gu (1994).
//!
//! The columns are always a permutation, so only diagonals can clash. Row by row, a queen swaps
//! columns with a later one so that it has no conflict. Near the bottom no later column may fit,
//! and then it swaps with an earlier queen so that neither has one.

use fixedbitset::FixedBitSet;
use oorandom::Rand32;

use crate::construct::is_solvable;
use crate::limits::{MAX_SIZE, SizeError, check_size};

/// The columns of a random solution, row by row, or `None` if `n` is 0, 2 or 3.
///
/// The same `n` and `seed` give the same solution on every platform. Not all solutions are equally
/// likely. It takes 4.5 bytes a row, and time about linear in `n`.
///
/// ```
/// let columns: Vec<usize> = nqueens::random_solution(4, 7)?.unwrap().collect();
/// assert!(columns == [1, 3, 0, 2] || columns == [2, 0, 3, 1]);
/// # Ok::<(), nqueens::SizeError>(())
/// ```
///
/// # Errors
///
/// If `n` is past [`MAX_SIZE`].
pub fn random_solution(
    n: usize,
    seed: u64,
) -> Result<Option<impl ExactSizeIterator<Item = usize>>, SizeError> {
    check_size(n, MAX_SIZE)?;
    let mut random = Rand32::new(seed);
    Ok(is_solvable(n).then(|| {
        // Only small boards get stuck, and they are cheap to start again.
        loop {
            if let Some(columns) = Attempt::shuffled(n, &mut random).settle(&mut random) {
                break columns.into_iter().map(|column| column as usize);
            }
        }
    }))
}

struct Attempt {
    columns: Vec<u32>,
    /// The diagonals of the settled queens, in both directions. Bits stay in the cache.
    taken: FixedBitSet,
}

impl Attempt {
    fn shuffled(n: usize, random: &mut Rand32) -> Self {
        let mut columns: Vec<u32> = (0..n as u32).collect();
        for row in 1..n {
            columns.swap(row, below(row + 1, random));
        }
        Self { columns, taken: FixedBitSet::with_capacity(4 * n) }
    }

    /// Settles each row in turn, or gets stuck.
    fn settle(mut self, random: &mut Rand32) -> Option<Vec<u32>> {
        let n = self.columns.len();
        // The columns are shuffled, so going round them is as good as drawing, and reads in order.
        let mut next = 0;
        for row in 0..n {
            let start = next.max(row);
            match (start..n).chain(row..start).find(|&later| self.is_free(row, later)) {
                Some(later) => {
                    self.columns.swap(row, later);
                    self.mark(row, true);
                    next = later + 1;
                }
                None => {
                    let start = below(row, random);
                    (start..row).chain(0..start).find(|&earlier| self.try_swap(row, earlier))?;
                }
            }
        }
        Some(self.columns)
    }

    /// Settles `row` by a swap with a settled one, unless that leaves either in conflict.
    fn try_swap(&mut self, row: usize, earlier: usize) -> bool {
        self.mark(earlier, false);
        let fits = self.is_free(row, earlier)
            && self.is_free(earlier, row)
            && self.columns[row].abs_diff(self.columns[earlier]) as usize != row - earlier;
        if fits {
            self.columns.swap(row, earlier);
            self.mark(row, true);
        }
        self.mark(earlier, true);
        fits
    }

    /// Whether `row` could take the column that `owner` has.
    fn is_free(&self, row: usize, owner: usize) -> bool {
        let [rising, falling] = self.diagonals(row, owner);
        !(self.taken[rising] | self.taken[falling])
    }

    fn mark(&mut self, row: usize, taken: bool) {
        for diagonal in self.diagonals(row, row) {
            self.taken.set(diagonal, taken);
        }
    }

    fn diagonals(&self, row: usize, owner: usize) -> [usize; 2] {
        let column = self.columns[owner] as usize;
        [row + column, 3 * self.columns.len() + row - column]
    }
}

fn below(limit: usize, random: &mut Rand32) -> usize {
    random.rand_range(0..limit as u32) as usize
}
