//! N-Queens as variables and constraints.

mod every_column;
mod tightest;

use backtrail::{
    Model, ModelError, Solution, Solver, Var, all_different, branch_with, in_order, predicate,
};

use crate::board::Board;
use crate::limits::{MAX_SEARCH_SIZE, SizeError, check_size};
use every_column::EveryColumn;
use tightest::tightest_square;

/// The puzzle as a constraint model, open to more rules.
///
/// ```
/// use nqueens::QueensModel;
///
/// let mut puzzle = QueensModel::new(8)?;
/// puzzle.model.post(puzzle.queens[0].eq(0)).named("a queen in the corner");
/// assert_eq!(puzzle.solver()?.count()?, 4);
///
/// let first = puzzle.solver()?.solve()?.unwrap();
/// assert_eq!(puzzle.columns(&first), [0, 4, 7, 5, 2, 6, 1, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct QueensModel {
    /// The variables and the constraints.
    pub model: Model,
    /// One variable a row: the column of that row's queen.
    pub queens: Vec<Var>,
}

impl QueensModel {
    /// The model of an empty board with `n` rows.
    ///
    /// # Errors
    ///
    /// If `n` is past [`MAX_SEARCH_SIZE`].
    pub fn new(n: usize) -> Result<Self, SizeError> {
        check_size(n, MAX_SEARCH_SIZE)?;
        let mut model = Model::new();
        let queens = model.vars(n, 0..n);
        let shifted = |step| queens.iter().zip(0..).map(move |(column, row)| column + step * row);
        model.post(all_different(&queens)).named("column");
        model.post(all_different(shifted(1))).named("diagonal");
        model.post(all_different(shifted(-1))).named("anti-diagonal");
        for (row, &queen) in queens.iter().enumerate() {
            model.name_var(queen, format!("Row {row}"));
        }
        if n == 0 {
            // Otherwise the empty assignment would count as a solution.
            model.post(predicate(&queens, |_| false)).named("no board");
        }
        Ok(Self { model, queens })
    }

    /// The model of the solutions that keep the queens of `board` and avoid its blocked squares.
    ///
    /// It also states that every column needs a queen, which prunes much on such boards. Search it
    /// with [`tightest_first_solver`](Self::tightest_first_solver). If given queens attack each
    /// other it has no solution, and [`Board::clash`] names them.
    ///
    /// ```
    /// use nqueens::QueensModel;
    ///
    /// let puzzle = QueensModel::completing(&".x..\n....\n....\n....".parse()?)?;
    /// let solution = puzzle.tightest_first_solver()?.solve()?.unwrap();
    /// assert_eq!(puzzle.columns(&solution), [2, 0, 3, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board's size is past [`MAX_SEARCH_SIZE`].
    pub fn completing(board: &Board) -> Result<Self, SizeError> {
        let Self { mut model, queens } = Self::new(board.size())?;
        for square in board.queens() {
            model.post(queens[square.row].eq(square.column)).named("given queen");
        }
        for square in board.blocked() {
            model.post(queens[square.row].ne(square.column)).named("blocked square");
        }
        model.post(EveryColumn::new(&queens)).named("every column needs a queen");
        Ok(Self { model, queens })
    }

    /// A solver that fills the rows from the top, leftmost column first. It finds
    /// the solutions in lexicographic order of columns.
    ///
    /// # Errors
    ///
    /// If a rule that was added is malformed.
    pub fn solver(&self) -> Result<Solver, ModelError> {
        Ok(self.model.solver()?.branch(in_order(&self.queens)))
    }

    /// A solver that turns to the row or column with the fewest free squares. It finds the same
    /// solutions in another order, and is far quicker on boards with givens.
    ///
    /// # Errors
    ///
    /// If a rule that was added is malformed.
    pub fn tightest_first_solver(&self) -> Result<Solver, ModelError> {
        let queens = self.queens.clone();
        Ok(self.model.solver()?.branch(branch_with(move |domains| {
            tightest_square(&queens, domains).map(|(queen, column)| queen.eq(column))
        })))
    }

    /// The column of each row's queen in `solution`.
    ///
    /// # Panics
    ///
    /// If `solution` is of another model.
    pub fn columns(&self, solution: &Solution) -> Vec<usize> {
        self.queens.iter().map(|&queen| solution[queen] as usize).collect()
    }
}
