//! Job shops in the text format of the OR-Library.

use super::error::{ReadError, quote};
use super::text::{CSV, lines, number, words};

/// The most jobs in a shop.
pub const MAX_JOBS: usize = 100;

/// The most machines in a shop.
pub const MAX_MACHINES: usize = 20;

/// The longest operation.
pub const MAX_DURATION: usize = 1_000_000_000;

/// One step of a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation {
    /// Counted from 0.
    pub machine: usize,
    /// How long it occupies the machine.
    pub duration: i64,
}

/// Jobs, each with as many operations as there are machines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shop {
    /// From a line `instance NAME` before it.
    pub name: Option<String>,
    /// The number of machines.
    pub machines: usize,
    /// The operations of each job, in their order.
    pub jobs: Vec<Vec<Operation>>,
}

/// Reads the shops of a file, of which there is at least one. Lines of text between them are
/// descriptions.
///
/// # Errors
///
/// If a shop is malformed, or is past [`MAX_JOBS`], [`MAX_MACHINES`] or [`MAX_DURATION`].
pub fn parse(text: &str) -> Result<Vec<Shop>, ReadError> {
    let mut lines = lines(text)
        .map(|(number, line)| (number, words(line, CSV).collect::<Vec<_>>()))
        .filter(|(_, words)| !words.is_empty());
    let (mut shops, mut name) = (Vec::<Shop>::new(), None);
    while let Some((line, words)) = lines.next() {
        let at_header = |cause| ReadError::at(line, cause);
        match words[..] {
            [key, word] if key.eq_ignore_ascii_case("instance") => name = Some(word.to_owned()),
            _ if !words.iter().all(|word| word.parse::<f64>().is_ok()) => {}
            [jobs, machines] => {
                let count = number(jobs, "the number of jobs", MAX_JOBS).map_err(at_header)?;
                let machines =
                    number(machines, "the number of machines", MAX_MACHINES).map_err(at_header)?;
                let read = |(line, words): (usize, Vec<&str>)| {
                    job(&words, machines).map_err(|cause| ReadError::at(line, cause))
                };
                let jobs = lines.by_ref().take(count).map(read).collect::<Result<Vec<_>, _>>()?;
                if jobs.len() < count {
                    return Err(at_header(format!("{count} jobs, but {} follow", jobs.len())));
                }
                shops.push(Shop { name: name.take(), machines, jobs });
            }
            _ => {
                let after = shops.last().map(|shop| format!(" after {} jobs", shop.jobs.len()));
                let (after, found) = (after.unwrap_or_default(), quote(&words.join(" ")));
                return Err(at_header(format!("expected \"JOBS MACHINES\"{after}, not {found}")));
            }
        }
    }
    match name {
        Some(name) => Err(ReadError::whole(format!("instance {} has no jobs", quote(&name)))),
        None if shops.is_empty() => Err(ReadError::whole("there is no line \"JOBS MACHINES\"")),
        None => Ok(shops),
    }
}

fn job(words: &[&str], machines: usize) -> Result<Vec<Operation>, String> {
    if words.len() != 2 * machines {
        let (needed, found) = (2 * machines, words.len());
        return Err(format!(
            "a job is {needed} numbers, machine and duration in turn, not {found}"
        ));
    }
    let operation = |pair: &[&str]| match pair[0].parse() {
        Ok(machine) if machine < machines => {
            Ok(Operation { machine, duration: number(pair[1], "a duration", MAX_DURATION)? as i64 })
        }
        _ => Err(format!(
            "machines run from 0 to {}, so {} is not one",
            machines - 1,
            quote(pair[0])
        )),
    };
    words.chunks(2).map(operation).collect()
}
