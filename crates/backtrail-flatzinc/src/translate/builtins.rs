//! Tests and functions, as the engine's conditions.

use backtrail::{
    Condition, Constraint, Domain, Expr, Literal, Model, Var, abs, all_of, any_of, element, max,
    min, pow, sum, table,
};

use super::variables::Variables;
use crate::problem::{Comparison, Function, Linear, Span, Term, Test, When};

/// The most combinations of values that are tried to tabulate one equation.
const MAX_COMBINATIONS: u64 = 1 << 14;

impl Variables<'_> {
    pub fn test(&self, test: Test, when: When) -> Condition {
        let signed = |positive: Span, negative: Span| {
            self.literals(positive).chain(self.literals(negative).map(|literal| !literal))
        };
        let condition = match test {
            Test::Linear(linear) => self.linear(&linear),
            Test::Member(term, set) => self.var(term).is_in(&self.problem.sets[set as usize]),
            Test::Any(positive, negative) => any_of(signed(positive, negative)),
            Test::All(positive, negative) => all_of(signed(positive, negative)),
            Test::Odd(terms) => self.odd(&self.problem[terms]),
            Test::Even(terms) => !self.odd(&self.problem[terms]),
        };
        match when {
            When::Always | When::Iff(Term::Constant(1)) => condition,
            When::Iff(truth) => self.literal(truth).iff(condition),
            When::If(guard) => self.literal(guard).implies(condition),
        }
    }

    fn literals(&self, span: Span) -> impl Iterator<Item = Literal> {
        self.problem[span].iter().map(|&term| self.literal(term))
    }

    /// Halving keeps the condition shallow.
    fn odd(&self, terms: &[Term]) -> Condition {
        match *terms {
            [] => Literal::constant(false).into(),
            [only] => self.literal(only).into(),
            _ => {
                let (left, right) = terms.split_at(terms.len() / 2);
                self.odd(left).iff(!self.odd(right))
            }
        }
    }

    fn linear(&self, linear: &Linear) -> Condition {
        if let Some(literal) = self.comparison(linear) {
            return literal.into();
        }
        let total = sum(self.problem.weighted(linear).map(|(weight, x)| weight * self.var(x)));
        match linear.comparison {
            Comparison::Equal => total.eq(linear.limit),
            Comparison::NotEqual => total.ne(linear.limit),
            Comparison::AtMost => total.le(linear.limit),
        }
    }

    pub fn function(&self, function: Function, arguments: Span, result: Term) -> Condition {
        let at = |position: usize| self.var(self.problem[arguments][position]);
        let value: Expr = match function {
            Function::Absolute => abs(at(0)),
            Function::Times => at(0) * at(1),
            Function::Divide => at(0) / at(1),
            Function::Remainder => at(0) % at(1),
            Function::Power => pow(at(0), at(1)),
            Function::Least => min(self.vars(arguments)),
            Function::Greatest => max(self.vars(arguments)),
            Function::Element(index) => element(self.vars(arguments), self.var(index) - 1),
        };
        value.eq(self.var(result))
    }

    /// An equation as a table, which has domain strength, if its combinations fit the `budget`.
    pub fn tabulate(&self, linear: &Linear, model: &Model, budget: &mut u64) -> Option<Constraint> {
        let terms = self.problem.weighted(linear).filter(|&(weight, _)| weight != 0);
        let mut terms: Vec<(i64, Var, Domain)> = terms
            .map(|(weight, term)| (weight, self.var(term), model.domain(self.var(term))))
            .collect();
        terms.sort_by_key(|(_, _, domain)| domain.size());
        let ((last_weight, _, last), others) = terms.split_last()?;
        let combinations = others.iter().map(|term| term.2.size()).fold(1, u64::saturating_mul);
        if combinations > MAX_COMBINATIONS || linear.comparison != Comparison::Equal {
            return None;
        }
        *budget = budget.checked_sub(combinations * terms.len() as u64)?;

        let choices: Vec<Vec<i64>> = others.iter().map(|term| term.2.values().collect()).collect();
        let (mut cells, mut row) = (Vec::<i64>::new(), Vec::new());
        for mut number in 0..combinations as usize {
            let mut rest = i128::from(linear.limit);
            row.clear();
            for (values, &(weight, ..)) in choices.iter().zip(others) {
                let value = values[number % values.len()];
                number /= values.len();
                rest = rest.checked_sub(i128::from(weight) * i128::from(value))?;
                row.push(value);
            }
            let weight = i128::from(*last_weight);
            let value = rest.checked_div(weight).and_then(|value| i64::try_from(value).ok());
            if let Some(value) = value.filter(|&value| rest % weight == 0 && last.contains(value)) {
                cells.extend(row.iter().chain([&value]));
            }
        }
        Some(table(terms.iter().map(|term| term.1), cells.chunks(terms.len())))
    }
}
