//! Gives the engine's variables the names that the model's author knows.

use backtrail::Model;

use super::variables::{Handle, Variables, is_constant};
use crate::problem::{Output, Term};

impl Variables<'_> {
    /// A name in the output beats a declared one, and an earlier name beats a later one.
    pub fn name(&self, model: &mut Model, source: &[u8]) {
        let declared = (0..).map(Term::Variable).zip(&self.problem.variables);
        let declared = declared.map(|(term, variable)| (term, variable.name.text(source)));
        let printed = self.problem.outputs.iter().flat_map(|output| {
            let terms = self.problem[output.terms].iter().zip(0..);
            terms.map(|(&term, position)| (term, item_name(output, position)))
        });
        for (term, name) in printed.chain(declared).collect::<Vec<_>>().into_iter().rev() {
            match self.handle(term) {
                Handle::Var(var) if var.offset() == 0 && !is_constant(var) => {
                    model.name_var(var, name)
                }
                _ => {}
            }
        }
    }
}

/// `grid[2,3]`, or the plain name of a single variable.
fn item_name(output: &Output, mut position: i64) -> String {
    if output.dimensions.is_empty() {
        return output.name.clone();
    }
    let mut indices = Vec::new();
    for &(first, last) in output.dimensions.iter().rev() {
        let length = last - first + 1;
        indices.push((first + position % length).to_string());
        position /= length;
    }
    indices.reverse();
    format!("{}[{}]", output.name, indices.join(","))
}
