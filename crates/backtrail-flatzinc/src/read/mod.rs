//! From text to a [`Problem`], in one pass.

mod annotations;
mod arguments;
mod builtins;
mod globals;
mod items;
mod lexer;
mod parser;

use crate::fault::{Checked, Fault};
use crate::problem::Problem;
use parser::Parser;

/// The problem, and the warnings about it.
pub fn parse(source: &[u8]) -> Checked<(Problem, Vec<Fault>)> {
    let mut parser = Parser::new(source);
    parser.items()?;
    Ok((parser.problem, parser.warnings))
}
