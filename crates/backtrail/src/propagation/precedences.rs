//! `x + gap <= y`, kept as data on both variables.

use fixedbitset::FixedBitSet;

use super::lists::Lists;
use super::tracer::{Owner, Source, Tracer};
use crate::store::Domains;
use crate::variables::VarId;

/// One end of a constraint between two variables, as the other end sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub other: VarId,
    pub owner: Owner,
    pub gap: i64,
}

impl Link {
    /// The same constraint, seen from `other`.
    pub fn reversed(self, from: VarId) -> (VarId, Self) {
        (self.other, Self { other: from, gap: -self.gap, ..self })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Precedences {
    /// `var + gap <= other`
    above: Lists<Link>,
    /// `other <= var + gap`
    below: Lists<Link>,
    /// Every variable after all those above it, as far as cycles allow.
    order: Vec<VarId>,
}

impl Precedences {
    /// Each entry `(var, link)` stands for `var + gap <= other`.
    pub fn new(vars: usize, links: &[(VarId, Link)]) -> Self {
        let above = Lists::grouped(vars, links.iter().copied());
        let below = Lists::grouped(vars, links.iter().map(|&(var, link)| link.reversed(var)));
        Self { order: postorder(&above), above, below }
    }

    pub fn involves(&self, var: VarId) -> bool {
        !self.above.of(var).is_empty() || !self.below.of(var).is_empty()
    }

    /// Sweeps once in each direction. Left to the queue, a chain would take quadratic time.
    pub fn start(&self, domains: &mut Domains, tracer: &mut impl Tracer) -> Result<(), Source> {
        self.order.iter().try_for_each(|&var| self.max_fell(var, domains, tracer))?;
        self.order.iter().rev().try_for_each(|&var| self.min_rose(var, domains, tracer))
    }

    #[inline]
    pub fn min_rose(
        &self,
        var: VarId,
        domains: &mut Domains,
        tracer: &mut impl Tracer,
    ) -> Result<(), Source> {
        let min = domains.record(var).min;
        self.above.of(var).iter().try_for_each(|link| {
            tracer.step(domains, Source::Constraint(link.owner), &[link.other], |domains| {
                domains.set_min(link.other, min + link.gap)
            })
        })
    }

    #[inline]
    pub fn max_fell(
        &self,
        var: VarId,
        domains: &mut Domains,
        tracer: &mut impl Tracer,
    ) -> Result<(), Source> {
        let max = domains.record(var).max;
        self.below.of(var).iter().try_for_each(|link| {
            tracer.step(domains, Source::Constraint(link.owner), &[link.other], |domains| {
                domains.set_max(link.other, max + link.gap)
            })
        })
    }
}

fn postorder(graph: &Lists<Link>) -> Vec<VarId> {
    let mut seen = FixedBitSet::with_capacity(graph.keys().len());
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for root in graph.keys().filter(|&root| !graph.of(root).is_empty()) {
        if !seen.put(root as usize) {
            path.push((root, graph.of(root).iter()));
        }
        while let Some((var, links)) = path.last_mut() {
            if let Some(link) = links.find(|link| !seen.put(link.other as usize)) {
                path.push((link.other, graph.of(link.other).iter()));
            } else {
                order.push(*var);
                path.pop();
            }
        }
    }
    order
}
