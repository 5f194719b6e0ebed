//! What the examples need besides their models: file readers, and the manners of a command.

pub mod command;
pub mod graph;
pub mod read;
