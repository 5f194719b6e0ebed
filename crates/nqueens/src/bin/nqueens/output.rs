//! Streams solutions to standard output.

use std::io::{self, BufWriter, StdoutLock, Write};

use clap::ValueEnum;
use nqueens::draw_row;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Rows of Q and ., with a blank line between boards
    Board,
    /// One solution a line: the column of each row's queen, from 0
    Columns,
    /// One array of boards, each an array of rows
    Json,
}

pub struct Printer {
    out: BufWriter<StdoutLock<'static>>,
    format: Format,
    printed: u64,
}

impl Printer {
    pub fn new(format: Format) -> Self {
        Self { out: BufWriter::new(io::stdout().lock()), format, printed: 0 }
    }

    /// Prints one solution and flushes it, since the next may be long in coming.
    pub fn print(&mut self, columns: impl ExactSizeIterator<Item = usize>) -> io::Result<()> {
        let first = self.printed == 0;
        let (before, between, after) = match self.format {
            Format::Board => (if first { "" } else { "\n" }, "\n", "\n"),
            Format::Columns => ("", " ", "\n"),
            Format::Json => (if first { "[[\"" } else { ",[\"" }, "\",\"", "\"]"),
        };
        let size = columns.len();
        for (row, column) in columns.enumerate() {
            self.out.write_all(if row == 0 { before } else { between }.as_bytes())?;
            match self.format {
                Format::Columns => write!(self.out, "{column}")?,
                Format::Board | Format::Json => {
                    self.out.write_all(draw_row(column, size).as_bytes())?
                }
            }
        }
        self.out.write_all(after.as_bytes())?;
        self.printed += 1;
        self.out.flush()
    }

    /// Closes the output, and returns the number of solutions printed.
    pub fn finish(mut self) -> io::Result<u64> {
        if self.format == Format::Json {
            writeln!(self.out, "{}", if self.printed == 0 { "[]" } else { "]" })?;
        }
        self.out.flush()?;
        Ok(self.printed)
    }
}
