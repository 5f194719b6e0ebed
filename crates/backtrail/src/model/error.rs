//! Why a model cannot be solved as it is stated.

use std::fmt;

use super::posted::ConstraintId;
use crate::variables::Var;

/// A model is malformed. Having no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelError {
    /// A variable was declared with a value past [`MIN_VALUE`](crate::MIN_VALUE) or
    /// [`MAX_VALUE`](crate::MAX_VALUE).
    #[non_exhaustive]
    Variable {
        /// The variable.
        var: Var,
        /// Its name.
        name: String,
    },
    /// A constraint makes no sense, or is past a limit.
    #[non_exhaustive]
    Constraint {
        /// The constraint, or the named group that it is in.
        id: ConstraintId,
        /// Its name, or else its kind.
        name: String,
        /// What is wrong with it.
        reason: String,
    },
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable { name, .. } => {
                write!(f, "variable \"{name}\" can take a value outside -2^61..=2^61")
            }
            Self::Constraint { id, name, reason } => {
                write!(f, "constraint \"{name}\" (number {}) is malformed: {reason}", id.0 + 1)
            }
        }
    }
}

impl std::error::Error for ModelError {}
