//! The constraints, one to a file. Each file opens with its meaning, strength and cost.

mod all_different;
pub(crate) mod arithmetic;
mod constraint;
pub(crate) mod element;
mod equal;
pub(crate) mod extremum;
pub(crate) mod intervals;
pub(crate) mod linear;
pub(crate) mod logic;
mod partial;
mod predicate;
mod strength;

pub use all_different::{AllDifferent, all_different};
pub use constraint::Constraint;
pub use partial::partial;
pub use predicate::{Predicate, predicate};
pub use strength::Strength;
