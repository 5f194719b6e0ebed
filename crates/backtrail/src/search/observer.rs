//! Telling an observer what a search does.

use std::ops::RangeInclusive;

use crate::model::{ConstraintId, Model};
use crate::propagation::{Engine, Lists, Provenance, Source, Tracer, Untraced};
use crate::store::Domains;
use crate::variables::{Domain, Literal, Var, VarId};

/// A step of a search, as told to an [observer](crate::Solutions::observe).
///
/// The root has depth 0, and each decision leads one level down. After the start and after each
/// [`Decision`](Self::Decision) come any number of [`Pruned`](Self::Pruned), and then either a
/// [`Failure`](Self::Failure) or a [`Node`](Self::Node).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The search takes a branch. The values that break the literal go, without further events.
    #[non_exhaustive]
    Decision {
        /// What it tries.
        literal: Literal,
        /// The depth that this leads to.
        depth: u64,
    },
    /// Inference removed a run of values. If they were a variable's last, a failure follows, and
    /// the observer's [`Domains`] still show them.
    #[non_exhaustive]
    Pruned {
        /// The variable.
        var: Var,
        /// The values that it lost.
        values: RangeInclusive<i64>,
        /// Why.
        cause: Cause<'a>,
    },
    /// Inference ended without a conflict.
    Node,
    /// Inference found a conflict.
    #[non_exhaustive]
    Failure {
        /// What could not be met.
        cause: Cause<'a>,
        /// The variable that has no value left, if the conflict was of that kind.
        emptied: Option<Var>,
    },
    /// The node just reached is a solution.
    Solution,
    /// The search returns to a node above, to take its next branch or to restart from there.
    #[non_exhaustive]
    Backtrack {
        /// That node's depth.
        depth: u64,
    },
}

/// Why values went, or why a node failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// A posted constraint.
    #[non_exhaustive]
    Constraint {
        /// The constraint, or the outermost named group that it is in.
        id: ConstraintId,
        /// Its name, or else its kind, such as `all_different`.
        name: &'a str,
        /// The variables whose domains led to this: just one where the engine can tell, and
        /// otherwise all of the constraint's.
        vars: &'a [Var],
    },
    /// An [assumption](crate::Solver::assuming).
    Assumption,
    /// The next solution must be better than the last.
    Objective,
    /// A variable was declared with no values.
    EmptyDomain,
}

/// Hears the search's own steps as well as propagation's.
pub(super) trait Listener: Tracer {
    fn hear(&mut self, _: &Domains, _: impl FnOnce(&Domains) -> Event<'static>) {}
}

impl Listener for Untraced {}

pub(super) type Observer<'a> = dyn FnMut(Event<'_>, &Domains) + 'a;

/// Finds out what each step removed by comparing domains before and after, so that neither the
/// store nor any propagator holds code for observers.
pub(super) struct Reporter<'a> {
    observer: Box<Observer<'a>>,
    model: Model,
    scopes: Lists<VarId>,
    provenance: Provenance,
    before: Vec<(Var, Domain)>,
}

impl<'a> Reporter<'a> {
    pub fn new(observer: Box<Observer<'a>>, model: &Model, engine: &Engine) -> Self {
        let (scopes, provenance) = (engine.scopes.clone(), engine.provenance());
        Self { observer, model: model.clone(), scopes, provenance, before: Vec::new() }
    }

    /// `loss` is a variable and a value that the step took from it, if there is one.
    fn tell(
        &mut self,
        domains: &Domains,
        source: Source,
        loss: Option<(VarId, i64)>,
        event: impl for<'c> FnOnce(Cause<'c>) -> Event<'c>,
    ) {
        let (owner, trigger) = match (source, loss) {
            (Source::Constraint(owner), _) => (owner, None),
            (Source::Pairs(fixed), Some((var, value))) => {
                let owner = self.provenance.owner(fixed, domains.record(fixed).min, var, value);
                (owner, Some(fixed).filter(|&id| self.model.owns(domains.var(id))))
            }
            (Source::Pairs(_), None) => unreachable!("a pair fails only by emptying a domain"),
            (Source::Assumption, _) => return (self.observer)(event(Cause::Assumption), domains),
            (Source::Objective, _) => return (self.observer)(event(Cause::Objective), domains),
            (Source::EmptyDomain, _) => return (self.observer)(event(Cause::EmptyDomain), domains),
        };
        let ids = if trigger.is_some() { trigger.as_slice() } else { self.scopes.of(owner) };
        let vars: Vec<Var> = ids.iter().map(|&id| domains.var(id)).collect();
        let (id, name) = self.model.identity(ConstraintId(owner));
        (self.observer)(event(Cause::Constraint { id, name, vars: &vars }), domains);
    }

    fn tell_losses(&mut self, domains: &Domains, source: Source, var: Var, lost: &Domain) {
        let pieces: Vec<_> = match source {
            Source::Pairs(_) => lost.values().map(|value| value..=value).collect(),
            _ => lost.ranges().collect(),
        };
        for values in pieces {
            let loss = Some((var.id, *values.start()));
            self.tell(domains, source, loss, |cause| Event::Pruned { var, values, cause });
        }
    }
}

impl Tracer for Reporter<'_> {
    fn before(&mut self, domains: &Domains, vars: &[VarId]) {
        let visible = vars.iter().map(|&id| domains.var(id));
        let visible = visible.filter(|&var| var.id != 0 && self.model.owns(var));
        self.before = visible.map(|var| (var, domains.domain(var))).collect();
    }

    fn after(&mut self, domains: &Domains, source: Source, failed: bool) {
        let mut emptied = None;
        for (var, before) in std::mem::take(&mut self.before) {
            if failed && domains.emptied == Some(var.id) {
                emptied = Some((var, before));
            } else if domains.size(var) < before.size() {
                self.tell_losses(domains, source, var, &before.without(&domains.domain(var)));
            }
        }
        if let Some((var, before)) = &emptied {
            self.tell_losses(domains, source, *var, before);
        }
        if failed {
            let last = domains.emptied.map(|id| (id, domains.record(id).max));
            let emptied = emptied.map(|(var, _)| var);
            self.tell(domains, source, last, |cause| Event::Failure { cause, emptied });
        }
    }
}

impl Listener for Reporter<'_> {
    fn hear(&mut self, domains: &Domains, event: impl FnOnce(&Domains) -> Event<'static>) {
        (self.observer)(event(domains), domains);
    }
}
