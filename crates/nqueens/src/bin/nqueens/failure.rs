//! The ways a command ends other than done, and their exit statuses.

use std::fmt::Display;
use std::io;

use backtrail::ModelError;
use backtrail_cli::Status;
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

    pub fn report(self) -> Status {
        match self {
            Self::Unsolved(cause) => Status::NoSolution.because(cause),
            Self::BadInput(cause) => Status::BadInput.because(cause),
            Self::Stopped(cause) => Status::Stopped.because(cause),
            Self::Output(error) => Status::after_failed_write(&error),
        }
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
