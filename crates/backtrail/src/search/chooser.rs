//! Picks the next decision.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use super::branch::{Branch, Rule, ValueOrder, VarOrder};
use super::plan::{Plan, Stage, Strategy};
use super::random::Random;
use crate::propagation::{Engine, Source};
use crate::store::{Domains, Record};
use crate::variables::{Literal, Relation, Var, VarId};

/// How far the stages have got: earlier stages are done, and so are this one's earlier variables.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    pub stage: u32,
    position: u32,
}

/// What the orders remember.
#[derive(Clone, Debug, Default)]
pub(super) struct Chooser {
    pub random: Random,
    /// By variable: its number of constraints. Empty unless an order needs it.
    degrees: Vec<u64>,
    /// By variable: its degree plus the failures of its constraints. Empty unless needed.
    weights: Vec<u64>,
    /// How many failures the weights hold.
    failures: usize,
    /// Scratch space.
    open: Vec<Var>,
}

impl Chooser {
    /// Forgets what earlier searches taught.
    pub fn reset(&mut self, engine: &Engine, strategy: &Strategy) {
        use VarOrder::{DomWdeg, FewestValuesThenMostConstraints, MostConstraints};
        let by_degree = [DomWdeg, MostConstraints, FewestValuesThenMostConstraints];
        if self.degrees.is_empty() && by_degree.into_iter().any(|order| strategy.uses(order)) {
            self.degrees = vec![0; engine.domains.len()];
            engine.scopes.items().iter().for_each(|&var| self.degrees[var as usize] += 1);
        }
        self.weights.resize(if strategy.uses(DomWdeg) { self.degrees.len() } else { 0 }, 0);
        self.forget_failures();
    }

    pub fn forget_failures(&mut self) {
        self.weights.iter_mut().zip(&self.degrees).for_each(|(weight, &degree)| *weight = degree);
        self.failures = 0;
    }

    #[inline]
    pub fn learn_from(&mut self, engine: &Engine, conflict: Source) {
        if self.weights.is_empty() {
            return;
        }
        self.failures += 1;
        let bump = |&var: &VarId| self.weights[var as usize] += 1;
        match conflict {
            Source::Constraint(owner) => engine.scopes.of(owner).iter().for_each(bump),
            Source::Pairs(var) => {
                [var].iter().chain(&engine.domains.emptied).for_each(bump);
            }
            Source::Assumption | Source::Objective | Source::EmptyDomain => {}
        }
    }

    /// The next decision, or `None` if no variable is open. Moves `cursor` to its stage.
    #[inline(always)]
    pub fn decide(
        &mut self,
        plan: &Plan,
        engine: &mut Engine,
        cursor: &mut Cursor,
    ) -> Option<Literal> {
        let Engine { domains, fuel, textbook, .. } = engine;
        match textbook {
            None => {
                self.decide_among::<2>(plan, (domains, fuel), cursor, |record| !record.is_fixed())
            }
            Some(textbook) => {
                let is_open = |record: &Record| !textbook.is_assigned(domains, record.id);
                self.decide_among::<1>(plan, (domains, fuel), cursor, is_open)
            }
        }
    }

    /// An open variable has at least `FEWEST` values.
    #[inline]
    fn decide_among<const FEWEST: u64>(
        &mut self,
        plan: &Plan,
        (domains, fuel): (&Domains, &mut i64),
        cursor: &mut Cursor,
        is_open: impl Fn(&Record) -> bool,
    ) -> Option<Literal> {
        while let Some(stage) = plan.stages.get(cursor.stage as usize) {
            match &stage.branch.rule {
                Rule::Order(order, vars) => {
                    let vars = &vars[cursor.position as usize..];
                    if let Some(first) = vars.iter().position(|v| is_open(domains.record(v.id))) {
                        cursor.position += first as u32;
                        let var = if *order == VarOrder::InOrder {
                            vars[first]
                        } else {
                            let reach = self.lookahead(*order, stage);
                            *fuel -= (vars.len().min(reach) / 4) as i64;
                            self.best::<FEWEST>(*order, reach, &vars[first..], domains, &is_open)
                        };
                        return Some(self.first_branch(&stage.branch, var.id, domains));
                    }
                }
                Rule::Closure(decide) => {
                    *fuel -= 64 + (domains.len() / 4) as i64;
                    let usable = |literal: &Literal| {
                        assert!(
                            domains.fault_of(literal.var()).is_none(),
                            "{literal:?} is foreign"
                        );
                        domains.truth(literal).is_none()
                            && !(stage.distinguishing_only && plan.hides(literal.id))
                    };
                    if let Some(literal) = decide(domains).filter(usable) {
                        return Some(literal);
                    }
                }
            }
            *cursor = Cursor { stage: cursor.stage + 1, position: 0 };
        }
        None
    }

