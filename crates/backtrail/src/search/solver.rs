//! A compiled model, and the basic questions.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use super::dfs::Search;
use super::limits::{Budget, Limits, StopReason, Stopped};
use super::observer::Listener;
use super::parallel;
use super::plan::{Objective, Plan, Question, Strategy};
use super::shard::Shard;
use super::solution::Solution;
use super::statistics::Statistics;
use crate::model::{ConstraintId, Model, ModelError};
use crate::propagation::{Inference, Untraced};
use crate::variables::{Literal, Var, collect_vars};

/// Answers questions about a model, any number of times. Each question is a search of its own,
/// with the limits granted anew.
///
/// # Errors
///
/// Every question returns [`Stopped`] if a limit ends its search early. With no limit and no
/// [`Cancel`](crate::Cancel), none does.
///
/// # Panics
///
/// A variable of another model, or one added after the solver was made, causes a panic in any
/// method.
#[derive(Clone)]
#[must_use = "a solver does nothing until it is asked a question"]
pub struct Solver {
    pub(super) model: Model,
    pub(super) search: Search,
    pub(super) strategy: Strategy,
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) shard: Option<Shard>,
    /// The shard that the prepared search has yet to be confined to.
    pending_shard: Option<Shard>,
    question: Question,
}

impl Model {
    /// Compiles the model as it is now. Later changes to the model do not affect the solver.
    ///
    /// # Errors
    ///
    /// If the model is malformed: a value or a sum can be out of range, a constraint's arguments
    /// do not fit together, or a variable belongs to another model. The error names the culprit.
    pub fn solver(&self) -> Result<Solver, ModelError> {
        Ok(Solver {
            model: self.clone(),
            search: Search::new(self.compile(Inference::Full, |_| true)?),
            strategy: Strategy::default(),
            limits: Limits::default(),
            threads: 1,
            shard: None,
            pending_shard: None,
            question: Question::default(),
        })
    }
}

/// Questions.
#[expect(clippy::missing_errors_doc, reason = "the one error is stated on the type")]
impl Solver {
    /// Adds literals that must hold for the next question only.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=3), model.var(1..=3));
    /// model.post(x.lt(y));
    /// let mut solver = model.solver()?;
    /// assert_eq!(solver.assuming([x.eq(2)]).count()?, 1);
    /// assert_eq!(solver.count()?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use = "it applies to the next question only, so ask that in the same expression"]
    pub fn assuming(&mut self, literals: impl IntoIterator<Item: Into<Literal>>) -> &mut Self {
        let literals: Vec<Literal> = literals.into_iter().map(Into::into).collect();
        self.check(literals.iter().map(|literal| literal.var()));
        self.question.assumptions.extend(literals);
        self
    }

    /// Makes the next question tell solutions apart by `vars` alone: each combination of their
    /// values is counted or listed once, with one way to complete it. Nothing is stored to do so;
    /// these variables are simply decided first. Optimising ignores it.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=3), model.var(1..=3));
    /// model.post(x.lt(y));
    /// assert_eq!(model.solver()?.over([x]).count()?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use = "it applies to the next question only, so ask that in the same expression"]
    pub fn over(&mut self, vars: impl IntoIterator<Item: Into<Var>>) -> &mut Self {
        let vars = collect_vars(vars);
        self.check(vars.iter().copied());
        self.question.over.get_or_insert_default().extend(vars);
        self
    }

    /// The first solution, or `None` if there is proved to be none.
    pub fn solve(&mut self) -> Result<Option<Solution>, Stopped> {
        let question = self.take_question();
        let budget = self.begin(question);
        self.next_solution(&budget, &mut Untraced)
    }

    /// The number of solutions. None of them is built.
    pub fn count(&mut self) -> Result<u64, Stopped<u64>> {
        let question = self.take_question();
        let (_, stop) = self.exhaust(question);
        let count = self.search.statistics.solutions;
        stop.map_or(Ok(count), |reason| Err(reason.with(count)))
    }

    /// A solution with the least `objective`, proved so, or `None` if there is no solution. If
    /// stopped, the error holds the best one found. For each improvement as it comes, see
    /// [`Solutions::minimizing`](crate::Solutions::minimizing). To optimise an expression,
    /// [define](Model::define) a variable for it before making the solver.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(0..10), model.var(0..10));
    /// model.post((3 * x + 5 * y).eq(31));
    /// let coins = model.define(x + y);
    /// assert_eq!(model.solver()?.minimize(coins)?.unwrap()[coins], 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize(
        &mut self,
        objective: impl Into<Var>,
    ) -> Result<Option<Solution>, Stopped<Option<Solution>>> {
        self.optimize(Objective { var: objective.into(), maximize: false })
    }

    /// As [`minimize`](Self::minimize), for the greatest `objective`.
    pub fn maximize(
        &mut self,
        objective: impl Into<Var>,
    ) -> Result<Option<Solution>, Stopped<Option<Solution>>> {
        self.optimize(Objective { var: objective.into(), maximize: true })
    }

    /// The work that the latest question took.
    pub fn statistics(&self) -> Statistics {
        self.search.statistics
    }

    /// The model as it was when this solver was made.
    pub fn model(&self) -> &Model {
        &self.model
    }
}

