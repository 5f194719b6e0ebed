//! Arguments, output and exit statuses, alike for every example.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use backtrail::{ModelError, Solution, Stopped, Uniqueness};
use clap::{Args, Parser};

use crate::read::ReadError;

/// How an example, or one puzzle of a batch, ends.
pub type Outcome = Result<(), Failure>;

/// The ways to end other than done.
#[derive(Debug)]
pub enum Failure {
    /// There is no solution, with the reason if one is known.
    NoSolution(Option<String>),
    /// The input cannot be read, or is past a limit.
    BadInput(String),
    /// A limit ended the search.
    Stopped(String),
    /// The output cannot be written.
    Output(io::Error),
    /// The worst status in a batch, whose failures have been reported.
    Batch(Status),
}

/// The exit status. Of several, the last in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// 0.
    Done,
    /// 1.
    NoSolution,
    /// 3.
    Stopped,
    /// 2.
    BadInput,
}

/// Parses the arguments, runs an example, and reports how it ended.
pub fn main<A: Parser>(example: fn(A, &mut dyn Write) -> Outcome) -> ExitCode {
    let stdout = io::stdout().lock();
    let mut out: Box<dyn Write> =
        if stdout.is_terminal() { Box::new(stdout) } else { Box::new(BufWriter::new(stdout)) };
    let status = match example(A::parse(), &mut out) {
        Ok(()) => out.flush().map(|()| Status::Done),
        Err(failure) => failure.report(&mut out, ""),
    };
    ExitCode::from(match status {
        Ok(Status::Done) => 0,
        Ok(Status::NoSolution) => 1,
        Ok(Status::BadInput) => 2,
        Ok(Status::Stopped) => 3,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(error) => {
            tell(format_args!("stopped: cannot write the output: {error}"));
            3
        }
    })
}

/// Answers each puzzle, given with its line number, whatever becomes of the others. One that has
/// no answer leaves `error`, `none` or `stopped` in its place.
///
/// # Errors
///
/// If any puzzle failed, or at once if the output cannot be written.
pub fn batch<P>(
    puzzles: impl IntoIterator<Item = Result<(usize, P), ReadError>>,
    out: &mut dyn Write,
    mut answer: impl FnMut(&P, &mut dyn Write) -> Outcome,
) -> Outcome {
    let mut worst = Status::Done;
    for entry in puzzles {
        let (failure, place) = match entry {
            Ok((line, puzzle)) => match answer(&puzzle, out) {
                Ok(()) => continue,
                Err(failure) => (failure, format!("line {line}: ")),
            },
            Err(error) => (error.into(), String::new()),
        };
        match failure {
            Failure::BadInput(_) => writeln!(out, "error")?,
            Failure::Stopped(_) => writeln!(out, "stopped")?,
            _ => {}
        }
        worst = worst.max(failure.report(out, &place)?);
    }
    if worst == Status::Done { Ok(()) } else { Err(Failure::Batch(worst)) }
}

/// A solution, and the word `unique` or `multiple`.
///
/// # Errors
///
/// If there is no solution.
pub fn verdict(uniqueness: Uniqueness) -> Result<(Solution, &'static str), Failure> {
    match uniqueness {
        Uniqueness::Unique(solution) => Ok((solution, "unique")),
        Uniqueness::Multiple(solution, _) => Ok((solution, "multiple")),
        Uniqueness::None => Err(Failure::NoSolution(None)),
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

// The `--time-limit` option. A doc comment here would become each example's description.
#[expect(missing_docs)]
#[derive(Args, Clone, Copy, Debug)]
pub struct TimeLimit {
    /// Give up a search after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl TimeLimit {
    /// The limit, which without the option is never reached.
    pub fn duration(self) -> Duration {
        self.time_limit.unwrap_or(Duration::MAX)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}

impl Failure {
    fn report(self, out: &mut dyn Write, place: &str) -> io::Result<Status> {
        let (status, message) = match self {
            Self::NoSolution(why) => {
                writeln!(out, "none")?;
                (Status::NoSolution, why.map(|why| format!("{place}{why}")))
            }
            Self::BadInput(why) => (Status::BadInput, Some(format!("error: {place}{why}"))),
            Self::Stopped(why) => (Status::Stopped, Some(format!("stopped: {place}{why}"))),
            Self::Output(error) => return Err(error),
            Self::Batch(status) => (status, None),
        };
        out.flush()?;
        if let Some(message) = message {
            tell(message);
        }
        Ok(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl<T> From<Stopped<T>> for Failure {
    fn from(stopped: Stopped<T>) -> Self {
        Self::Stopped(stopped.reason.to_string())
    }
}
