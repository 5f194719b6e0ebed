//! The `nqueens` command.

mod arguments;
mod commands;
mod failure;
mod input;
mod join;
mod output;
mod progress;
mod search;
mod shares;
mod state;
mod strategy;

use std::process::ExitCode;

use clap::Parser;

/// List, count, construct, complete and check solutions of the N-Queens puzzle.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 done, 1 no solution or not a solution, 2 bad input, 3 stopped early."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
