//! The solutions that a rotation leaves unchanged, and from them the number of classes.

use std::ops::BitOr;

use rayon::prelude::*;

/// The classes of solutions under rotation and reflection. By Burnside's lemma, that is the mean
/// over the eight symmetries of the solutions that each leaves unchanged.
pub fn classes(n: usize, total: u64) -> u64 {
    // Past a single queen, no solution is its own reflection: a queen and its image would clash.
    if n <= 1 {
        return total;
    }
    total.saturating_add(unchanged(n, HALF_TURN) + 2 * unchanged(n, QUARTER_TURN)) / 8
}

const QUARTER_TURN: usize = 1;
const HALF_TURN: usize = 2;

/// The lines that some queens take.
#[derive(Clone, Copy, Default)]
struct Taken {
    rows: u32,
    columns: u32,
    rising: u64,
    falling: u64,
}

impl Taken {
    fn by(n: usize, (row, column): (usize, usize)) -> Self {
        let (rising, falling) = (1 << (row + column), 1 << (n - 1 - row + column));
        Self { rows: 1 << row, columns: 1 << column, rising, falling }
    }

    fn attacked_in(self, n: usize, row: usize) -> u32 {
        self.columns | (self.rising >> row | self.falling >> (n - 1 - row)) as u32
    }
}

impl BitOr for Taken {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }
}

/// Backtracking that places a queen together with its images. What is placed is always symmetric,
/// so if the queen is safe from it then so are they.
struct Orbits {
    n: usize,
    /// For each square, the lines that it and its images take.
    taken: Vec<Vec<Taken>>,
    /// For each row, the squares that do not clash with their own images.
    usable: Vec<u32>,
}

fn unchanged(n: usize, quarter_turns: usize) -> u64 {
    let mut orbits = Orbits { n, taken: vec![Vec::new(); n], usable: vec![0; n] };
    for (row, column) in (0..n).flat_map(|row| (0..n).map(move |column| (row, column))) {
        let turns = std::iter::successors(Some((row, column)), |&(r, c)| Some((c, n - 1 - r)));
        let mut images: Vec<_> = turns.take(4).step_by(quarter_turns).collect();
        images.dedup();
        let taken = images.iter().fold(Taken::default(), |all, &image| all | Taken::by(n, image));
        let lines = [taken.rows.into(), taken.columns.into(), taken.rising, taken.falling];
        let apart = lines.iter().all(|lines| lines.count_ones() as usize == images.len());
        orbits.usable[row] |= u32::from(apart) << column;
        orbits.taken[row].push(taken);
    }
    // The centre is the only square of an odd board's middle row that is usable.
    let start = if n % 2 == 1 { orbits.taken[n / 2][n / 2] } else { Taken::default() };
    // A mirror image has the same symmetry, so half of the first row stands for the whole.
    let first_row = orbits.open(start, 0) & ((1 << (n / 2)) - 1);
    let columns = (0..n).into_par_iter().filter(|column| first_row >> column & 1 == 1);
    2 * columns.map(|column| orbits.completions(start | orbits.taken[0][column])).sum::<u64>()
}

impl Orbits {
    fn open(&self, taken: Taken, row: usize) -> u32 {
        self.usable[row] & !taken.attacked_in(self.n, row)
    }

    fn completions(&self, taken: Taken) -> u64 {
        let row = taken.rows.trailing_ones() as usize;
        if row == self.n {
            return 1;
        }
        let (mut open, mut count) = (self.open(taken, row), 0);
        while open != 0 {
            count += self.completions(taken | self.taken[row][open.trailing_zeros() as usize]);
            open &= open - 1;
        }
        count
    }
}
