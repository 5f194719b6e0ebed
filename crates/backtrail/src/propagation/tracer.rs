//! The hook through which an observer learns who changed what.

use crate::store::{Conflict, Domains};
use crate::variables::VarId;

/// A posted constraint, by the order of posting.
pub(crate) type Owner = u32;

/// What made a change. It is kept to two words, so that it travels in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Constraint(Owner),
    /// The masks and the `!=` constraints of this variable, which was fixed.
    Pairs(VarId),
    Assumption,
    Objective,
    /// A variable was declared with no values.
    EmptyDomain,
}

/// Brackets every step of propagation. [`Untraced`] compiles to nothing.
pub(crate) trait Tracer {
    const IS_OBSERVED: bool = true;

    /// A step is about to run, and can change only `vars`.
    fn before(&mut self, domains: &Domains, vars: &[VarId]);

    fn after(&mut self, domains: &Domains, source: Source, failed: bool);

    /// Runs one step. A conflict comes back as its source.
    #[inline(always)]
    fn step(
        &mut self,
        domains: &mut Domains,
        source: Source,
        vars: &[VarId],
        change: impl FnOnce(&mut Domains) -> Result<(), Conflict>,
    ) -> Result<(), Source> {
        self.before(domains, vars);
        let outcome = change(domains);
        self.after(domains, source, outcome.is_err());
        outcome.map_err(|_| source)
    }
}

pub(crate) struct Untraced;

impl Tracer for Untraced {
    const IS_OBSERVED: bool = false;

    #[inline(always)]
    fn before(&mut self, _: &Domains, _: &[VarId]) {}

    #[inline(always)]
    fn after(&mut self, _: &Domains, _: Source, _: bool) {}
}
