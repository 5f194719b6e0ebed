//! Graphs in the DIMACS `.col` format.

use super::error::{ReadError, quote};
use super::text::{lines, number, words};
use crate::graph::Graph;

/// The most vertices in a graph.
pub const MAX_VERTICES: usize = 10_000;

/// The most distinct edges in a graph.
pub const MAX_EDGES: usize = 500_000;

/// Reads a graph, with warnings about what was odd in the file.
///
/// # Errors
///
/// If the text is not such a graph, or is past [`MAX_VERTICES`] or [`MAX_EDGES`].
pub fn parse(text: &str) -> Result<(Graph, Vec<String>), ReadError> {
    let mut reader = Reader::default();
    for (number, line) in lines(text) {
        let words: Vec<&str> = words(line, &[]).collect();
        reader.line(number, &words).map_err(|cause| ReadError::at(number, cause))?;
    }
    let Reader { graph, declared, listed, distinct, first_loop } = reader;
    let graph = graph.ok_or(ReadError::whole("there is no line \"p edge VERTICES EDGES\""))?;
    let mut warnings = Vec::new();
    if let Some(line) = first_loop {
        warnings.push(format!("line {line}: edges from a vertex to itself are ignored"));
    }
    // Headers count each edge once, or once in each direction.
    if ![listed, distinct, 2 * distinct].contains(&declared) {
        warnings.push(format!("the header promises {declared} edges, but {listed} are listed"));
    }
    Ok((graph, warnings))
}

#[derive(Default)]
struct Reader {
    graph: Option<Graph>,
    declared: usize,
    listed: usize,
    distinct: usize,
    first_loop: Option<usize>,
}

impl Reader {
    fn line(&mut self, line: usize, words: &[&str]) -> Result<(), String> {
        let Some((kind, rest)) = words.split_first() else { return Ok(()) };
        match (kind.to_ascii_lowercase().as_str(), rest) {
            ("p", [format, vertices, edges]) => self.header(format, vertices, edges),
            ("p", _) => Err("expected \"p edge VERTICES EDGES\"".into()),
            ("e", [a, b]) => self.edge(line, a, b),
            ("e", _) => Err("expected \"e VERTEX VERTEX\"".into()),
            // The weights of vertices have no bearing on the chromatic number.
            ("n", [_, _]) => Ok(()),
            (kind, _) if kind.starts_with(['c', '%']) => Ok(()),
            (kind, []) if line == 1 && kind.parse::<u64>().is_ok() => {
                Err("a binary graph (.col.b) starts like this; only text is read".into())
            }
            _ => Err(format!("expected a line of c, p or e, not {}", quote(kind))),
        }
    }

    fn header(&mut self, format: &str, vertices: &str, edges: &str) -> Result<(), String> {
        if self.graph.is_some() {
            return Err("a second \"p\" line; a file holds one graph".into());
        }
        if !["edge", "edges", "col"].iter().any(|known| format.eq_ignore_ascii_case(known)) {
            return Err(format!("the format must be edge, edges or col, not {}", quote(format)));
        }
        self.graph = Some(Graph::new(number(vertices, "the number of vertices", MAX_VERTICES)?));
        self.declared = number(edges, "the number of edges", usize::MAX)?;
        Ok(())
    }

    fn edge(&mut self, line: usize, a: &str, b: &str) -> Result<(), String> {
        let graph = self.graph.as_mut().ok_or("an edge comes before the \"p edge\" line")?;
        let last = graph.vertices();
        let vertex = |word: &str| match word.parse::<usize>() {
            Ok(vertex) if (1..=last).contains(&vertex) => Ok(vertex - 1),
            _ => Err(format!("vertices run from 1 to {last}, so {} is not one", quote(word))),
        };
        let (a, b) = (vertex(a)?, vertex(b)?);
        self.listed += 1;
        if a == b {
            self.first_loop.get_or_insert(line);
        } else if graph.join(a, b) {
            self.distinct += 1;
        }
        if self.distinct > MAX_EDGES {
            return Err(format!("past the limit of {MAX_EDGES} edges"));
        }
        Ok(())
    }
}
