//! Disjunctions of literals. A pair is two implications; a longer clause watches two literals.

use std::ops::Range;

use super::lists::Lists;
use super::tracer::{Owner, Source, Tracer};
use crate::store::{Domains, Record, ones};
use crate::variables::{Literal, Relation, VarId};

/// A literal whose becoming true matters to some clause, by its place in [`Triggers`].
type Trigger = u32;

/// For each variable and relation, the values that have a trigger, ascending.
#[derive(Clone, Debug)]
struct Triggers(Lists<i64>);

impl Triggers {
    fn new(vars: usize, literals: impl Iterator<Item = Literal>) -> Self {
        let mut keyed: Vec<_> = literals.map(|l| (Self::key(l.id, l.relation), l.value)).collect();
        keyed.sort_unstable();
        keyed.dedup();
        Self(Lists::grouped(4 * vars, keyed.iter().copied()))
    }

    #[inline]
    fn key(var: VarId, relation: Relation) -> u32 {
        4 * var + relation as u32
    }

    fn of(&self, literal: Literal) -> Trigger {
        self.between(literal.id, literal.relation, literal.value, literal.value).start as Trigger
    }

    /// The triggers whose value is within `first..=last`.
    #[inline]
    fn between(&self, var: VarId, relation: Relation, first: i64, last: i64) -> Range<usize> {
        let range = self.0.range(Self::key(var, relation));
        let values = &self.0.items()[range.clone()];
        let (Some(&least), Some(&greatest)) = (values.first(), values.last()) else {
            return 0..0;
        };
        let count = values.len() as i64;
        let below = |bound: i64| {
            if greatest - least + 1 == count {
                (bound - least).clamp(0, count) as usize
            } else {
                values.partition_point(|&value| value < bound)
            }
        };
        range.start + below(first)..range.start + below(last + 1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Clauses {
    triggers: Triggers,
    /// By trigger.
    implied: Lists<(Literal, Owner)>,
    /// Each literal with the trigger of its opposite. The first two are watched.
    long: Lists<(Literal, Trigger)>,
    owners: Vec<Owner>,
    /// By trigger. Backtracking leaves a watch valid, so watches are not undone.
    watches: Vec<Vec<u32>>,
}

impl Clauses {
    /// Every clause has two literals or more, and all are open.
    pub fn new(vars: usize, clauses: &Lists<Literal>, owners: &[Owner]) -> Self {
        let triggers = Triggers::new(vars, clauses.items().iter().map(|&literal| !literal));
        let count = triggers.0.items().len();
        let (mut implied, mut long, mut long_owners) = (Vec::new(), Lists::default(), Vec::new());
        let mut watches = Vec::new();
        for (clause, &owner) in clauses.keys().zip(owners) {
            if let &[a, b] = clauses.of(clause) {
                implied.extend([(triggers.of(!a), (b, owner)), (triggers.of(!b), (a, owner))]);
            } else {
                let index = long.push(clauses.of(clause).iter().map(|&l| (l, triggers.of(!l))));
                long_owners.push(owner);
                watches.resize(count, Vec::new());
                for &(_, trigger) in &long.of(index)[..2] {
                    watches[trigger as usize].push(index);
                }
            }
        }
        let implied = Lists::grouped(count, implied.iter().copied());
        Self { triggers, implied, long, owners: long_owners, watches }
    }

    pub fn involves(&self, var: VarId, relation: Relation) -> bool {
        !self.triggers.0.of(Triggers::key(var, relation)).is_empty()
    }

    /// Acts on the literals of one relation, with values in `first..=last`, having become true.
    #[inline]
    pub fn became_true(
        &mut self,
        (var, relation): (VarId, Relation),
        (first, last): (i64, i64),
        domains: &mut Domains,
        tracer: &mut impl Tracer,
    ) -> Result<(), Source> {
        self.triggers
            .between(var, relation, first, last)
            .try_for_each(|trigger| self.fire(trigger as Trigger, domains, tracer))
    }

    /// Acts on the `!=` literals that became true since `earlier`.
    pub fn values_went(
        &mut self,
        earlier: &Record,
        domains: &mut Domains,
        tracer: &mut impl Tracer,
    ) -> Result<(), Source> {
        let (now, key) = (*domains.record(earlier.id), (earlier.id, Relation::NotEqual));
        if earlier.is_narrow() {
            let gone = (earlier.bits & !now.bits).rotate_right(earlier.min as u32);
            return ones(gone)
                .map(|position| earlier.min + position as i64)
                .try_for_each(|value| self.became_true(key, (value, value), domains, tracer));
        }
        self.became_true(key, (earlier.min, now.min - 1), domains, tracer)?;
        self.became_true(key, (now.max + 1, earlier.max), domains, tracer)?;
        if now.size() <= now.max.abs_diff(now.min) {
            // A wide record does not say which holes are new. Acting twice is harmless.
            for trigger in self.triggers.between(key.0, key.1, now.min, now.max) {
                if !domains.has(domains.record(now.id), self.triggers.0.items()[trigger]) {
                    self.fire(trigger as Trigger, domains, tracer)?;
                }
            }
        }
        Ok(())
    }

    fn fire(
        &mut self,
        trigger: Trigger,
        domains: &mut Domains,
        tracer: &mut impl Tracer,
    ) -> Result<(), Source> {
        for &(literal, owner) in self.implied.of(trigger) {
            let source = Source::Constraint(owner);
            tracer.step(domains, source, &[literal.id], |domains| domains.enforce(literal))?;
        }
        let mut position = 0;
        while let Some(&index) = self.watches.get(trigger as usize).and_then(|w| w.get(position)) {
            let clause = self.long.of_mut(index);
            if clause[0].1 == trigger {
                clause.swap(0, 1);
            }
            let other = clause[0].0;
            if domains.is_false(!other) {
                position += 1;
            } else if let Some(open) = (2..clause.len()).find(|&i| !domains.is_false(clause[i].0)) {
                clause.swap(1, open);
                self.watches[clause[1].1 as usize].push(index);
                self.watches[trigger as usize].swap_remove(position);
            } else {
                let source = Source::Constraint(self.owners[index as usize]);
                tracer.step(domains, source, &[other.id], |domains| domains.enforce(other))?;
                position += 1;
            }
        }
        Ok(())
    }
}
