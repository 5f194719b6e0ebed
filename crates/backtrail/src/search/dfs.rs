//! The search loop. It keeps its own stack, so it can pause anywhere and go on later.

use std::sync::Arc;

use super::chooser::{Chooser, Cursor};
use super::limits::{Budget, StopReason};
use super::observer::{Event, Listener};
use super::plan::Plan;
use super::statistics::Statistics;
use crate::propagation::{Checkpoint, Engine, Interrupt, Source};
use crate::variables::{Literal, Relation};

/// The work between two looks at the clock: some tenths of a millisecond.
const FUEL: i64 = 1 << 13;

/// A decision that has an alternative, or had one until another thread took it.
#[derive(Clone, Copy, Debug)]
struct Frame {
    literal: Literal,
    /// The node that the decision was taken at.
    checkpoint: Checkpoint,
    cursor: Cursor,
    depth: u64,
    /// The length of [`Search::refuted`] at that node.
    refuted: usize,
}

/// Where the loop goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    Start,
    Propagate,
    Decide,
    Backtrack,
}

/// Why the loop returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Solution,
    Exhausted,
    /// Out of fuel, or at the node limit.
    Paused,
}

#[derive(Clone)]
pub(super) struct Search {
    pub engine: Engine,
    pub chooser: Chooser,
    pub plan: Arc<Plan>,
    pub statistics: Statistics,
    /// What every further solution must satisfy to be better than the best so far.
    pub bound: Option<Literal>,
    /// The part of the tree that this search is confined to.
    part: Vec<Literal>,
    /// The parts to search after this one, the last first.
    later_parts: Vec<Vec<Literal>>,
    origin: Checkpoint,
    frames: Vec<Frame>,
    /// This many frames at the bottom have had their alternatives given away.
    given: usize,
    /// The second branches on the current path. With the frames, they spell the path out.
    refuted: Vec<Literal>,
    cursor: Cursor,
    depth: u64,
    next: Next,
    /// The count of failures at which to restart.
    restart_at: u64,
}

impl Search {
    pub fn new(mut engine: Engine) -> Self {
        Self {
            origin: engine.checkpoint(),
            engine,
            chooser: Chooser::default(),
            plan: Arc::default(),
            statistics: Statistics::default(),
            bound: None,
            part: Vec::new(),
            later_parts: Vec::new(),
            frames: Vec::new(),
            given: 0,
            refuted: Vec::new(),
            cursor: Cursor::default(),
            depth: 0,
            next: Next::Start,
            restart_at: 0,
        }
    }

    /// Returns to the declared domains, to search where all of `part` holds.
    pub fn rewind(&mut self, part: Vec<Literal>) {
        self.engine.restore(self.origin);
        self.origin = self.engine.checkpoint();
        self.frames.clear();
        self.refuted.clear();
        (self.part, self.given, self.depth) = (part, 0, 0);
        (self.cursor, self.next) = (Cursor::default(), Next::Start);
        self.schedule_restart();
    }

    /// Searches on to the next solution, and says whether there was one. It is in the domains.
    #[inline]
    pub fn next_solution(
        &mut self,
        budget: &Budget,
        listener: &mut impl Listener,
    ) -> Result<bool, StopReason> {
        if self.statistics.solutions >= budget.solutions {
            let finished = self.next == Next::Backtrack
                && !self.has_branches_left()
                && self.later_parts.is_empty();
            return if finished { Ok(false) } else { Err(StopReason::SolutionLimit) };
        }
        loop {
            match self.advance(budget.nodes, listener) {
                Halt::Solution => return Ok(true),
                Halt::Exhausted => {
                    let Some(part) = self.later_parts.pop() else { return Ok(false) };
                    self.rewind(part);
                    budget.poll()?;
                }
                Halt::Paused if self.engine.fuel < 0 => budget.poll()?,
                Halt::Paused => return Err(StopReason::NodeLimit),
            }
            self.refuel();
        }
    }

    /// Confines a search that has not begun to some parts of the tree, the last first.
    pub fn confine(&mut self, mut parts: Vec<Vec<Literal>>) {
        self.rewind(parts.pop().unwrap_or_else(|| vec![Literal::FALSE]));
        self.later_parts = parts;
    }

