//! The small constraints as ordinary propagators, for textbook inference, which runs one posted
//! constraint at a time.

use super::context::Context;
use super::propagator::{Propagator, Setup};
use crate::store::Conflict;
use crate::variables::{Domain, Literal, Var, VarId};

#[derive(Clone)]
pub(super) enum Small {
    Clause(Vec<Literal>),
    Within(Var, Domain),
    /// `x + gap <= y`
    Precedes(VarId, i64, VarId),
    Differ(Var, Var),
}

impl Propagator for Small {
    /// Textbook inference wakes nothing, and takes the scope from the posted constraint.
    fn setup(&mut self, _: &mut Setup<'_>) {}

    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        match *self {
            Self::Clause(ref literals) => {
                let mut possible = literals.iter().filter(|&&literal| !cx.is_false(literal));
                match (possible.next(), possible.next()) {
                    (None, _) => cx.fail(),
                    (Some(&last), None) => cx.enforce(last),
                    _ => Ok(()),
                }
            }
            Self::Within(var, ref allowed) => cx.restrict(var, allowed),
            Self::Precedes(x, gap, y) => {
                cx.domains.set_min(y, cx.record(x).min + gap)?;
                cx.domains.set_max(x, cx.record(y).max - gap)
            }
            Self::Differ(x, y) => [(x, y), (y, x)]
                .into_iter()
                .try_for_each(|(a, b)| cx.value(a).map_or(Ok(()), |value| cx.remove(b, value))),
        }
    }
}
