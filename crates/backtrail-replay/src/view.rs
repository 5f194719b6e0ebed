//! The ways to draw a problem.

use backtrail::{Grid, Var};
use serde::Serialize;

/// How the page draws the variables. The remaining values are listed beside every view.
///
/// A problem past a view's limits is shown as a [table](Self::table). `x + 1` is shown as `x`.
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) shape: Shape,
    pub(crate) vars: Vec<Var>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Shape {
    Table,
    Chessboard,
    Grid { width: usize, block: (usize, usize) },
    Graph { edges: Vec<(usize, usize)> },
}

impl View {
    /// A line for each of `vars`, with the values that it has left.
    pub fn table(vars: impl IntoIterator<Item: Into<Var>>) -> Self {
        Self::new(Shape::Table, vars)
    }

    /// A queen on each of `rows`, whose value is its column. At most 32 rows and 32 columns.
    pub fn chessboard(rows: impl IntoIterator<Item: Into<Var>>) -> Self {
        Self::new(Shape::Chessboard, rows)
    }

    /// Cells with their candidates, and thick lines around the [blocks](Grid::blocks) of this
    /// size. At most 256 cells, and 16 values from the least to the greatest.
    pub fn grid<'a, T>(cells: &'a Grid<T>, block_height: usize, block_width: usize) -> Self
    where
        &'a T: Into<Var>,
    {
        Self::new(Shape::Grid { width: cells.width(), block: (block_height, block_width) }, cells)
    }

    /// Vertices that take colours, and `edges` between positions in `vertices`. At most 50
    /// vertices, and 10 values from the least to the greatest.
    ///
    /// # Panics
    ///
    /// If an edge ends past the last vertex.
    pub fn graph(
        vertices: impl IntoIterator<Item: Into<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let edges: Vec<_> = edges.into_iter().collect();
        let last = edges.iter().map(|&(a, b)| a.max(b)).max();
        let view = Self::new(Shape::Graph { edges }, vertices);
        if let Some(last) = last {
            let count = view.vars.len();
            assert!(last < count, "an edge ends at vertex {last}, but there are {count} vertices");
        }
        view
    }

    fn new(shape: Shape, vars: impl IntoIterator<Item: Into<Var>>) -> Self {
        Self { shape, vars: vars.into_iter().map(Into::into).collect() }
    }
}

impl Shape {
    /// Whether this many variables, with values from so wide a range, stay legible.
    pub(crate) fn can_show(&self, vars: usize, values: u64) -> bool {
        let (most_vars, most_values) = match self {
            Self::Table => return true,
            Self::Chessboard => (32, 32),
            Self::Grid { .. } => (256, 16),
            Self::Graph { .. } => (50, 10),
        };
        (1..=most_vars).contains(&vars) && (1..=most_values).contains(&values)
    }
}