    /// Gives up all the parts of a search that has not begun.
    pub fn take_parts(&mut self) -> Vec<Vec<Literal>> {
        self.later_parts.push(std::mem::take(&mut self.part));
        std::mem::take(&mut self.later_parts)
    }

    pub fn is_propagating(&self) -> bool {
        self.next == Next::Propagate
    }

    pub fn refuel(&mut self) {
        self.engine.fuel = FUEL;
    }

    pub fn advance(&mut self, node_limit: u64, listener: &mut impl Listener) -> Halt {
        let plan = Arc::clone(&self.plan);
        let mut next = self.next;
        let halt = loop {
            let step = match next {
                Next::Start => self.start(&plan, listener),
                Next::Propagate => Ok(()),
                Next::Decide => {
                    let (engine, cursor) = (&mut self.engine, &mut self.cursor);
                    let Some(literal) = self.chooser.decide(&plan, engine, cursor) else {
                        self.accept_solution(&plan, listener);
                        next = Next::Backtrack;
                        break Halt::Solution;
                    };
                    if self.statistics.nodes >= node_limit {
                        break Halt::Paused;
                    }
                    self.branch(literal, listener)
                }
                Next::Backtrack
                    if self.statistics.nodes >= node_limit && self.has_branches_left() =>
                {
                    break Halt::Paused;
                }
                Next::Backtrack => match self.backtrack(&plan, listener) {
                    Some(step) => step,
                    None => break Halt::Exhausted,
                },
            };
            next = match step
                .map_err(Interrupt::from)
                .and_then(|()| self.engine.propagate(listener))
            {
                Ok(()) => {
                    self.statistics.nodes += u64::from(self.depth > 0);
                    listener.hear(&self.engine.domains, |_| Event::Node);
                    Next::Decide
                }
                Err(Interrupt::Conflict(source)) => {
                    self.statistics.failures += 1;
                    self.chooser.learn_from(&self.engine, source);
                    Next::Backtrack
                }
                Err(Interrupt::OutOfFuel) => {
                    next = Next::Propagate;
                    break Halt::Paused;
                }
            };
        };
        self.next = next;
        self.statistics.propagations += self.engine.take_propagations();
        halt
    }

    #[inline]
    fn has_branches_left(&self) -> bool {
        self.frames.len() > self.given
    }

    #[cold]
    fn start(&mut self, plan: &Plan, listener: &mut impl Listener) -> Result<(), Source> {
        self.statistics.nodes += 1;
        for &literal in plan.assumptions.iter().chain(&self.part) {
            let domains = &mut self.engine.domains;
            listener.step(domains, Source::Assumption, &[literal.id], |d| d.enforce(literal))?;
        }
        self.impose_bound(listener)?;
        self.engine.start(listener)
    }

    /// Takes the first branch at the current node.
    #[inline(always)]
    fn branch(&mut self, literal: Literal, listener: &mut impl Listener) -> Result<(), Source> {
        let Self { cursor, depth, .. } = *self;
        let (checkpoint, refuted) = (self.engine.checkpoint(), self.refuted.len());
        self.frames.push(Frame { literal, checkpoint, cursor, depth, refuted });
        self.descend(literal, listener)
    }

    #[inline(always)]
    fn descend(&mut self, literal: Literal, listener: &mut impl Listener) -> Result<(), Source> {
        self.depth += 1;
        self.engine.fuel -= 1;
        self.statistics.decisions += 1;
        self.statistics.peak_depth = self.statistics.peak_depth.max(self.depth);
        let depth = self.depth;
        listener.hear(&self.engine.domains, |domains| {
            let literal =
                Literal::new(domains.var(literal.id), literal.relation, literal.value.into());
            Event::Decision { literal, depth }
        });
        self.engine.decide(literal);
        self.impose_bound(listener)
    }

    #[inline(always)]
    fn impose_bound(&mut self, listener: &mut impl Listener) -> Result<(), Source> {
        let Some(bound) = self.bound else { return Ok(()) };
        listener
            .step(&mut self.engine.domains, Source::Objective, &[bound.id], |d| d.enforce(bound))
    }

