//! The command line.

use std::path::PathBuf;

use clap::Parser;

/// Solve a FlatZinc model with Backtrail.
///
/// After `fzn-backtrail --register`, run MiniZinc models with `minizinc --solver backtrail`.
#[derive(Debug, Parser)]
#[command(name = "fzn-backtrail", version, args_override_self = true)]
pub struct Options {
    /// The FlatZinc file, or - for standard input
    #[arg(required_unless_present = "register")]
    pub file: Option<PathBuf>,
    /// Print all solutions, or every improving one when optimising
    #[arg(short, long = "all-solutions")]
    pub all: bool,
    /// Print every improving solution when optimising
    #[arg(short, long)]
    pub intermediate: bool,
    /// Stop after N solutions when not optimising; 0 means all
    #[arg(short, long, value_name = "N")]
    pub num_solutions: Option<u64>,
    /// Ignore the search annotations
    #[arg(short, long)]
    pub free_search: bool,
    /// Print statistics
    #[arg(short, long)]
    pub statistics: bool,
    /// Log progress to standard error
    #[arg(short, long)]
    pub verbose: bool,
    /// Use N threads when only the optimum is printed; 0 means one for each core
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    pub parallel: usize,
    /// Seed the random orders
    #[arg(short, long, value_name = "SEED", default_value = "0")]
    #[arg(allow_negative_numbers = true, value_parser = seed)]
    pub random_seed: u64,
    /// Stop after this many milliseconds, reading included; 0 means never
    #[arg(short, long, value_name = "MS", default_value_t = 0)]
    pub time_limit: u64,
    /// Write the search to FILE, as an HTML page that replays it
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Tell MiniZinc about this solver, in DIR or else in your own solver folder
    #[arg(long, value_name = "DIR", exclusive = true)]
    pub register: Option<Option<PathBuf>>,
}

/// A negative seed means what it does when MiniZinc passes it on: its 64 bits.
fn seed(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse().or_else(|_| text.parse().map(i64::cast_unsigned))
}
