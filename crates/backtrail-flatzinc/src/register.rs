//! Tells MiniZinc about this solver.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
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
    fs::create_dir_all(&library).with_context(|| format!("cannot create {}", library.display()))?;
    for file in LIBRARY.files() {
        write(&library.join(file.path()), file.contents())?;
    }
    let executable = env::current_exe().context("cannot find this program's own path")?;
    let entry = json!({
        "id": "backtrail",
        "name": "Backtrail",
        "description": "A constraint-search engine in Rust",
        "version": VERSION,
        "executable": executable.to_str().context("this program's path is not Unicode")?,
        "mznlib": library_name,
        "tags": ["cp", "int", "restart"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "extraFlags": [["--replay", "Write the search to this HTML file", "string", ""]],
    });
    let path = folder.join("backtrail.msc");
    write(&path, format!("{entry:#}\n").as_bytes())?;
    Ok(path)
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn user_folder() -> Option<PathBuf> {
    let settings = if cfg!(windows) {
        PathBuf::from(env::var_os("APPDATA")?).join("MiniZinc")
    } else {
        env::home_dir()?.join(".minizinc")
    };
    Some(settings.join("solvers"))
}