    /// Takes the deepest branch that is left, if any is.
    #[inline(always)]
    fn backtrack(
        &mut self,
        plan: &Plan,
        listener: &mut impl Listener,
    ) -> Option<Result<(), Source>> {
        loop {
            if !self.has_branches_left() {
                return None;
            }
            if self.statistics.failures >= self.restart_at && self.frames.len() > self.given + 1 {
                return Some(self.restart(plan, listener));
            }
            let frame = self.frames.pop()?;
            self.return_to(&frame);
            let branch = &plan.stages[frame.cursor.stage as usize].branch;
            let opposite = !frame.literal;
            if branch.value_by_value && self.engine.domains.is_false(opposite) {
                continue;
            }
            listener.hear(&self.engine.domains, |_| Event::Backtrack { depth: frame.depth });
            self.note_refuted(opposite);
            if !branch.value_by_value {
                return Some(self.descend(opposite, listener));
            }
            self.engine.domains.enforce(opposite).ok()?;
            let literal = self.chooser.first_branch(branch, opposite.id, &self.engine.domains);
            return Some(self.branch(literal, listener));
        }
    }

    #[inline(always)]
    fn return_to(&mut self, frame: &Frame) {
        self.engine.restore(frame.checkpoint);
        self.refuted.truncate(frame.refuted);
        (self.cursor, self.depth) = (frame.cursor, frame.depth);
    }

    /// Stepping through the values of one variable must not take ever more memory, so "not the
    /// least value" is kept as a bound, which replaces the one before it.
    #[inline(always)]
    fn note_refuted(&mut self, mut literal: Literal) {
        let record = self.engine.domains.record(literal.id);
        if !record.is_narrow() {
            if literal.relation == Relation::NotEqual && literal.value == record.min {
                literal = Literal::on(literal.id, Relation::AtLeast, literal.value + 1);
            } else if literal.relation == Relation::NotEqual && literal.value == record.max {
                literal = Literal::on(literal.id, Relation::AtMost, literal.value - 1);
            }
            let since = self.frames.last().map_or(0, |frame| frame.refuted);
            if let Some(last) = self.refuted[since..].last()
                && (last.id, last.relation) == (literal.id, literal.relation)
                && matches!(literal.relation, Relation::AtLeast | Relation::AtMost)
            {
                self.refuted.pop();
            }
            self.engine.domains.compact_trail();
        }
        self.refuted.push(literal);
    }

    /// Goes back to the highest node with a branch left. What was refuted above it stays refuted.
    #[cold]
    fn restart(&mut self, plan: &Plan, listener: &mut impl Listener) -> Result<(), Source> {
        let frame = self.frames[self.given];
        self.frames.truncate(self.given);
        self.return_to(&frame);
        listener.hear(&self.engine.domains, |_| Event::Backtrack { depth: frame.depth });
        self.statistics.restarts += 1;
        self.schedule_restart();
        // Value by value, the node is in the middle of its variable's values, and keeps to them.
        let literal = match plan.stages[frame.cursor.stage as usize].branch.value_by_value {
            true => None,
            false => self.chooser.decide(plan, &mut self.engine, &mut self.cursor),
        };
        self.branch(literal.unwrap_or(frame.literal), listener)
    }

    fn schedule_restart(&mut self) {
        let allowance = self.plan.restarts.allowance(self.statistics.restarts);
        self.restart_at = self.statistics.failures.saturating_add(allowance);
    }

    fn accept_solution(&mut self, plan: &Plan, listener: &mut impl Listener) {
        self.statistics.solutions += 1;
        listener.hear(&self.engine.domains, |_| Event::Solution);
        if let Some(objective) = plan.objective {
            self.bound = Some(objective.beats(self.engine.domains.record(objective.var.id).min));
            return;
        }
        self.restart_at = u64::MAX;
        while self.frames.pop_if(|frame| plan.hides(frame.literal.id)).is_some() {}
    }

    /// Gives up the highest branch that is left, as the literals that lead to it.
    pub fn give_away(&mut self) -> Option<Vec<Literal>> {
        let frame =
            self.frames.get(self.given).filter(|frame| !self.plan.hides(frame.literal.id))?;
        let taken = self.frames[..self.given].iter().map(|frame| frame.literal);
        let refuted = self.refuted[..frame.refuted].iter().copied();
        let part = self.part.iter().copied().chain(taken).chain(refuted).chain([!frame.literal]);
        let part = part.collect();
        self.given += 1;
        Some(part)
    }
}
