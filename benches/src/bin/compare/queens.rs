//! `compare queens`

use std::num::NonZeroUsize;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::build::{gecode_baseline, release_binary};
use crate::timing::{Run, Summary, interleave};

#[derive(Args)]
pub struct Queens {
    /// The number of queens
    #[arg(default_value_t = 13, value_parser = clap::value_parser!(u8).range(4..=27))]
    n: u8,
    /// How often to run each program
    #[arg(long, default_value = "7")]
    rounds: NonZeroUsize,
}

/// The leaves of a search tree.
#[derive(Debug, PartialEq)]
struct Tree {
    solutions: u64,
    failures: u64,
}

impl Queens {
    pub fn run(self) -> Result<()> {
        let n = self.n.to_string();
        let mut gecode = Command::new(gecode_baseline("gecode-queens")?);
        gecode.arg(&n);
        let mut backtrail = Command::new(release_binary("nqueens", "nqueens")?);
        backtrail.args(["count", &n, "--method", "engine", "--threads", "1", "--stats"]);

        let [theirs, ours] = interleave([&mut gecode, &mut backtrail], self.rounds)?;
        let Tree { solutions, failures } = same_tree(&theirs, &ours)?;
        let (theirs, ours) = (Summary::of(&theirs), Summary::of(&ours));
        println!("{n} queens: {solutions} solutions and {failures} failures in both");
        println!("CPU time, median of {} (least to most)", self.rounds);
        println!("Gecode     {theirs}");
        println!("Backtrail  {ours}");
        println!("ratio      {:.1}", theirs.median / ours.median);
        Ok(())
    }
}

fn same_tree(gecode: &[Run], backtrail: &[Run]) -> Result<Tree> {
    let mut agreed = None;
    for (theirs, ours) in gecode.iter().zip(backtrail) {
        let theirs = gecode_tree(theirs).context("cannot read Gecode's output")?;
        let ours = backtrail_tree(ours).context("cannot read the output of nqueens")?;
        ensure!(theirs == ours, "the searches differ: Gecode {theirs:?}, Backtrail {ours:?}");
        agreed = Some(ours);
    }
    agreed.context("nothing was run")
}

fn gecode_tree(run: &Run) -> Option<Tree> {
    let (solutions, failures) =
        run.stdout.trim().strip_suffix(" failures")?.split_once(" solutions, ")?;
    Some(Tree { solutions: solutions.parse().ok()?, failures: failures.parse().ok()? })
}

fn backtrail_tree(run: &Run) -> Option<Tree> {
    let failures = run.stderr.lines().find_map(|line| line.strip_prefix("failures:"))?;
    Some(Tree {
        solutions: run.stdout.trim().parse().ok()?,
        failures: failures.trim().parse().ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_trees_are_compared() {
        let run = |stdout: &str, stderr: &str| {
            [Run { stdout: stdout.into(), stderr: stderr.into(), seconds: 1.0 }]
        };
        let gecode = run("92 solutions, 324 failures\n", "");
        let tree = same_tree(&gecode, &run("92\n", "nodes: 831\nfailures: 324\n"));
        assert_eq!(tree.unwrap(), Tree { solutions: 92, failures: 324 });
        assert!(same_tree(&gecode, &run("92\n", "failures: 323\n")).is_err());
        assert!(same_tree(&gecode, &run("91\n", "failures: 324\n")).is_err());
        assert!(same_tree(&gecode, &run("92\n", "")).is_err());
    }
}
