//! What expressions and conditions are made of.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::constraints::intervals::{Interval, Operation, absolute};
use crate::variables::{Domain, Literal, Relation, Var};

/// Lowering and dropping recurse, so depth is limited. Sums, `and` and `or` do not nest.
const MAX_DEPTH: u16 = 200;

const TOO_DEEP: &str = "it is nested more than 200 levels deep";
pub(super) const OVERFLOW: &str = "a coefficient or constant in it does not fit 64 bits";

/// An integer expression: `2 * x + y`, `abs(x - y)`, `x * y`.
///
/// Variables, integers, Booleans and conditions (as 0 or 1) all convert into one. `/` rounds
/// towards zero and `%` has the sign of the dividend, as in Rust. Where an expression is undefined,
/// such as for a zero divisor, the comparison around it is false.
///
/// Nothing wraps: a model in which an expression could overflow is refused by
/// [`Model::solver`](crate::Model::solver).
#[derive(Clone, Debug, Default)]
#[must_use = "an expression has no effect until it is part of a posted constraint"]
pub struct Expr {
    pub(super) terms: SmallVec<[(i64, Term); 2]>,
    pub(super) constant: i128,
    pub(super) depth: u16,
}

#[derive(Clone, Debug)]
pub(super) enum Term {
    Var(Var),
    Call(Arc<Call>),
}

#[derive(Debug)]
pub(super) enum Call {
    Absolute(Expr),
    Least(Vec<Expr>),
    Greatest(Vec<Expr>),
    Binary(Operation, Expr, Expr),
    Element(Vec<Expr>, Expr),
    Count(Vec<Expr>, Expr),
    /// 1 if true, and 0 if false.
    Truth(Condition),
    /// Reported when the model is compiled.
    Fault(&'static str),
}

/// A statement that is true or false: `x.lt(y)`, `x.eq(1).or(y.eq(1))`, `!condition`.
///
/// Post it to require it, or use it in an [`Expr`] as 0 or 1. It never adds solutions: whatever
/// variables the engine needs for it follow from the model's own.
#[derive(Clone, Debug)]
#[must_use = "a condition has no effect until it is posted"]
pub struct Condition {
    pub(super) node: Node,
    pub(super) depth: u16,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Literal(Literal),
    /// The first variable against the second plus -1, 0 or 1. It spares the commonest comparison an
    /// allocation.
    Pair(Var, Relation, Var, i8),
    /// The expression against zero.
    Compare(Box<Expr>, Relation),
    Member(Box<(Expr, Domain)>),
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
    Iff(Box<[Node; 2]>),
}

impl Expr {
    pub(super) fn call(call: Call) -> Self {
        let deepest = |exprs: &[Self]| exprs.iter().map(|expr| expr.depth).max().unwrap_or(0);
        let depth = match &call {
            Call::Absolute(x) => x.depth,
            Call::Least(all) | Call::Greatest(all) => deepest(all),
            Call::Binary(_, x, y) => x.depth.max(y.depth),
            Call::Element(items, x) | Call::Count(items, x) => deepest(items).max(x.depth),
            Call::Truth(condition) => condition.depth,
            Call::Fault(_) => 0,
        };
        if depth >= MAX_DEPTH {
            return Self::call(Call::Fault(TOO_DEEP));
        }
        let terms = SmallVec::from_elem((1, Term::Call(Arc::new(call))), 1);
        Self { terms, constant: 0, depth: depth + 1 }
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// Whether it is sure to be defined for all values of its variables.
    pub(crate) fn is_total(&self) -> bool {
        self.terms.iter().all(|(_, term)| match term {
            Term::Var(_) => true,
            Term::Call(call) => call.is_total(),
        })
    }

    /// Holds every value that it can have, given the bounds of its variables.
    pub(super) fn interval(&self, bounds: &impl Fn(Var) -> (i64, i64)) -> Interval {
        self.terms.iter().fold((self.constant, self.constant), |total, (coefficient, term)| {
            let (min, max) = match term {
                Term::Var(var) => (bounds(*var).0.into(), bounds(*var).1.into()),
                Term::Call(call) => call.interval(bounds),
            };
            let [a, b] = [min, max].map(|end| end.saturating_mul((*coefficient).into()));
            (total.0.saturating_add(a.min(b)), total.1.saturating_add(a.max(b)))
        })
    }
}

impl Call {
    fn is_total(&self) -> bool {
        let all_total = |all: &[Expr]| all.iter().all(Expr::is_total);
        match self {
            Self::Absolute(x) => x.is_total(),
            Self::Least(all) | Self::Greatest(all) => !all.is_empty() && all_total(all),
            Self::Binary(Operation::Times, x, y) => x.is_total() && y.is_total(),
            Self::Count(items, value) => all_total(items) && value.is_total(),
            Self::Truth(_) => true,
            Self::Binary(..) | Self::Element(..) | Self::Fault(_) => false,
        }
    }

    pub(super) fn interval(&self, bounds: &impl Fn(Var) -> (i64, i64)) -> Interval {
        let combine = |all: &[Expr], low: fn(i128, i128) -> i128, high: fn(i128, i128) -> i128| {
            let intervals = all.iter().map(|expr| expr.interval(bounds));
            intervals.reduce(|a, b| (low(a.0, b.0), high(a.1, b.1)))
        };
        let interval = match self {
            Self::Absolute(x) => Some(absolute(x.interval(bounds))),
            Self::Least(all) => combine(all, i128::min, i128::min),
            Self::Greatest(all) => combine(all, i128::max, i128::max),
            Self::Element(items, _) => combine(items, i128::min, i128::max),
            Self::Binary(operation, x, y) => {
                operation.on_intervals(x.interval(bounds), y.interval(bounds))
            }
            Self::Count(items, _) => Some((0, items.len() as i128)),
            Self::Truth(_) => Some((0, 1)),
            Self::Fault(_) => None,
        };
        interval.unwrap_or((0, 0))
    }
}

impl Condition {
    /// `depth` is that of the deepest part of `node`.
    pub(super) fn around(node: Node, depth: u16) -> Self {
        if depth >= MAX_DEPTH {
            let fault = Box::new(Expr::call(Call::Fault(TOO_DEEP)));
            return Self { node: Node::Compare(fault, Relation::Equal), depth: 2 };
        }
        Self { node, depth: depth + 1 }
    }
}
