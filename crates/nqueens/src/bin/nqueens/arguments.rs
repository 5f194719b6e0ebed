//! Parsers for the values that several subcommands take.

use std::num::IntErrorKind;
use std::time::Duration;

/// Parses a board's size, from 0 to `LIMIT`.
pub fn size<const LIMIT: usize>(text: &str) -> Result<usize, String> {
    match text.trim().parse::<usize>() {
        Ok(size) if size <= LIMIT => Ok(size),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            Err(format!("expected a whole number from 0 to {LIMIT}"))
        }
        _ => Err(format!("past this command's limit of {LIMIT}")),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    (text.trim().parse().ok())
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 10 or 0.5")
}
