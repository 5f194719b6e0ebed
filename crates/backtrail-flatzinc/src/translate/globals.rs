//! The library's predicates, as the engine's global constraints.

use backtrail::{
    Constraint, Strength, all_different, bin_packing, circuit, count, cumulative, diffn,
    disjunctive, disjunctive_strict, global_cardinality, increasing, inverse, lex_less,
    lex_less_eq, member, regular, strictly_increasing, subcircuit, table, value_precedence,
};

use super::variables::Variables;
use crate::problem::{Global, Span};

impl Variables<'_> {
    /// The constraint, and a redundant one if the `strength` asked for takes that.
    pub fn global(&self, global: &Global, strength: Option<Strength>) -> Vec<Constraint> {
        let problem = self.problem;
        let from_zero = |vars: Span, first: i64| self.vars(vars).map(move |var| var - first);
        let constants = |span: Span| problem.constants(span).collect::<Vec<_>>();
        let constraint = match *global {
            Global::AllDifferent { vars, except } => {
                let distinct = all_different(self.vars(vars));
                match except {
                    Some(value) => {
                        distinct.except(value).strength(strength.unwrap_or(Strength::Value))
                    }
                    None => distinct.strength(strength.unwrap_or(Strength::Bounds)),
                }
                .into()
            }
            Global::Table { vars, tuples } => {
                table(self.vars(vars), constants(tuples).chunks(vars.len()))
            }
            Global::Regular { vars, first, symbols, rows, start, accepting } => {
                let cells = problem.constants(rows).enumerate().filter(|&(_, next)| next != 0);
                let transitions =
                    cells.map(|(at, next)| (at / symbols + 1, first + (at % symbols) as i64, next));
                regular(self.vars(vars), start, transitions, problem.constants(accepting))
            }
            Global::Automaton { vars, triples, start, accepting } => {
                let triples = constants(triples);
                let transitions = triples.chunks(3).map(|triple| (triple[0], triple[1], triple[2]));
                regular(self.vars(vars), start, transitions, problem.constants(accepting))
            }
            Global::Circuit { next, first } => circuit(from_zero(next, first)),
            Global::Subcircuit { next, first } => subcircuit(from_zero(next, first)),
            Global::Inverse { forward, forward_first, backward, backward_first } => {
                inverse(from_zero(forward, backward_first), from_zero(backward, forward_first))
            }
            Global::Cardinality { vars, values, counts } => global_cardinality(
                self.vars(vars),
                problem.constants(values).zip(self.vars(counts)),
            ),
            Global::Count { vars, value, times } => {
                count(self.vars(vars), self.var(value)).eq(self.var(times)).into()
            }
            Global::Member { vars, value } => member(self.var(value), self.vars(vars)),
            Global::LexLess(a, b) => lex_less(self.vars(a), self.vars(b)),
            Global::LexLessEq(a, b) => lex_less_eq(self.vars(a), self.vars(b)),
            Global::Increasing(vars) => increasing(self.vars(vars)),
            Global::StrictlyIncreasing(vars) => strictly_increasing(self.vars(vars)),
            Global::ValuePrecedence { values, vars } => {
                value_precedence(problem.constants(values), self.vars(vars))
            }
            Global::Cumulative { starts, durations, demands, capacity } => cumulative(
                self.vars(starts),
                self.vars(durations),
                self.vars(demands),
                self.var(capacity),
            ),
            Global::Disjunctive { starts, durations, strict: false } => {
                disjunctive(self.vars(starts), self.vars(durations))
            }
            Global::Disjunctive { starts, durations, strict: true } => {
                disjunctive_strict(self.vars(starts), self.vars(durations))
            }
            Global::Diffn { xs, ys, widths, heights } => {
                diffn(self.vars(xs), self.vars(ys), self.vars(widths), self.vars(heights))
            }
            Global::BinPacking { bins, weights, loads, first } => {
                bin_packing(from_zero(bins, first), problem.constants(weights), self.vars(loads))
            }
        };
        match (*global, strength) {
            (
                Global::Inverse { forward: vars, .. }
                | Global::Circuit { next: vars, .. }
                | Global::Subcircuit { next: vars, .. },
                Some(strength @ (Strength::Bounds | Strength::Domain)),
            ) => vec![constraint, all_different(self.vars(vars)).strength(strength).into()],
            _ => vec![constraint],
        }
    }
}
