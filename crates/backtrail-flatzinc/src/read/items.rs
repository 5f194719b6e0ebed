//! The items of a file: predicates, declarations, constraints, and last the solve item.

use backtrail::{Domain, MAX_VARS};

use super::annotations::Notes;
use super::arguments::{Arguments, Taken};
use super::builtins::builtin;
use super::globals::global;
use super::parser::{Parser, Value};
use crate::fault::{Checked, Fault};
use crate::problem::{
    Comparison, Constraint, INFINITY, Objective, Output, Rule, Span, Term, Test, Variable, When,
};

const NO_FLOATS: &str = "float variables are not supported";
const NO_SETS: &str = "set variables are not supported in FlatZinc: compile the model with \
                       `minizinc --solver backtrail`, which turns them into Booleans";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Type {
    Bool,
    /// With its domain, as a position among the problem's sets.
    Int(Option<u32>),
    Float,
    Set,
}

impl Parser<'_> {
    pub fn items(&mut self) -> Checked<()> {
        let mut arguments = Vec::new();
        while !self.lexer.take_word("solve") {
            if self.lexer.take_word("constraint") {
                self.constraint(&mut arguments)?;
            } else if self.lexer.take_word("array") {
                self.array_declaration()?;
            } else if self.lexer.take_word("predicate") {
                self.lexer.word()?;
                self.lexer.skip_brackets()?;
            } else if self.lexer.is_at_end() {
                return self.lexer.fail("the file ends without a solve item");
            } else {
                self.scalar_declaration()?;
            }
            self.lexer.expect(";")?;
        }
        self.solve()
    }

    /// A type, and whether it is that of a variable.
    fn kind(&mut self) -> Checked<(Type, bool)> {
        let is_variable = self.lexer.take_word("var");
        let kind = if matches!(self.lexer.peek(), b'0'..=b'9' | b'-' | b'{') {
            match self.element()? {
                Value::Set(domain) => Type::Int(Some(domain)),
                Value::Unusable => Type::Float,
                _ => return self.lexer.unexpected("`..`"),
            }
        } else if self.lexer.take_word("bool") {
            Type::Bool
        } else if self.lexer.take_word("int") {
            Type::Int(None)
        } else if self.lexer.take_word("float") {
            Type::Float
        } else if self.lexer.take_word("set") {
            self.lexer.expect_word("of")?;
            if !(self.lexer.take_word("int") || self.lexer.take_word("float")) {
                self.element()?;
            }
            Type::Set
        } else {
            return self.lexer.unexpected(if is_variable { "a type" } else { "a FlatZinc item" });
        };
        match kind {
            Type::Float if is_variable => self.lexer.fail(NO_FLOATS),
            Type::Set if is_variable => self.lexer.fail(NO_SETS),
            _ => self.lexer.expect(":").map(|()| (kind, is_variable)),
        }
    }

    fn scalar_declaration(&mut self) -> Checked<()> {
        let (kind, is_variable) = self.kind()?;
        let (name, notes) = (self.lexer.word()?, self.notes()?);
        let given = if self.lexer.take("=") { Some(self.element()?) } else { None };
        let given = match (kind, given) {
            (_, None) if is_variable => None,
            (_, None) => return self.lexer.unexpected("`=`"),
            (Type::Bool, Some(Value::Bool(term))) | (Type::Int(_), Some(Value::Int(term))) => {
                Some(term)
            }
            (Type::Set, Some(set @ Value::Set(_))) => return self.declare(name, set),
            (Type::Float | Type::Set, _) => return self.declare(name, Value::Unusable),
            _ => return self.wrong_type(name),
        };
        let term = match given {
            Some(term) if !is_variable => term,
            _ => self.variable(name, kind, notes.derived, given)?,
        };
        if notes.output.is_some() {
            let terms = self.problem.list([term]);
            self.output(name, kind, terms, Vec::new());
        }
        self.declare(name, if kind == Type::Bool { Value::Bool(term) } else { Value::Int(term) })
    }

    fn variable(
        &mut self,
        name: Span,
        kind: Type,
        derived: bool,
        equals: Option<Term>,
    ) -> Checked<Term> {
        if self.problem.variables.len() == MAX_VARS {
            return self.lexer.fail(format!("there are more than {MAX_VARS} variables"));
        }
        let domain = match kind {
            Type::Int(Some(set)) => self.problem.sets[set as usize].clone(),
            Type::Int(None) => Domain::from(-INFINITY..=INFINITY),
            _ => Domain::from(0..=1),
        };
        let variable = Term::Variable(self.problem.variables.len() as u32);
        self.problem.variables.push(Variable { name, domain, derived });
        if let Some(other) = equals {
            let same = self.problem.difference([variable, other], Comparison::Equal, 0);
            self.require(same, name);
        }
        Ok(variable)
    }

    /// Adds a constraint that the declaration of `name` implies.
    fn require(&mut self, test: Test, name: Span) {
        let (rule, line) = (Rule::Test(test, When::Always), self.lexer.line);
        self.problem.constraints.push(Constraint { rule, strength: None, name, line });
    }

    fn array_declaration(&mut self) -> Checked<()> {
        self.lexer.expect("[")?;
        let (first, last) = self.index_range()?;
        if first != 1 {
            return self.lexer.fail("the indices of an array must start at 1");
        }
        self.lexer.expect("]")?;
        self.lexer.expect_word("of")?;
        let (kind, _) = self.kind()?;
        let (name, notes) = (self.lexer.word()?, self.notes()?);
        self.lexer.expect("=")?;
        let (terms, value) = match (kind, self.value()?) {
            (Type::Float | Type::Set, _) => return self.declare(name, Value::Unusable),
            (Type::Int(_), value @ Value::Ints(terms))
            | (Type::Bool, value @ Value::Bools(terms)) => (terms, value),
            (Type::Bool, Value::Ints(terms)) if terms.len() == 0 => (terms, Value::Bools(terms)),
            _ => return self.wrong_type(name),
        };
        self.check_length(name, terms, &[(first, last)])?;
        if let Type::Int(Some(set)) = kind {
            for at in terms.range() {
                self.require(Test::Member(self.problem.terms[at], set), name);
            }
        }
        if let Notes { output: Some(mut dimensions), .. } = notes {
            if dimensions.is_empty() {
                dimensions.push((first, last));
            }
            self.check_length(name, terms, &dimensions)?;
            self.output(name, kind, terms, dimensions);
        }
        self.declare(name, value)
    }

    fn check_length(&self, name: Span, terms: Span, dimensions: &[(i64, i64)]) -> Checked<()> {
        let lengths = dimensions.iter().map(|(first, last)| (last - first + 1).max(0));
        let (indices, items) = (lengths.fold(1, i64::saturating_mul), terms.len());
        if indices == items as i64 {
            return Ok(());
        }
        self.lexer
            .fail(format!("{} has {indices} indices but {items} items", self.lexer.quote(name)))
    }

    fn wrong_type(&self, name: Span) -> Checked<()> {
        self.lexer.fail(format!("the value of {} is not of its type", self.lexer.quote(name)))
    }

    fn output(&mut self, name: Span, kind: Type, terms: Span, dimensions: Vec<(i64, i64)>) {
        let name = String::from_utf8_lossy(self.lexer.bytes(name)).into_owned();
        self.problem.outputs.push(Output { name, is_bool: kind == Type::Bool, terms, dimensions });
    }

    /// `values` is a buffer that all constraints share.
    fn constraint(&mut self, values: &mut Vec<Value>) -> Checked<()> {
        let (line, predicate) = (self.lexer.line, self.lexer.word()?);
        self.lexer.expect("(")?;
        values.clear();
        let mut more = !self.lexer.take(")");
        while more {
            values.push(self.value()?);
            more = self.lexer.continues(")")?;
        }
        let arguments = Arguments::new(&mut self.problem, values);
        let rule = rule(self.lexer.bytes(predicate), arguments).map_err(|fault| {
            Box::new(Fault { line, cause: format!("{} {fault}", self.lexer.quote(predicate)) })
        })?;
        let Notes { strength, name, .. } = self.notes()?;
        let name = name.unwrap_or(predicate);
        self.problem.constraints.push(Constraint { rule, strength, name, line });
        Ok(())
    }

    fn solve(&mut self) -> Checked<()> {
        self.search_annotations()?;
        if !self.lexer.take_word("satisfy") {
            let maximize = self.lexer.take_word("maximize");
            if !maximize && !self.lexer.take_word("minimize") {
                return self.lexer.unexpected("`satisfy`, `minimize` or `maximize`");
            }
            let (Value::Int(value) | Value::Bool(value)) = self.element()? else {
                return self.lexer.fail("the objective must be an integer");
            };
            self.problem.objective = Some(Objective { value, maximize });
        }
        self.lexer.expect(";")?;
        if self.lexer.is_at_end() { Ok(()) } else { self.lexer.unexpected("nothing after `solve`") }
    }
}

fn rule(predicate: &[u8], mut arguments: Arguments<'_>) -> Taken<Rule> {
    let rule = match builtin(predicate, &mut arguments)? {
        Some(rule) => rule,
        None => global(predicate, &mut arguments)?.ok_or(
            "is not a predicate of this solver: was the model compiled with \
             `minizinc --solver backtrail`?",
        )?,
    };
    arguments.finish().map(|()| rule)
}
