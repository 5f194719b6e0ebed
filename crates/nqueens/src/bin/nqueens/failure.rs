//! The ways a command ends other than done, and their exit statuses.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use backtrail::ModelError;
use nqueens::SizeError;
use nqueens::counting::KernelError;

pub enum Failure {
    /// There is no solution, or the board is not one.
    Unsolved(String),
    BadInput(String),
    Stopped(String),
    Output(io::Error),
}

impl Failure {
    pub fn stopped(reason: impl Display, found: u64) -> Self {
        Self::Stopped(format!("{reason}; solutions found so far: {found}"))
    }

    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Unsolved(message) => (1, message),
            Self::BadInput(message) => (2, format!("error: {message}")),
            Self::Stopped(message) => (3, format!("stopped: {message}")),
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => (3, format!("stopped: cannot write the output: {error}")),
        };
        tell(message);
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<SizeError> for Failure {
    fn from(error: SizeError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<KernelError> for Failure {
    fn from(error: KernelError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Self {
        Self::BadInput(error.to_string())
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
