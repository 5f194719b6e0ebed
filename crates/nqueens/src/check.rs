//! Whether a board is a solution, and why not. Linear in the board's size.

use std::fmt;

use fixedbitset::FixedBitSet;

use crate::board::{Board, Square};

/// Two queens that attack each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clash {
    /// The queen that comes first in reading order.
    pub first: Square,
    /// The other queen.
    pub second: Square,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second } = self;
        let line = if first.row == second.row {
            "row"
        } else if first.column == second.column {
            "column"
        } else {
            "diagonal"
        };
        write!(f, "the queens at {first} and at {second} share a {line}")
    }
}

impl std::error::Error for Clash {}

/// Why a board is not a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// Two queens attack each other.
    Clash(Clash),
    /// This row has no queen.
    EmptyRow(usize),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clash(clash) => clash.fmt(f),
            Self::EmptyRow(row) => write!(f, "row {row} has no queen"),
        }
    }
}

impl std::error::Error for Flaw {}

impl Board {
    /// The first queen in reading order that an earlier one attacks, with that attacker.
    pub fn clash(&self) -> Option<Clash> {
        let n = self.size();
        // Each row, column and diagonal has its own number below 6n.
        let lines =
            |Square { row, column }| [row, n + column, 2 * n + row + column, 5 * n + row - column];
        let mut taken = FixedBitSet::with_capacity(6 * n);
        self.queens().find_map(|second| {
            let shared = lines(second).into_iter().find(|&line| taken.put(line))?;
            let first = self.queens().find(|&queen| lines(queen).contains(&shared))?;
            Some(Clash { first, second })
        })
    }

    /// Checks that every row has a queen, and that no two attack each other.
    ///
    /// ```
    /// use nqueens::{Board, Flaw};
    ///
    /// let board: Board = ".Q..\n...Q\n....\n..Q.".parse()?;
    /// assert_eq!(board.check(), Err(Flaw::EmptyRow(2)));
    /// # Ok::<(), nqueens::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first clash, or else the first empty row.
    pub fn check(&self) -> Result<(), Flaw> {
        if let Some(clash) = self.clash() {
            return Err(Flaw::Clash(clash));
        }
        let mut rows = self.queens().map(|queen| queen.row);
        match (0..self.size()).find(|&row| rows.next() != Some(row)) {
            Some(row) => Err(Flaw::EmptyRow(row)),
            None => Ok(()),
        }
    }
}
