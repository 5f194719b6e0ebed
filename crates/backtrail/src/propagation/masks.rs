//! Constraints between two narrow variables, merged into one mask for each variable, value and
//! neighbour. Fixing a variable then takes one pass over its neighbours, however many constraints
//! there are.

use std::sync::Arc;

use indexmap::IndexSet;

use super::lists::Lists;
use super::tracer::Owner;
use crate::store::{Conflict, Domains, Record, bit, ones};
use crate::variables::VarId;

/// Which values of a neighbour each value of a variable rules out.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ban {
    /// Its own value plus this.
    Shifted(i64),
    /// Those in this list of [`Rules::tables`], which has a mask for each value from the least.
    Table(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub neighbour: VarId,
    pub owner: Owner,
    pub ban: Ban,
}

/// The constraints before merging. They are kept to tell an observer which one removed a value.
#[derive(Debug)]
pub(crate) struct Rules {
    /// By variable, in order of neighbour.
    rules: Lists<Rule>,
    tables: Lists<u64>,
    /// The declared bounds of every variable, if there is any rule.
    bounds: Vec<(i64, i64)>,
}

impl Rules {
    pub(super) fn new(domains: &Domains, rules: &[(VarId, Rule)], tables: Lists<u64>) -> Self {
        let mut rules = Lists::grouped(domains.len(), rules.iter().copied());
        for var in rules.keys() {
            rules.of_mut(var).sort_by_key(|rule| rule.neighbour);
        }
        let records = rules.keys().take(domains.len()).map(|var| domains.record(var));
        Self { bounds: records.map(|record| (record.min, record.max)).collect(), rules, tables }
    }

    fn mask(&self, var: VarId, value: i64, rule: &Rule) -> u64 {
        match rule.ban {
            Ban::Shifted(gap) => {
                let (min, max) = self.bounds[rule.neighbour as usize];
                if (min..=max).contains(&(value + gap)) { bit(value + gap) } else { 0 }
            }
            Ban::Table(table) => {
                self.tables.of(table)[(value - self.bounds[var as usize].0) as usize]
            }
        }
    }

    /// The first constraint by which `var = value` rules out `neighbour = banned`.
    pub fn owner(&self, var: VarId, value: i64, neighbour: VarId, banned: i64) -> Option<Owner> {
        let rules = self.rules.of(var);
        rules[rules.partition_point(|rule| rule.neighbour < neighbour)..]
            .iter()
            .find(|rule| self.mask(var, value, rule) & bit(banned) != 0)
            .map(|rule| rule.owner)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Masks {
    pub rules: Arc<Rules>,
    neighbours: Lists<VarId>,
    /// By variable: where its table starts in `masks`, and the value of its first row.
    tables: Vec<(usize, i64)>,
    /// A row for each value, with a mask for each neighbour. Equal tables are stored once.
    masks: Vec<u64>,
}

impl Masks {
    pub fn new(rules: Rules) -> Self {
        let (mut neighbours, mut tables) = (Lists::default(), Vec::new());
        let (mut distinct, mut starts) = (IndexSet::<Vec<u64>>::new(), vec![0]);
        let mut table = Vec::new();
        for var in rules.rules.keys() {
            let groups = || rules.rules.of(var).chunk_by(|a, b| a.neighbour == b.neighbour);
            neighbours.push(groups().map(|group| group[0].neighbour));
            let (min, max) = rules.bounds[var as usize];
            table.clear();
            for value in (min..=max).take_while(|_| groups().next().is_some()) {
                let merged = |group: &[Rule]| {
                    group.iter().fold(0, |mask, rule| mask | rules.mask(var, value, rule))
                };
                table.extend(groups().map(merged));
            }
            let index = distinct.get_index_of(&table).unwrap_or_else(|| {
                starts.push(starts[distinct.len()] + table.len());
                distinct.insert_full(table.clone()).0
            });
            tables.push((starts[index], min));
        }
        let masks = distinct.into_iter().flatten().collect();
        Self { rules: Arc::new(rules), neighbours, tables, masks }
    }

    #[inline]
    pub fn neighbours(&self, var: VarId) -> &[VarId] {
        self.neighbours.of(var)
    }

    /// Removes from the neighbours of a fixed variable what its value rules out.
    #[inline]
    pub fn apply(&self, fixed: &Record, domains: &mut Domains) -> Result<(), Conflict> {
        let neighbours = self.neighbours(fixed.id);
        let (start, least) = self.tables[fixed.id as usize];
        let row = start + (fixed.min - least) as usize * neighbours.len();
        let masks = &self.masks[row..row + neighbours.len()];
        for (neighbours, masks) in neighbours.chunks(64).zip(masks.chunks(64)) {
            // Whether a neighbour is hit is unpredictable, so find that out without branching.
            let hit = neighbours.iter().zip(masks).rev().fold(0, |hit, (&neighbour, &mask)| {
                hit << 1 | u64::from(domains.record(neighbour).bits & mask != 0)
            });
            ones(hit).try_for_each(|i| domains.remove_bits(neighbours[i], masks[i]))?;
        }
        Ok(())
    }
}
