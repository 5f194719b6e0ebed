//! Running constraints to a fixpoint. This layer knows no particular constraint: only propagators,
//! and the few small forms that are kept as data on the variables.

mod builder;
mod clauses;
mod context;
mod engine;
mod guard;
mod lists;
mod masks;
mod precedences;
mod propagator;
mod provenance;
mod queue;
mod small;
mod textbook;
mod tracer;

pub(crate) use builder::{Builder, Malformed};
pub use context::Context;
pub(crate) use engine::{Checkpoint, Engine, Interrupt};
pub(crate) use lists::Lists;
pub use propagator::{Priority, Propagator, Setup, Wake};
pub(crate) use provenance::Provenance;
pub use textbook::Inference;
pub(crate) use tracer::{Source, Tracer, Untraced};
