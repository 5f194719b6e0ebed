//! The `--replay` option.

use std::path::{Path, PathBuf};

use backtrail::ModelError;
use backtrail_replay::Replay;
use clap::Args;

use crate::command::{Failure, Outcome};

// A doc comment here would become each example's description.
#[expect(missing_docs)]
#[derive(Args, Clone, Debug)]
pub struct ReplayFile {
    /// Also write a page that replays the search
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

impl ReplayFile {
    /// With the option, saves what `record` makes.
    ///
    /// # Errors
    ///
    /// If the file is `input` itself or cannot be written, or if `record` fails.
    pub fn save(
        &self,
        input: Option<&Path>,
        record: impl FnOnce() -> Result<Replay, ModelError>,
    ) -> Outcome {
        let Some(path) = &self.replay else { return Ok(()) };
        if let Some(input) = input {
            backtrail_cli::input::protect(input, path).map_err(Failure::BadInput)?;
        }
        Ok(record()?.save(path)?)
    }
}
