//! What has to be known before the engine's variables are made.

mod aliases;
mod bounds;

pub use aliases::Aliases;
pub use bounds::Bounds;
