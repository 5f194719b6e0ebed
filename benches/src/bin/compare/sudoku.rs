//! `compare sudoku`

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use backtrail_examples::read::{self, sudoku::symbol};
use clap::Args;

use crate::build::{gecode_baseline, release_example, target_dir};
use crate::timing::{Run, Summary, interleave};

#[derive(Args)]
pub struct Sudoku {
    /// A file of 9x9 puzzles, in any form that the `sudoku` example reads
    file: PathBuf,
    /// How often to run each program
    #[arg(long, default_value = "7")]
    rounds: NonZeroUsize,
}

impl Sudoku {
    pub fn run(self) -> Result<()> {
        let puzzles = one_a_line(&read::file(&self.file)?)?;
        let input = target_dir()?.join("compare-sudoku.txt");
        fs::write(&input, &puzzles)?;
        let gecode = gecode_baseline("gecode-sudoku")?;
        let [mut value, mut domain] = ["value", "domain"].map(|level| fed(&gecode, level, &input));
        let mut backtrail = fed(&release_example("sudoku")?, "-", &input);

        let [value, domain, ours] =
            interleave([&mut value, &mut domain, &mut backtrail], self.rounds)?;
        let unique = same_count(value.iter().chain(&domain), &ours)?;
        let [value, domain, ours] = [value, domain, ours].map(|runs| Summary::of(&runs));
        println!("{} puzzles: {unique} unique in both", puzzles.lines().count());
        println!("CPU time, median of {} (least to most)", self.rounds);
        println!("Gecode, value   {value}");
        println!("Gecode, domain  {domain}");
        println!("Backtrail       {ours}");
        println!("ratio to the better  {:.1}", value.median.min(domain.median) / ours.median);
        Ok(())
    }
}

/// The puzzles in the only form that the baseline reads.
fn one_a_line(text: &str) -> Result<String> {
    let mut lines = String::new();
    for entry in read::sudoku::parse(text) {
        let (line, puzzle) = entry?;
        ensure!(
            puzzle.size() == 9 && puzzle.clues().all(|clue| clue.given),
            "line {line}: the baseline takes only 9x9 puzzles without pencil marks"
        );
        let mut cells = [['.'; 9]; 9];
        puzzle.clues().for_each(|clue| cells[clue.cell.0][clue.cell.1] = symbol(clue.digit.into()));
        lines.extend(cells.as_flattened().iter().chain(&['\n']));
    }
    Ok(lines)
}

/// A shell opens the input anew for each run, and lets status 1, "no solution", pass.
fn fed(program: &Path, argument: &str, input: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#""$0" "$1" < "$2" || [ $? = 1 ]"#]).arg(program).arg(argument).arg(input);
    command
}

/// The number of puzzles with one solution, on which every run must agree.
fn same_count<'a>(gecode: impl Iterator<Item = &'a Run>, backtrail: &[Run]) -> Result<usize> {
    let theirs = gecode.map(|run| run.stdout.trim().strip_suffix(" unique")?.parse().ok());
    let ours = backtrail.iter().map(|run| Some(run.stdout.matches(" unique\n").count()));
    let counts: Vec<usize> =
        theirs.chain(ours).collect::<Option<_>>().context("cannot read Gecode's output")?;
    ensure!(counts.iter().min() == counts.iter().max(), "the answers differ: {counts:?} unique");
    counts.first().copied().context("nothing was run")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_answers_are_compared() {
        let run = |stdout: &str| [Run { stdout: stdout.into(), stderr: "".into(), seconds: 1.0 }];
        let ours = run("12 unique\nnone\n21 multiple\n");
        assert_eq!(same_count(run("1 unique\n").iter(), &ours).unwrap(), 1);
        assert!(same_count(run("2 unique\n").iter(), &ours).is_err());
        assert!(same_count(run("").iter(), &ours).is_err());
    }

    #[test]
    fn the_baseline_gets_bare_lines() {
        let rated = format!("00015097c6c3 5{} 7.2", "0".repeat(80));
        assert_eq!(one_a_line(&rated).unwrap(), format!("5{}\n", ".".repeat(80)));
        assert!(one_a_line("1...............").is_err());
    }
}