impl Solver {
    pub(super) fn check(&self, mut vars: impl Iterator<Item = Var>) {
        if let Some(var) = vars.find(|&var| !self.model.owns(var) || var.overflowed()) {
            panic!("{var:?} is of another model, or was added after the solver was made");
        }
    }

    /// A search of some of the model's constraints, that goes on from this one's counters.
    pub(super) fn recompile(&self, include: impl Fn(ConstraintId) -> bool) -> Search {
        let engine = self.model.compile(self.strategy.inference, include);
        let mut search = Search::new(engine.expect("the whole model compiled"));
        search.chooser.reset(&search.engine, &self.strategy);
        search.chooser.random = self.search.chooser.random.clone();
        search.statistics = self.search.statistics;
        search
    }

    pub(super) fn take_question(&mut self) -> Question {
        std::mem::take(&mut self.question)
    }

    /// Sets the counters to zero, starts the clock and prepares a search.
    pub(super) fn begin(&mut self, question: Question) -> Budget {
        self.search.statistics = Statistics::default();
        self.search.chooser.reset(&self.search.engine, &self.strategy);
        self.prepare(question);
        self.pending_shard = self.shard;
        self.budget()
    }

    /// Prepares another search, which adds to the counters of the last.
    pub(super) fn prepare(&mut self, question: Question) {
        self.check(question.objective.iter().map(|objective| objective.var));
        let plan = Plan::new(&self.model, &self.strategy, question);
        (self.search.plan, self.search.bound) = (Arc::new(plan), None);
        self.search.confine(vec![Vec::new()]);
        self.pending_shard = None;
    }

    /// Checks the limits before a search goes on, and finds its shard's parts if it is new.
    fn get_ready(&mut self, budget: &Budget) -> Result<(), StopReason> {
        budget.poll()?;
        if let Some(shard) = self.pending_shard {
            self.search.confine(shard.parts(&self.search, budget)?);
            self.pending_shard = None;
        }
        Ok(())
    }

    pub(super) fn budget(&self) -> Budget {
        self.limits.budget(self.search.statistics.nodes, self.search.statistics.solutions)
    }

    pub(super) fn next_solution(
        &mut self,
        budget: &Budget,
        listener: &mut impl Listener,
    ) -> Result<Option<Solution>, Stopped> {
        let started = Instant::now();
        let found =
            self.get_ready(budget).and_then(|()| self.search.next_solution(budget, listener));
        self.search.statistics.time += started.elapsed();
        let found = found.map_err(|reason| reason.with(()))?;
        Ok(found.then(|| Solution::read(&self.search.engine.domains, &self.model)))
    }

    fn optimize(
        &mut self,
        objective: Objective,
    ) -> Result<Option<Solution>, Stopped<Option<Solution>>> {
        let question = Question { objective: Some(objective), ..self.take_question() };
        match self.exhaust(question) {
            (best, None) => Ok(best),
            (best, Some(reason)) => Err(reason.with(best)),
        }
    }

    /// Searches the whole tree, keeping the best solution if there is an objective.
    fn exhaust(&mut self, question: Question) -> (Option<Solution>, Option<StopReason>) {
        let (started, budget) = (Instant::now(), self.begin(question));
        let ready = self.get_ready(&budget);
        let (model, search) = (&self.model, &mut self.search);
        let exact = self.limits.nodes.or(self.limits.solutions).is_some();
        let outcome = if let Err(reason) = ready {
            (None, Some(reason))
        } else if self.threads > 1 && !exact {
            parallel::exhaust(search, self.threads, &budget, model)
        } else {
            let mut best = None;
            loop {
                match search.next_solution(&budget, &mut Untraced) {
                    Ok(true) if search.bound.is_none() => {}
                    Ok(true) => best = Some(Solution::read(&search.engine.domains, model)),
                    end => break (best, end.err()),
                }
            }
        };
        search.statistics.time = started.elapsed();
        outcome
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("strategy", &self.strategy)
            .field("limits", &self.limits)
            .field("statistics", &self.search.statistics)
            .finish_non_exhaustive()
    }
}
