//! CPU time, user and system together, of other programs and of this one.

use std::fmt;
use std::num::NonZeroUsize;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// What a program printed, and the CPU seconds that it took.
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub seconds: f64,
}

fn measure<T>(who: UsageWho, work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let microseconds =
        || getrusage(who).map(|usage| (usage.user_time() + usage.system_time()).num_microseconds());
    let before = microseconds()?;
    let result = work()?;
    Ok((result, (microseconds()? - before) as f64 / 1e6))
}

/// Does `work` in this process, and returns its result and its CPU seconds.
pub fn time<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    measure(UsageWho::RUSAGE_SELF, work)
}

/// Runs a program to its end. Any exit status but 0 is an error.
pub fn run(command: &mut Command) -> Result<Run> {
    let (output, seconds) = measure(UsageWho::RUSAGE_CHILDREN, || {
        command.output().with_context(|| format!("cannot start {command:?}"))
    })?;
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    ensure!(output.status.success(), "{command:?} ended with {}:\n{stderr}", output.status);
    Ok(Run { stdout, stderr, seconds })
}

/// Runs the programs in turn, round after round, so that a busy spell slows them all alike.
pub fn interleave<const N: usize>(
    mut commands: [&mut Command; N],
    rounds: NonZeroUsize,
) -> Result<[Vec<Run>; N]> {
    let mut runs = [const { Vec::new() }; N];
    for _ in 0..rounds.get() {
        for (command, runs) in commands.iter_mut().zip(&mut runs) {
            runs.push(run(command)?);
        }
    }
    Ok(runs)
}

/// The median and the range of some times, in seconds.
pub struct Summary {
    pub median: f64,
    least: f64,
    most: f64,
}

impl Summary {
    /// `runs` is not empty.
    pub fn of(runs: &[Run]) -> Self {
        Self::of_seconds(runs.iter().map(|run| run.seconds).collect())
    }

    /// `seconds` is not empty.
    pub fn of_seconds(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let last = seconds.len() - 1;
        let median = seconds[last / 2].midpoint(seconds[last.div_ceil(2)]);
        Self { median, least: seconds[0], most: seconds[last] }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3} s ({:.3} to {:.3})", self.median, self.least, self.most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summarises_odd_and_even_samples() {
        let summary = |seconds: &[f64]| Summary::of_seconds(seconds.to_vec()).to_string();
        assert_eq!(summary(&[9.0, 1.0, 2.0]), "2.000 s (1.000 to 9.000)");
        assert_eq!(summary(&[9.0, 1.0, 2.0, 4.0]), "3.000 s (1.000 to 9.000)");
    }

    #[test]
    fn a_program_that_fails_is_not_timed() {
        assert!(run(&mut Command::new("false")).is_err());
        assert_eq!(run(Command::new("echo").arg("92")).unwrap().stdout, "92\n");
    }
}
