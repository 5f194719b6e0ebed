//! Constraints between two narrow variables, one by one.

use crate::propagation::lists::Lists;
use crate::propagation::tracer::Owner;
use crate::store::{Domains, bit};
use crate::variables::VarId;

/// Which values of a neighbour each value of a variable rules out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ban {
    /// Its own value plus this.
    Shifted(i64),
    /// Those in this list of [`Rules::tables`], which has a mask for each value from the least.
    Table(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub neighbour: VarId,
    pub owner: Owner,
    pub ban: Ban,
}

/// The constraints before merging. They are kept to tell an observer which one removed a value.
#[derive(Debug)]
pub(crate) struct Rules {
    /// By variable, in order of neighbour.
    pub(super) rules: Lists<Rule>,
    tables: Lists<u64>,
    /// The declared bounds of every variable, if there is any rule.
    pub(super) bounds: Vec<(i64, i64)>,
}

impl Rules {
    pub fn new(domains: &Domains, rules: &[(VarId, Rule)], tables: Lists<u64>) -> Self {
        let mut rules = Lists::grouped(domains.len(), rules.iter().copied());
        for var in rules.keys() {
            rules.of_mut(var).sort_by_key(|rule| rule.neighbour);
        }
        let records = rules.keys().take(domains.len()).map(|var| domains.record(var));
        Self { bounds: records.map(|record| (record.min, record.max)).collect(), rules, tables }
    }

    pub(super) fn mask(&self, var: VarId, value: i64, rule: &Rule) -> u64 {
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
            .take_while(|rule| rule.neighbour == neighbour)
            .find(|rule| self.mask(var, value, rule) & bit(banned) != 0)
            .map(|rule| rule.owner)
    }
}
