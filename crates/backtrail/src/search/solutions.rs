//! Solutions, one at a time.

use std::fmt;

use super::limits::{Budget, Stopped};
use super::observer::{Event, Listener, Reporter};
use super::plan::{Objective, Question};
use super::solution::Solution;
use super::solver::Solver;
use super::statistics::Statistics;
use crate::propagation::Untraced;
use crate::store::Domains;
use crate::variables::Var;

#[derive(Debug)]
enum Progress {
    /// The search starts at the first call of `next`, so that the question can still change.
    Unstarted(Question),
    Running(Budget),
    Stopped,
}

impl Progress {
    fn next(
        &mut self,
        solver: &mut Solver,
        listener: &mut impl Listener,
    ) -> Option<Result<Solution, Stopped>> {
        if let Self::Unstarted(question) = self {
            *self = Self::Running(solver.begin(std::mem::take(question)));
        }
        let Self::Running(budget) = self else { return None };
        let found = solver.next_solution(budget, listener).transpose()?;
        if found.is_err() {
            *self = Self::Stopped;
        }
        Some(found)
    }
}

/// A lazy iterator of solutions, from [`Solver::solutions`]. Its memory does not grow with the
/// number that it has given.
///
/// If a limit ends the search, the last item is an `Err`. Without one, every solution was given.
/// So count with [`Solver::count`]: [`Iterator::count`] would count that `Err` too.
#[must_use = "nothing is searched until this is iterated"]
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    progress: Progress,
    reporter: Option<Reporter<'a>>,
}

impl Solver {
    /// Searches for solutions as they are asked for, on this thread.
    pub fn solutions(&mut self) -> Solutions<'_> {
        let progress = Progress::Unstarted(self.take_question());
        Solutions { solver: self, progress, reporter: None }
    }
}

impl<'a> Solutions<'a> {
    /// Gives only solutions with a lower `objective` than the one before. If the iterator ends
    /// without an `Err`, the last one is proved optimal.
    ///
    /// ```
    /// use backtrail::{Model, ValueOrder, in_order};
    ///
    /// let mut model = Model::new();
    /// let x = model.var(1..=3);
    /// let mut solver = model.solver()?.branch(in_order([x]).value_order(ValueOrder::Highest));
    /// let found: Vec<_> = solver.solutions().minimizing(x).collect::<Result<_, _>>()?;
    /// assert!(found.iter().map(|solution| solution[x]).eq([3, 2, 1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the iteration has begun, or if `objective` belongs to another model.
    pub fn minimizing(self, objective: impl Into<Var>) -> Self {
        self.improving(Objective { var: objective.into(), maximize: false })
    }

    /// As [`minimizing`](Self::minimizing), for a higher `objective`.
    pub fn maximizing(self, objective: impl Into<Var>) -> Self {
        self.improving(Objective { var: objective.into(), maximize: true })
    }

    fn improving(mut self, objective: Objective) -> Self {
        let Progress::Unstarted(question) = &mut self.progress else {
            panic!("an objective must be set before the first solution is asked for");
        };
        question.objective = Some(objective);
        self
    }

    /// Tells `observer` every [`Event`] from here on, with the domains at that moment. Observing
    /// does not change the search, and a search without an observer pays nothing for the feature.
    /// A second observer replaces the first.
    ///
    /// ```
    /// use backtrail::{Cause, Event, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=3), model.var(1..=3));
    /// model.post(x.lt(y)).named("x first");
    ///
    /// let mut log = Vec::new();
    /// let observer = |event: Event<'_>, _: &_| {
    ///     if let Event::Pruned { var, values, cause: Cause::Constraint { name, .. }, .. } = event {
    ///         log.push(format!("{var:?} loses {values:?}: {name}"));
    ///     }
    /// };
    /// model.solver()?.solutions().observe(observer).next();
    /// assert_eq!(log, ["x0 loses 3..=3: x first", "x1 loses 1..=1: x first"]);
    /// # Ok::<(), backtrail::ModelError>(())
    /// ```
    pub fn observe(self, observer: impl FnMut(Event<'_>, &Domains) + 'a) -> Self {
        let Solver { model, search, .. } = &self.solver;
        Self { reporter: Some(Reporter::new(Box::new(observer), model, &search.engine)), ..self }
    }

    /// After an `Err`, grants the limits anew, so that the search goes on where it stopped.
    pub fn resume(&mut self) {
        if matches!(self.progress, Progress::Stopped) {
            self.progress = Progress::Running(self.solver.budget());
        }
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        match self.progress {
            Progress::Unstarted(_) => Statistics::default(),
            _ => self.solver.statistics(),
        }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.reporter {
            Some(reporter) => self.progress.next(self.solver, reporter),
            None => self.progress.next(self.solver, &mut Untraced),
        }
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("progress", &self.progress).finish_non_exhaustive()
    }
}

/// As [`Solutions`], but it owns its solver, so that a function can return it.
#[derive(Debug)]
#[must_use = "nothing is searched until this is iterated"]
pub struct IntoSolutions {
    solver: Solver,
    progress: Progress,
}

impl IntoIterator for Solver {
    type Item = Result<Solution, Stopped>;
    type IntoIter = IntoSolutions;

    fn into_iter(mut self) -> IntoSolutions {
        IntoSolutions { progress: Progress::Unstarted(self.take_question()), solver: self }
    }
}

impl Iterator for IntoSolutions {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.progress.next(&mut self.solver, &mut Untraced)
    }
}
