//! All-different at domain strength, when all values fit one word. It is the algorithm of
//! `domain.rs` on bits. Cost: a word operation for each pair of open variables.

use std::hint::select_unpredictable;

use crate::propagation::{Context, Priority, Propagator, Setup, Wake};
use crate::store::{Conflict, Domains, ones};
use crate::variables::{Var, VarId};

#[derive(Clone, Copy)]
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
    position: usize,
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
        (max - min < 64 && vars.len() <= 64 && except.is_none()).then(|| Self {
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

/// Whether two sweeps show that every variable reaches every other, as is usual. Then nothing
/// can be removed.
fn is_strongly_connected(open: &[Open], used: u64) -> bool {
    let (mut from_first, mut to_first) = (open[0].values, open[0].matched);
    open[1..].iter().chain(open[1..].iter().rev()).for_each(|var| {
        from_first |= select_unpredictable(from_first & var.matched != 0, var.values, 0);
        to_first |= select_unpredictable(to_first & var.values != 0, var.matched, 0);
    });
    from_first & to_first == used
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
        let mut count = 0;
        for (position, member) in self.members.iter().enumerate() {
            let values = cx.record(member.id).bits.rotate_left(member.rotation);
            self.open[count] = Open { position, values, matched: 0, reach: values };
            count += usize::from(values & (values - 1) != 0);
        }
        if count < 3 {
            cx.retire();
            return Ok(());
        }
        let (open, mut used, mut unmatched) = (&mut self.open[..count], 0, 0);
        for var in open.iter_mut().rev() {
            var.matched = self.members[var.position].hint & var.values & !used;
            used |= var.matched;
            unmatched = 2 * unmatched + u64::from(var.matched == 0);
        }
        for seeker in ones(unmatched) {
            match augment(open, seeker, used, &mut 0) {
                0 => return cx.fail(),
                taken => used |= taken,
            }
        }
        open.iter().for_each(|var| self.members[var.position].hint = var.matched);
        if is_strongly_connected(open, used) {
            return Ok(());
        }
        for via in 0..count {
            let Open { matched, reach, .. } = open[via];
            for var in open.iter_mut() {
                var.reach |= select_unpredictable(var.reach & matched != 0, reach, 0);
            }
        }
        for var in open.iter() {
            // A value is lost if its holder reaches neither a free value nor this variable's own.
            let escapes = !used | var.matched;
            let stuck = |holder: &Open| {
                select_unpredictable(holder.reach & escapes == 0, holder.matched, 0)
            };
            let lost = open.iter().fold(0, |lost, holder| lost | stuck(holder));
            let member = self.members[var.position];
            cx.domains.remove_bits(member.id, (lost & var.values).rotate_right(member.rotation))?;
        }
        Ok(())
    }
}
