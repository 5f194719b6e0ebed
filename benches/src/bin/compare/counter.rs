//! `compare counter`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::build::{c_baseline, release_binary};
use crate::timing::{Run, Summary, interleave};

#[derive(Args)]
pub struct Counter {
    /// The number of queens
    #[arg(default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=27))]
    n: u8,
    /// In place of the bitmask search, a program that takes N and prints only the count
    #[arg(long, value_name = "PATH")]
    against: Option<PathBuf>,
    /// Passed on to `nqueens count`
    #[arg(long)]
    kernel: Option<String>,
    /// How often to run each program
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

impl Counter {
    pub fn run(self) -> Result<()> {
        let n = self.n.to_string();
        let program = self.against.map_or_else(|| c_baseline("bitmask-queens"), Ok)?;
        let mut other = Command::new(&program);
        other.arg(&n);
        let mut nqueens = Command::new(release_binary("nqueens", "nqueens")?);
        nqueens.args(["count", &n, "--threads", "1"]);
        nqueens.args(self.kernel.iter().flat_map(|kernel| ["--kernel", kernel]));

        let [theirs, ours] = interleave([&mut other, &mut nqueens], self.rounds)?;
        let count = same_count(theirs.iter().chain(&ours))?;
        let (theirs, ours) = (Summary::of(&theirs), Summary::of(&ours));
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        println!("{n} queens: {count} solutions in both");
        println!("CPU time, median of {} (least to most)", self.rounds);
        println!("{name:<16} {theirs}");
        println!("{:<16} {ours}", "nqueens");
        println!("{:<16} {:.1}", "ratio", theirs.median / ours.median);
        Ok(())
    }
}

fn same_count<'a>(runs: impl Iterator<Item = &'a Run>) -> Result<u64> {
    let mut agreed = None;
    for run in runs {
        let printed = run.stdout.trim();
        let count = printed.parse().with_context(|| format!("{printed:?} is not a count"))?;
        let first = *agreed.get_or_insert(count);
        ensure!(count == first, "the counts differ: {first} and {count}");
    }
    agreed.context("nothing was run")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_counts_are_compared() {
        let count = |printed: [&str; 2]| {
            let run = |stdout: &str| Run { stdout: stdout.into(), stderr: "".into(), seconds: 1.0 };
            same_count(printed.map(run).iter()).ok()
        };
        assert_eq!(count(["92\n", "92"]), Some(92));
        assert_eq!(count(["92\n", "91\n"]), None);
        assert_eq!(count(["92\n", "92 solutions\n"]), None);
    }
}
