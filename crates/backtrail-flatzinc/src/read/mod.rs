//! From a file to a [`Problem`], in one pass.

mod annotations;
mod arguments;
mod builtins;
mod globals;
mod items;
mod lexer;
mod parser;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::fault::{Checked, Fault};
use crate::problem::Problem;
use parser::Parser;

const MAX_BYTES: u64 = 1 << 30;

/// The bytes of a file, or of standard input for `-`. UTF-16 becomes UTF-8.
pub fn load(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other("it is larger than 1 GiB");
    let (input, size): (Box<dyn Read>, u64) = if path == Path::new("-") {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    if size > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    if input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(too_large());
    }
    Ok(match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => bytes.split_off(mark),
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    })
}

/// The problem, and the warnings about it.
pub fn parse(source: &[u8]) -> Checked<(Problem, Vec<Fault>)> {
    let mut parser = Parser::new(source);
    parser.items()?;
    Ok((parser.problem, parser.warnings))
}
