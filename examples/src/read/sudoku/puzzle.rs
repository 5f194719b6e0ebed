//! A Sudoku and its clues.

use std::fmt;

/// What a file says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Blank,
    Given(u8),
    /// A bit for each digit that is still allowed.
    Candidates(u16),
}

/// A Sudoku of 4, 9 or 16 rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    cells: Vec<Cell>,
}

/// A digit that a cell has, or that its pencil marks rule out. It prints as `r1c2=5` or `r1c2!=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    /// The row and the column, from 0.
    pub cell: (usize, usize),
    /// From 1.
    pub digit: u8,
    /// Whether the cell has the digit.
    pub given: bool,
}

/// How a digit is written: 1 to 9, then `a` to `g`. Anything else is a blank.
pub fn symbol(digit: i64) -> char {
    char::from(*b".123456789abcdefg".get(digit as usize).unwrap_or(&b'.'))
}

impl Sudoku {
    pub(super) fn new(cells: Vec<Cell>) -> Result<Self, String> {
        if ![16, 81, 256].contains(&cells.len()) {
            return Err(format!("{} cells, but a puzzle has 16, 81 or 256", cells.len()));
        }
        let puzzle = Self { cells };
        let size = puzzle.size();
        let digit = |cell: &Cell| if let &Cell::Given(digit) = cell { digit } else { 0 };
        let largest = puzzle.cells.iter().map(digit).max().filter(|&most| usize::from(most) > size);
        let too_large = largest.and_then(|digit| puzzle.clues().find(|clue| clue.digit == digit));
        too_large.map_or(Ok(puzzle), |clue| Err(format!("{clue} is too large for {size}x{size}")))
    }

    /// The number of rows.
    pub fn size(&self) -> usize {
        self.cells.len().isqrt()
    }

    /// The clues, in reading order.
    pub fn clues(&self) -> impl Iterator<Item = Clue> {
        let size = self.size();
        let marked = self.cells.iter().enumerate().filter(|(_, cell)| **cell != Cell::Blank);
        marked.flat_map(move |(index, &cell)| {
            let (digits, allowed) = match cell {
                Cell::Blank => (0..0, 0),
                Cell::Given(digit) => (digit..digit + 1, 0),
                Cell::Candidates(allowed) => (1..10, u32::from(allowed)),
            };
            let given = matches!(cell, Cell::Given(_));
            let digits = digits.filter(move |digit| allowed >> digit & 1 == 0);
            digits.map(move |digit| Clue { cell: (index / size, index % size), digit, given })
        })
    }

    /// Each pair of equal givens in one row, column or box.
    pub fn clashes(&self) -> Vec<[Clue; 2]> {
        let side = self.size().isqrt();
        let see = |(r, c): (usize, usize), (s, d): (usize, usize)| {
            r == s || c == d || (r / side, c / side) == (s / side, d / side)
        };
        let givens: Vec<Clue> = self.clues().filter(|clue| clue.given).collect();
        let pairs = (0..).zip(&givens).flat_map(|(i, &b)| givens[..i].iter().map(move |&a| [a, b]));
        pairs.filter(|[a, b]| a.digit == b.digit && see(a.cell, b.cell)).collect()
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((row, column), sign) = (self.cell, if self.given { "=" } else { "!=" });
        write!(f, "r{}c{}{sign}{}", row + 1, column + 1, symbol(self.digit.into()))
    }
}
