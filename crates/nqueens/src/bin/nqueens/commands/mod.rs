//! The subcommands, one a file.

mod check;
mod complete;
mod count;
mod list;
mod one;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    /// Print the solutions, in lexicographic order of columns
    List(list::List),
    /// Print the number of solutions
    Count(count::Count),
    /// Print one solution at once, by construction
    One(one::One),
    /// Complete a drawn board: Q is a queen, x is blocked, . is free
    Complete(complete::Complete),
    /// Check a drawn board or a line of columns, and name any clash
    Check(check::Check),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::List(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::One(command) => command.run(),
            Self::Complete(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}
