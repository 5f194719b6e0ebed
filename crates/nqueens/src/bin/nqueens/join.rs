//! Running the fast counter: its options, its progress and its time limit.

use std::sync::Mutex;
use std::time::Instant;

use backtrail::StopReason;
use clap::{Args, ValueEnum};
use nqueens::counting::{Counter, Kernel, Unit};

use crate::failure::Failure;
use crate::progress::Progress;
use crate::search::SearchOptions;

#[derive(Args)]
pub struct JoinOptions {
    /// The instructions that the join uses [default: the fastest that the processor has]
    #[arg(long)]
    kernel: Option<KernelName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum KernelName {
    Avx512,
    Avx2,
    Portable,
}

impl JoinOptions {
    /// Fails if any of these options was given, for the sake of a method that has no use for them.
    pub fn refuse(&self) -> Result<(), Failure> {
        match self.kernel {
            Some(_) => Err(Failure::BadInput("--kernel is only for --method join".into())),
            None => Ok(()),
        }
    }

    pub fn count(
        &self,
        n: usize,
        distinct: bool,
        threads: Option<u16>,
        search: &SearchOptions,
    ) -> Result<u64, Failure> {
        let start = Instant::now();
        let counter = self.counter(n, threads)?;
        let units = counter.units();
        let progress = Progress::towards(units.iter().map(Unit::cost).sum());
        let tally = Mutex::new((0, 0));
        let on_done = |unit: usize, count| {
            progress.advance(units[unit].cost());
            let (done, total) = &mut *tally.lock().expect("adding does not panic");
            (*done, *total) = (*done + 1, *total + count);
        };
        let out_of_time = || search.time_limit.is_some_and(|limit| start.elapsed() >= limit);
        counter.count_units(0..units.len(), on_done, out_of_time);
        drop(progress);
        let (done, total) = tally.into_inner().expect("adding does not panic");
        search.report(&[("solutions", total), ("units", done as u64)], start.elapsed());
        if done < units.len() {
            let (reason, units) = (StopReason::TimeLimit, units.len());
            return Err(Failure::Stopped(format!("{reason}; {done} of {units} units counted")));
        }
        Ok(if distinct { counter.distinct(total) } else { total })
    }

    fn counter(&self, n: usize, threads: Option<u16>) -> Result<Counter, Failure> {
        let mut counter = Counter::new(n)?;
        if let Some(threads) = threads {
            counter = counter.threads(threads.into());
        }
        Ok(match self.kernel {
            Some(KernelName::Avx512) => counter.kernel(Kernel::Avx512)?,
            Some(KernelName::Avx2) => counter.kernel(Kernel::Avx2)?,
            Some(KernelName::Portable) => counter.kernel(Kernel::Portable)?,
            None => counter,
        })
    }
}
