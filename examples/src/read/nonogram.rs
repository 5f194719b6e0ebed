//! Black-and-white nonograms in the `.non` format.

use super::error::{ReadError, quote};
use super::text::{CSV, lines, number, words};

/// The most rows, and the most columns, in a nonogram.
pub const MAX_SIDE: usize = 250;

/// The lengths of the runs of filled cells in each line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nonogram {
    /// From the top down.
    pub rows: Vec<Vec<usize>>,
    /// From left to right.
    pub columns: Vec<Vec<usize>>,
}

/// Reads each nonogram of a file, with the number of its first line. A line of `====` separates
/// them. A file without any gives one error.
pub fn parse(text: &str) -> Vec<Result<(usize, Nonogram), ReadError>> {
    let lines: Vec<_> = lines(text).map(|(number, line)| (number, line.trim())).collect();
    let parts = lines.split(|(_, line)| line.starts_with("====")).filter_map(|part| {
        let &(first, _) = part.iter().find(|(_, line)| !line.is_empty())?;
        Some(nonogram(first, part).map(|nonogram| (first, nonogram)))
    });
    let nonograms: Vec<_> = parts.collect();
    if nonograms.is_empty() { vec![Err(ReadError::whole("there is no puzzle"))] } else { nonograms }
}

/// What the file says of the rows, or of the columns.
#[derive(Default)]
struct Axis {
    /// The keys for the clues and for their number.
    keys: [&'static str; 2],
    count: Option<usize>,
    /// The line that the clues follow.
    heading: Option<usize>,
    /// By line. A blank line is `None`.
    clues: Vec<(usize, Option<Vec<usize>>)>,
}

fn nonogram(first: usize, lines: &[(usize, &str)]) -> Result<Nonogram, ReadError> {
    let mut axes =
        [["rows", "height"], ["columns", "width"]].map(|keys| Axis { keys, ..Axis::default() });
    let mut open = None;
    for &(number, line) in lines {
        let at = |cause| ReadError::at(number, cause);
        if line.starts_with(char::is_alphabetic) {
            let mut words = words(line, &[':', '=', '"']);
            let key = words.next().unwrap_or_default().to_lowercase();
            open = axes.iter().position(|axis| axis.keys[0] == key);
            if let Some(axis) = axes.iter_mut().find(|axis| axis.keys.contains(&key.as_str())) {
                axis.declare(number, &key, &words.collect::<Vec<_>>()).map_err(at)?;
            }
        } else if let Some(axis) = open {
            axes[axis].clues.push((number, clue(line).map_err(at)?));
        } else if !line.is_empty() {
            let cause = "is not a key of the .non format, nor under \"rows\" or \"columns\"";
            return Err(at(format!("{} {cause}", quote(line))));
        }
    }
    let [rows, columns] = &axes;
    let (height, width) = (rows.count(first)?, columns.count(first)?);
    Ok(Nonogram { rows: rows.clues(height, width)?, columns: columns.clues(width, height)? })
}

fn clue(line: &str) -> Result<Option<Vec<usize>>, String> {
    let run = |word: &str| match word.trim_end_matches(char::is_alphabetic) {
        length if length != word && length.parse::<usize>().is_ok() => {
            Err(format!("{} has a colour; only black-and-white puzzles are read", quote(word)))
        }
        _ => number(word, "a run", MAX_SIDE),
    };
    let runs = words(line, CSV).map(run).collect::<Result<Vec<_>, _>>()?;
    Ok((!runs.is_empty()).then(|| runs.into_iter().filter(|&run| run > 0).collect()))
}

impl Axis {
    fn declare(&mut self, line: usize, key: &str, values: &[&str]) -> Result<(), String> {
        let [clues, size] = self.keys;
        let count = match values {
            [] if key == clues => return self.open(line),
            [value] => number(value, &format!("the {size}"), MAX_SIDE)?,
            _ => return Err(format!("expected one number after \"{key}\"")),
        };
        match self.count.replace(count) {
            _ if count == 0 => Err(format!("the {size} cannot be 0")),
            Some(earlier) if earlier != count => Err(format!("the {size} was given as {earlier}")),
            // `rows 5` may stand for `height 5` alone, with the clues under a later `rows`.
            _ if key == clues => self.open(line),
            _ => Ok(()),
        }
    }

    fn open(&mut self, line: usize) -> Result<(), String> {
        if self.clues.iter().any(|(_, clue)| clue.is_some()) {
            return Err(format!("a second \"{}\"; put \"====\" between puzzles", self.keys[0]));
        }
        (self.heading, self.clues) = (Some(line), Vec::new());
        Ok(())
    }

    fn count(&self, first: usize) -> Result<usize, ReadError> {
        let missing = |key| ReadError::at(first, format!("this puzzle has no \"{key}\" line"));
        self.heading.ok_or_else(|| missing(self.keys[0]))?;
        self.count.ok_or_else(|| missing(self.keys[1]))
    }

    /// Blank lines are ignored if the clues are complete without them, and are otherwise empty
    /// lines of the picture.
    fn clues(&self, count: usize, length: usize) -> Result<Vec<Vec<usize>>, ReadError> {
        let written: Vec<_> = self.clues.iter().filter(|(_, clue)| clue.is_some()).collect();
        let clues = match self.clues.split_at_checked(count) {
            _ if written.len() == count => written,
            Some((clues, rest)) if rest.iter().all(|(_, clue)| clue.is_none()) => {
                clues.iter().collect()
            }
            _ => {
                let ([clues, size], found) = (self.keys, written.len());
                let cause = format!(
                    "the {size} is {count}, but {found} {clues} follow; write 0 for an empty one"
                );
                return Err(ReadError::at(self.heading.unwrap_or_default(), cause));
            }
        };
        let fitting = |(line, clue): &(usize, Option<Vec<usize>>)| {
            let runs = clue.clone().unwrap_or_default();
            match runs.iter().sum::<usize>() + runs.len().saturating_sub(1) {
                needed if needed <= length => Ok(runs),
                needed => {
                    Err(ReadError::at(*line, format!("the runs need {needed} cells of {length}")))
                }
            }
        };
        clues.into_iter().map(fitting).collect()
    }
}
