//! Constraints between two narrow variables, merged into one mask for each variable, value and
//! neighbour. Fixing a variable then takes one pass over its neighbours, however many constraints
//! there are.

mod cluster;
mod rules;
mod tables;

use std::sync::Arc;

use super::tracer::{Source, Tracer};
use crate::store::Domains;
use crate::variables::VarId;
use cluster::Cluster;
pub(crate) use rules::Rules;
pub(super) use rules::{Ban, Rule};
use tables::{Tables, remove_many};

#[derive(Clone, Debug)]
pub(super) struct Masks {
    pub rules: Arc<Rules>,
    tables: Tables,
    clusters: Vec<Cluster>,
    /// By variable: its cluster and its place there. `u32::MAX` for no cluster.
    places: Vec<(u32, u32)>,
    /// By variable: the epoch in which its masks were applied, or `u64::MAX` if it has none.
    applied: Vec<u64>,
    /// Counts backtracks.
    epoch: u64,
}

impl Masks {
    pub fn new(vars: usize, rules: Rules) -> Self {
        let tables = Tables::new(&rules);
        let clusters = Cluster::find(&tables, &rules);
        let mut places = vec![(u32::MAX, 0); rules.bounds.len()];
        for (index, cluster) in (0..).zip(&clusters) {
            (0..)
                .zip(cluster.vars())
                .for_each(|(place, var)| places[var as usize] = (index, place));
        }
        let idle = |var| if tables.neighbours(var).is_empty() { u64::MAX } else { 0 };
        let applied = (0..vars as VarId).map(idle).collect();
        Self { rules: Arc::new(rules), tables, clusters, places, applied, epoch: 1 }
    }

    pub fn find_isolated_clusters(&mut self, has_only_masks: impl Fn(VarId) -> bool) {
        for cluster in &mut self.clusters {
            let is_isolated = cluster.vars().all(&has_only_masks);
            cluster.is_isolated = is_isolated;
        }
    }

    #[inline]
    pub fn backtracked(&mut self) {
        self.epoch += 1;
    }

    /// Whether a variable that has just been fixed has masks to apply.
    #[inline]
    pub fn are_due(&self, var: VarId) -> bool {
        self.applied[var as usize] < self.epoch
    }

    /// Applies the masks of all the variables that are fixed at the start, such as a puzzle's clues.
    /// They share most of their neighbours, which so change once each.
    pub fn start<T: Tracer>(
        &mut self,
        domains: &mut Domains,
        tracer: &mut T,
    ) -> Result<(), Source> {
        let vars = 0..self.places.len() as VarId;
        let (mut given, mut count) = (vec![0; vars.len() + 1], 0);
        for var in vars.clone() {
            given[count] = var;
            count += usize::from(domains.record(var).is_fixed() & self.are_due(var));
        }
        given.truncate(count);
        let Some(&first) = given.first() else { return Ok(()) };
        if T::IS_OBSERVED {
            let mark = domains.mark();
            _ = given.iter().try_for_each(|&var| self.tables.apply(var, domains, tracer));
            domains.undo(mark);
        }
        let mut banned = vec![0; vars.len()];
        for var in given {
            let (neighbours, masks) = self.tables.row(var, domains.record(var).min);
            neighbours.iter().zip(masks).for_each(|(&other, mask)| banned[other as usize] |= mask);
            self.applied[var as usize] = self.epoch;
        }
        remove_many(domains, &Vec::from_iter(vars), &banned).map_err(|_| Source::Pairs(first))
    }

    /// Removes from the neighbours of a fixed variable what its value rules out.
    #[inline(always)]
    pub fn apply<T: Tracer>(
        &mut self,
        var: VarId,
        domains: &mut Domains,
        tracer: &mut T,
    ) -> Result<(), Source> {
        let (cluster, place) = self.places[var as usize];
        let Some(cluster) = self.clusters.get(cluster as usize) else {
            return self.tables.apply(var, domains, tracer);
        };
        if T::IS_OBSERVED {
            self.narrate(cluster, var, domains, tracer);
        }
        let nothing_else_to_do = cluster.is_isolated && !domains.has_unseen_changes();
        let applied = cluster.settle(place as usize, domains).map_err(Source::Pairs)?;
        if nothing_else_to_do {
            domains.skip_unseen_changes();
        } else {
            cluster.vars_in(applied).for_each(|var| self.applied[var as usize] = self.epoch);
        }
        Ok(())
    }

    /// Does step by step what a cluster is about to do at once, and takes it back. The search thus
    /// runs the same code in the same order whether it is observed or not.
    fn narrate(
        &self,
        cluster: &Cluster,
        var: VarId,
        domains: &mut Domains,
        tracer: &mut impl Tracer,
    ) {
        let mark = domains.mark();
        let mut open: Vec<VarId> =
            cluster.vars().filter(|&v| !domains.record(v).is_fixed()).collect();
        let mut next = Some(var);
        while next.is_some_and(|var| self.tables.apply(var, domains, tracer).is_ok()) {
            let fixed = open.iter().position(|&var| domains.record(var).is_fixed());
            next = fixed.map(|position| open.remove(position));
        }
        domains.undo(mark);
    }
}
