//! The list of instances in a folder, with their known answers.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Satisfiable,
    Unsatisfiable,
    Solutions(usize),
    Minimum(i64),
    Maximum(i64),
}

#[derive(Debug)]
pub struct Instance {
    pub name: String,
    pub set: String,
    /// The model, and its data if it has any.
    pub files: Vec<PathBuf>,
    pub defines: Option<String>,
    /// For the solver.
    pub flags: Vec<String>,
    pub expected: Expected,
}

impl Instance {
    /// What tells `minizinc` the instance.
    pub fn arguments(&self) -> impl Iterator<Item = OsString> {
        let defines = self.defines.iter().flat_map(|defines| ["-D".into(), defines.into()]);
        self.files.iter().map(OsString::from).chain(defines)
    }
}

pub fn read(folder: &Path) -> Result<Vec<Instance>> {
    let path = folder.join("instances.tsv");
    let text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    parse(&text, folder).with_context(|| path.display().to_string())
}

fn parse(text: &str, folder: &Path) -> Result<Vec<Instance>> {
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.trim().is_empty());
    let (header, _) = lines.next().context("it is empty")?;
    let instance = |(line, number): (&str, usize)| {
        let row = header.split('\t').map(str::trim).zip(line.split('\t').map(str::trim));
        instance(&row.collect(), folder).with_context(|| format!("line {number}"))
    };
    lines.map(instance).collect()
}

fn instance(row: &HashMap<&str, &str>, folder: &Path) -> Result<Instance> {
    let optional = |column: &str| row.get(column).copied().filter(|cell| !["", "-"].contains(cell));
    let required = |column: &str| optional(column).with_context(|| format!("it has no {column}"));
    let name = required("name")?;
    ensure!(!name.contains(['/', '\\', '|']), "the name {name} has a slash or a bar in it");
    let expected = match (required("kind")?, required("expected")?) {
        (_, "UNSAT") => Expected::Unsatisfiable,
        ("satisfy", "SAT") => Expected::Satisfiable,
        ("all", count) => Expected::Solutions(count.parse()?),
        ("minimize", value) => Expected::Minimum(value.parse()?),
        ("maximize", value) => Expected::Maximum(value.parse()?),
        (kind, expected) => bail!("{expected} is no answer for the kind {kind}"),
    };
    let files = [required("model")?].into_iter().chain(optional("data"));
    Ok(Instance {
        name: name.to_owned(),
        set: optional("set").unwrap_or_default().to_owned(),
        files: files.map(|file| folder.join(file)).collect(),
        defines: optional("defines").map(str::to_owned),
        flags: optional("flags").unwrap_or_default().split_whitespace().map(Into::into).collect(),
        expected,
    })
}

#[test]
fn columns_are_found_by_name() {
    let header = "kind\tname\tmodel\tdata\texpected\r\n";
    let parsed = |row: &str| parse(&format!("{header}{row}\r\n"), Path::new("in"));
    let instances = parsed("minimize\truler\tg.mzn\t-\t55").unwrap();
    assert_eq!(instances[0].expected, Expected::Minimum(55));
    assert_eq!(instances[0].files, [Path::new("in/g.mzn")]);
    let error = parsed("satisfy\truler\tg.mzn\t-\t55").unwrap_err();
    assert_eq!(format!("{error:#}"), "line 2: 55 is no answer for the kind satisfy");
}
