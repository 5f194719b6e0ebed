//! One colour of a layer: its two subboards, their placements, and the join that suits them.

use std::sync::Arc;

use super::blocks::Strips;
use super::cache::{Cache, Room};
use super::layer::Layer;
use super::lines::{LineSet, Parity};
use super::probes::Probes;
use super::subboard::Subboard;

/// The most queens of a colour for which the dense join was measured to be the faster. That is at
/// least half of them, so it always serves the colour with fewer.
pub fn most_dense_queens(n: usize) -> usize {
    match n {
        ..=19 => 11,
        20..=21 => 12,
        22..=25 => 13,
        _ => 14,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    White,
    Black,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Join {
    Dense,
    Sparse,
}

pub struct Colour<'a> {
    pub queens: usize,
    pub join: Join,
    pub even_columns: Subboard,
    odd_columns: Subboard,
    layer: &'a Layer,
    room: &'a Room,
    probes: Cache<Probes>,
    strips: Cache<Strips>,
}

impl<'a> Colour<'a> {
    pub fn new(shade: Shade, layer: &'a Layer, room: &'a Room) -> Self {
        let n = layer.n;
        let white =
            (layer.even_columns[0].count_ones() + layer.odd_columns[0].count_ones()) as usize;
        let (queens, probe_rows, block_rows) = match shade {
            Shade::White => (white, Parity::Even, Parity::Odd),
            Shade::Black => (n - white, Parity::Odd, Parity::Even),
        };
        let subboard = |rows, columns: Parity, white_sets: &[LineSet]| {
            let sets = white_sets.iter().map(|&set| match shade {
                Shade::White => set,
                Shade::Black => columns.complement(n, set),
            });
            Subboard::new(n, rows, columns, sets)
        };
        Self {
            queens,
            join: if queens <= most_dense_queens(n) { Join::Dense } else { Join::Sparse },
            even_columns: subboard(probe_rows, Parity::Even, &layer.even_columns),
            odd_columns: subboard(block_rows, Parity::Odd, &layer.odd_columns),
            layer,
            room,
            probes: Cache::new(probe_rows.lines(n)),
            strips: Cache::new(block_rows.lines(n)),
        }
    }

    /// The placements on `rows` and the even columns.
    pub fn probes(&self, rows: LineSet) -> Arc<Probes> {
        let build = || match self.join {
            Join::Dense => Probes::for_dense_join(&self.even_columns, rows),
            Join::Sparse => Probes::for_sparse_join(&self.even_columns, rows),
        };
        self.probes.get(rows, self.room, build, Probes::bytes)
    }

    /// The placements on `rows` and the odd columns.
    pub fn strips(&self, rows: LineSet) -> Arc<Strips> {
        let build = || match self.join {
            Join::Dense => Strips::by_key(&self.odd_columns, rows, self.layer),
            Join::Sparse => Strips::by_diagonals(&self.odd_columns, rows, self.layer),
        };
        self.strips.get(rows, self.room, build, Strips::bytes)
    }
}
