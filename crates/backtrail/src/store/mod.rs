//! The current domain of every variable, and the trail that undoes changes to them.

mod domains;
mod holes;
mod levels;
mod narrowing;
mod reading;
mod record;
#[cfg(test)]
mod tests;
mod trail;

pub use domains::Domains;
pub use narrowing::Conflict;
pub(crate) use reading::unshifted;
pub(crate) use record::{Record, bit, ones};
pub(crate) use trail::Mark;
pub use trail::Slot;