    /// How many open variables to compare. Weights are only of use if it sees where they grew.
    #[inline]
    fn lookahead(&self, order: VarOrder, stage: &Stage) -> usize {
        stage.lookahead.saturating_mul(if order == VarOrder::DomWdeg {
            1 + self.failures
        } else {
            1
        })
    }

    /// The first of `vars` is open.
    #[inline(never)]
    fn best<const FEWEST: u64>(
        &mut self,
        order: VarOrder,
        lookahead: usize,
        vars: &[Var],
        domains: &Domains,
        is_open: impl Fn(&Record) -> bool,
    ) -> Var {
        let open = vars.iter().copied().filter(|var| is_open(domains.record(var.id)));
        let mut open = open.take(lookahead);
        let degree = |var: &Var| Reverse(self.degrees[var.id as usize]);
        let best = match order {
            VarOrder::InOrder => open.next(),
            VarOrder::FewestValues => {
                let mut best = (u64::MAX, None);
                for var in open {
                    let size = domains.size(var);
                    if size < best.0 {
                        best = (size, Some(var));
                        if size == FEWEST {
                            break;
                        }
                    }
                }
                best.1
            }
            VarOrder::MostValues => open.min_by_key(|&var| Reverse(domains.size(var))),
            VarOrder::LowestMin => open.min_by_key(|&var| domains.min(var)),
            VarOrder::HighestMax => open.min_by_key(|&var| Reverse(domains.max(var))),
            VarOrder::MostConstraints => open.min_by_key(degree),
            VarOrder::FewestValuesThenMostConstraints => {
                open.min_by_key(|var| (domains.size(*var), degree(var)))
            }
            VarOrder::MaxRegret => open.min_by_key(|&var| {
                let min = domains.min(var);
                Reverse(domains.value_from(var, min + 1).map(|second| second - min))
            }),
            VarOrder::DomWdeg => self.lightest(vars, lookahead, domains, &is_open),
            VarOrder::Random => {
                let count = open.by_ref().count() as u64;
                let rank = self.random.below(count) as usize;
                vars.iter().copied().filter(|var| is_open(domains.record(var.id))).nth(rank)
            }
        };
        best.unwrap_or(vars[0])
    }

    /// The open variable with the fewest values for its weight. Which are open and which is best
    /// are unpredictable, so it branches on neither.
    fn lightest(
        &mut self,
        vars: &[Var],
        lookahead: usize,
        domains: &Domains,
        is_open: impl Fn(&Record) -> bool,
    ) -> Option<Var> {
        let (mut count, room) = (0, lookahead.min(vars.len()));
        self.open.resize(self.open.len().max(room), Var::ZERO);
        for &var in vars {
            let Some(place) = self.open[..room].get_mut(count) else { break };
            *place = var;
            count += usize::from(is_open(domains.record(var.id)));
        }
        let scores = self.open[..count].iter().enumerate().map(|(place, &var)| {
            let (size, weight) = (domains.size(var) as i64, self.weights[var.id as usize] as i64);
            // Positive floats are ordered as their bits are.
            ((size as f64 / weight as f64).to_bits(), place)
        });
        let best = scores.reduce(|best, next| select_unpredictable(next.0 < best.0, next, best));
        best.map(|(_, place)| self.open[place])
    }

    #[inline(always)]
    pub fn first_branch(&mut self, branch: &Branch, id: VarId, domains: &Domains) -> Literal {
        match branch.values {
            ValueOrder::Lowest => Literal::on(id, Relation::Equal, domains.record(id).min),
            _ => self.other_first_branch(branch, id, domains),
        }
    }

    fn other_first_branch(&mut self, branch: &Branch, id: VarId, domains: &Domains) -> Literal {
        let (var, record) = (domains.var(id), domains.record(id));
        let middle = record.min + (record.max - record.min) / 2;
        let value = match branch.values {
            ValueOrder::LowerHalf if !branch.value_by_value => {
                return Literal::on(id, Relation::AtMost, middle);
            }
            ValueOrder::UpperHalf if !branch.value_by_value => {
                return Literal::on(id, Relation::AtLeast, middle + 1);
            }
            ValueOrder::Lowest | ValueOrder::LowerHalf => record.min,
            ValueOrder::Highest | ValueOrder::UpperHalf => record.max,
            ValueOrder::MiddleOut => {
                let below = domains.value_to(var, middle).unwrap_or(record.min);
                let above = domains.value_from(var, middle + 1).unwrap_or(record.max);
                if below + above < record.min + record.max { above } else { below }
            }
            ValueOrder::Median => domains.domain(var).nth((record.size() - 1) / 2),
            ValueOrder::Random => domains.domain(var).nth(self.random.below(record.size())),
        };
        Literal::on(id, Relation::Equal, value)
    }
}
