//! Connectives.

use std::ops::Not;

use super::tree::{Condition, Node};
use crate::variables::{Bool, Literal};

/// Every one of `conditions` holds. True of none.
pub fn all_of(conditions: impl IntoIterator<Item: Into<Condition>>) -> Condition {
    join(true, conditions.into_iter().map(Into::into))
}

/// At least one of `conditions` holds. False of none.
///
/// ```
/// use backtrail::{Model, any_of};
///
/// let mut model = Model::new();
/// let dice = model.vars(2, 1..=6);
/// model.post(any_of(dice.iter().map(|die| die.eq(6))));
/// assert_eq!(model.solver()?.count()?, 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn any_of(conditions: impl IntoIterator<Item: Into<Condition>>) -> Condition {
    join(false, conditions.into_iter().map(Into::into))
}

/// Parts of the same kind are spliced in, so that a long chain stays shallow.
fn join(all: bool, conditions: impl Iterator<Item = Condition>) -> Condition {
    let (mut parts, mut deepest) = (Vec::new(), 0);
    for Condition { node, depth } in conditions {
        match (all, node) {
            (true, Node::All(inner)) | (false, Node::Any(inner)) => {
                deepest = deepest.max(depth - 1);
                if parts.is_empty() { parts = inner } else { parts.extend(inner) }
            }
            (_, node) => {
                deepest = deepest.max(depth);
                parts.push(node);
            }
        }
    }
    Condition::around(if all { Node::All(parts) } else { Node::Any(parts) }, deepest)
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self.node {
            Node::Literal(literal) => (!literal).into(),
            Node::Not(node) => Self { node: *node, depth: self.depth - 1 },
            node => Self::around(Node::Not(Box::new(node)), self.depth),
        }
    }
}

impl From<&Condition> for Condition {
    fn from(condition: &Condition) -> Self {
        condition.clone()
    }
}

macro_rules! from_literals {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Condition {
            fn from(literal: $kind) -> Self {
                Self { node: Node::Literal(Literal::from(literal)), depth: 0 }
            }
        }
    )*};
}
from_literals!(Literal, &Literal, Bool, &Bool);

macro_rules! connectives {
    ($($kind:ty),*) => {$(
        impl $kind {
            /// Both hold.
            pub fn and(self, other: impl Into<Condition>) -> Condition {
                all_of([Condition::from(self), other.into()])
            }

            /// One holds, or both.
            pub fn or(self, other: impl Into<Condition>) -> Condition {
                any_of([Condition::from(self), other.into()])
            }

            /// If this holds, so does `other`.
            pub fn implies(self, other: impl Into<Condition>) -> Condition {
                (!Condition::from(self)).or(other)
            }

            /// Both hold, or neither.
            pub fn iff(self, other: impl Into<Condition>) -> Condition {
                let (a, b) = (Condition::from(self), other.into());
                Condition::around(Node::Iff(Box::new([a.node, b.node])), a.depth.max(b.depth))
            }
        }
    )*};
}
connectives!(Condition, Literal, Bool);

// Without these, `a.eq(&b)` would compare the handles.
impl Bool {
    /// Both are true, or both false: [`iff`](Self::iff).
    pub fn eq(&self, other: impl Into<Condition>) -> Condition {
        self.iff(other)
    }

    /// Just one is true.
    pub fn ne(&self, other: impl Into<Condition>) -> Condition {
        (!self).iff(other)
    }
}
