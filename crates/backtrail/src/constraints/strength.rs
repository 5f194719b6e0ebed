//! How much a constraint prunes.

/// How much a constraint is sure to prune. Stronger costs more at each node, and needs fewer nodes.
///
/// A claim of strength assumes that no variable occurs twice in the constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// It reacts to variables being fixed: once only one is open, each value left to that one
    /// satisfies the constraint.
    Value,
    /// The least and the greatest value of each variable can be extended to a solution of the
    /// constraint, if the others may take any integer between their bounds.
    Bounds,
    /// Every value left can be extended to a solution of the constraint.
    Domain,
}
