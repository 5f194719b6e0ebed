//! All-different at domain strength, when all values fit one word. It is the algorithm of
//! `domain.rs` on bits. Cost: a word operation for each pair of open variables.

use crate::propagation::{Context, Priority, Propagator, Setup, Wake};
use crate::store::{Conflict, Domains};
use crate::variables::{Var, VarId};

#[derive(Clone, Copy, Default)]
struct Member {
    id: VarId,
    /// Turns the variable's bits into those of its view.
    rotation: u32,
    /// The bit of the value that it was last matched to. A hint, so it is never undone.
    hint: u64,
}

/// An open variable during one run.
#[derive(Clone, Copy, Default)]
struct Open {
    member: usize,
    values: u64,
    matched: u64,
    /// The values that it can pass its own on to, by a chain of others giving way.
    reach: u64,
}

#[derive(Clone)]
pub(super) struct InWord {
    members: Vec<Member>,
    open: Vec<Open>,
}

impl InWord {
    pub fn new(domains: &Domains, vars: &[Var], except: Option<i64>) -> Option<Self> {
        let min = vars.iter().map(|&var| domains.min(var)).min()?;
        let max = vars.iter().map(|&var| domains.max(var)).max()?;
        let member = |var: &Var| Member { id: var.id, rotation: var.offset as u32, hint: 0 };
        (max - min < 64 && except.is_none()).then(|| Self {
            members: vars.iter().map(member).collect(),
            open: vec![Open::default(); vars.len()],
        })
    }
}

/// Finds `open[seeker]` a value, moving others as needed. Returns the bit newly in use, or 0.
fn augment(open: &mut [Open], seeker: usize, used: u64, visited: &mut u64) -> u64 {
    let free = open[seeker].values & !used;
    if free != 0 {
        open[seeker].matched = free & free.wrapping_neg();
        return open[seeker].matched;
    }
    let wanted = open[seeker].values & !*visited;
    *visited |= wanted;
    for holder in 0..open.len() {
        let held = open[holder].matched;
        if held & wanted != 0 {
            let taken = augment(open, holder, used, visited);
            if taken != 0 {
                open[seeker].matched = held;
                return taken;
            }
        }
    }
    0
}

impl Propagator for InWord {
    fn setup(&mut self, cx: &mut Setup<'_>) {
        let vars: Vec<Var> = self.members.iter().map(|member| cx.var(member.id)).collect();
        cx.watch(vars, Wake::Domain);
        cx.priority(Priority::Last);
        cx.idempotent();
    }

    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        // The values of fixed variables are removed at value strength, which runs first.
        let (mut count, mut used, mut all_matched) = (0, 0, true);
        for (position, member) in self.members.iter().enumerate() {
            let values = cx.record(member.id).bits.rotate_left(member.rotation);
            let is_open = values & (values - 1) != 0;
            let matched = member.hint & values & !used & u64::from(is_open).wrapping_neg();
            self.open[count] = Open { member: position, values, matched, reach: values };
            count += usize::from(is_open);
            used |= matched;
            all_matched &= !is_open | (matched != 0);
        }
        if count < 3 {
            cx.retire();
            return Ok(());
        }
        let open = &mut self.open[..count];
        if !all_matched {
            for seeker in 0..count {
                if open[seeker].matched == 0 {
                    match augment(open, seeker, used, &mut 0) {
                        0 => return cx.fail(),
                        taken => used |= taken,
                    }
                }
            }
            open.iter().for_each(|var| self.members[var.member].hint = var.matched);
        }
        for via in 0..count {
            let Open { matched, reach, .. } = open[via];
            for var in open.iter_mut() {
                var.reach |= reach & u64::from(var.reach & matched != 0).wrapping_neg();
            }
        }
        if open.iter().fold(0, |differ, var| differ | (var.reach ^ open[0].reach)) == 0 {
            return Ok(());
        }
        for var in open.iter() {
            // A value is lost if its holder reaches neither a free value nor this variable's own.
            let escapes = !used | var.matched;
            let stuck = |holder: &Open| u64::from(holder.reach & escapes == 0).wrapping_neg();
            let lost = open.iter().fold(0, |lost, holder| lost | holder.matched & stuck(holder));
            let member = self.members[var.member];
            cx.domains.remove_bits(member.id, (lost & var.values).rotate_right(member.rotation))?;
        }
        Ok(())
    }
}
