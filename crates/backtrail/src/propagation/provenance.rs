//! Finds the one constraint behind a removal, where propagation only knew a variable.

use std::sync::Arc;

use super::lists::Lists;
use super::masks::Rules;
use super::precedences::Link;
use super::tracer::Owner;
use crate::variables::VarId;

pub(crate) struct Provenance {
    pub(super) rules: Arc<Rules>,
    pub(super) differs: Lists<Link>,
}

impl Provenance {
    /// The first constraint by which `var = value` rules out `other = banned`.
    pub fn owner(&self, var: VarId, value: i64, other: VarId, banned: i64) -> Owner {
        let mut links = self.differs.of(var).iter();
        let link = links.find(|link| link.other == other && value + link.gap == banned);
        let owner = self.rules.owner(var, value, other, banned).or(link.map(|link| link.owner));
        owner.expect("every removal comes from a constraint")
    }
}
