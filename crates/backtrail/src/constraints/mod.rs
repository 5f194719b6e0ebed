//! The constraints, one to a file. Each file opens with its meaning, strength and cost.

mod all_different;
pub(crate) mod arithmetic;
mod circuit;
mod connected;
mod constraint;
mod digraph;
pub(crate) mod element;
mod equal;
pub(crate) mod extremum;
pub(crate) mod intervals;
pub(crate) mod linear;
pub(crate) mod logic;
mod partial;
mod predicate;
mod regular;
mod strength;
mod table;

pub use all_different::{AllDifferent, all_different};
pub use circuit::{circuit, subcircuit};
pub use connected::connected;
pub use constraint::Constraint;
pub use partial::partial;
pub use predicate::{Predicate, predicate};
pub use regular::{regular, state_machine};
pub use strength::Strength;
pub use table::{table, table_forbidden};
