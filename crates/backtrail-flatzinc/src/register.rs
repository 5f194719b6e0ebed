//! Tells MiniZinc about this solver.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, anyhow};
use include_dir::{Dir, include_dir};
use serde_json::json;

static LIBRARY: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/mznlib");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Writes the solver entry and the library, and returns the entry's path.
pub fn register(folder: Option<&Path>) -> Result<PathBuf> {
    let folder = match folder {
        Some(folder) => folder.to_owned(),
        None => user_folder().context("there is no home folder: name one, with --register DIR")?,
    };
    // Each version has its own, so that no file of another is left in it, and none is deleted.
    let library_name = format!("backtrail-{VERSION}-mznlib");
    let library = folder.join(&library_name);
    fs::create_dir_all(&library).map_err(naming(&library))?;
    for file in LIBRARY.files() {
        let path = library.join(file.path());
        fs::write(&path, file.contents()).map_err(naming(&path))?;
    }
    let executable = env::current_exe()
        .map_err(|error| anyhow!("cannot find this program's own path: {error}"))?;
    let entry = json!({
        "id": "backtrail",
        "name": "Backtrail",
        "description": "A constraint-search engine in Rust",
        "version": VERSION,
        "executable": executable.to_str().context("this program's path is not Unicode")?,
        "mznlib": library_name,
        "tags": ["cp", "int", "restart"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "extraFlags": [
            ["--replay", "Write the search to this HTML file", "string", ""],
            ["--shard", "Search only share I/K, with I from 0", "string", ""],
        ],
    });
    let path = folder.join("backtrail.msc");
    fs::write(&path, format!("{entry:#}\n")).map_err(naming(&path))?;
    Ok(path)
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn user_folder() -> Option<PathBuf> {
    let settings = if cfg!(windows) {
        PathBuf::from(env::var_os("APPDATA")?).join("MiniZinc")
    } else {
        env::home_dir()?.join(".minizinc")
    };
    Some(settings.join("solvers"))
}
