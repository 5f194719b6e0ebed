//! A problem as its author states it.

mod choice;
mod codes;
mod compile;
mod define;
mod error;
mod grid;
mod names;
mod posted;
mod statement;

pub use choice::Choice;
pub(crate) use codes::Codes;
pub use error::ModelError;
pub use grid::Grid;
pub use posted::{ConstraintId, Posted};
pub use statement::{MAX_VARS, Model};
