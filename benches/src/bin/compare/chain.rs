//! `compare chain`

use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use backtrail_benches::Link;
use clap::Args;

use crate::timing::{Summary, time};

#[derive(Args)]
pub struct Chain {
    /// The number of variables
    #[arg(default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(2..=20_000_000))]
    length: u32,
    /// How often to build and solve each chain
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

impl Chain {
    pub fn run(self) -> Result<()> {
        ensure!(!cfg!(debug_assertions), "this times the program itself: run it with --release");
        println!("{} variables, built and solved", self.length);
        println!("CPU time, median of {} (least to most)", self.rounds);
        for link in Link::ALL {
            let rounds = (0..self.rounds.get()).map(|_| self.time_once(link));
            let summary = Summary::of_seconds(rounds.collect::<Result<_>>()?);
            println!("{:<2}  {summary}", link.symbol());
        }
        Ok(())
    }

    fn time_once(&self, link: Link) -> Result<f64> {
        let (values, seconds) = time(|| link.solve_chain(self.length as usize))?;
        let values = values.context("the engine found no solution")?;
        let holds = values.windows(2).all(|pair| link.holds(pair[0], pair[1]));
        ensure!(holds, "the engine's solution breaks a link");
        Ok(seconds)
    }
}
