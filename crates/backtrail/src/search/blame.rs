//! Why there is no solution, and what to drop so that there is one.

use std::collections::HashSet;
use std::fmt;

use super::limits::{Budget, Stopped};
use super::plan::Question;
use super::solver::Solver;
use crate::model::ConstraintId;
use crate::variables::Literal;

/// What may be blamed for there being no solution. Everything else is taken as right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Suspects {
    /// The [assumptions](Solver::assuming), such as a puzzle's clues.
    Assumptions,
    /// The constraints that were [named](crate::Posted::named). A named group counts as one.
    NamedConstraints,
    /// Both.
    All,
}

/// An assumption or a named constraint that is blamed. It prints as the constraint's name, or as
/// the model [describes](crate::Model::describe) the assumption.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Culprit {
    suspect: Suspect,
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Suspect {
    Assumption(Literal),
    Constraint(ConstraintId),
}

impl Culprit {
    /// The literal, if this is an assumption.
    pub fn assumption(&self) -> Option<Literal> {
        if let Suspect::Assumption(literal) = self.suspect { Some(literal) } else { None }
    }

    /// The identity that posting gave it, if this is a constraint or a group.
    pub fn constraint(&self) -> Option<ConstraintId> {
        if let Suspect::Constraint(id) = self.suspect { Some(id) } else { None }
    }
}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

#[expect(clippy::missing_errors_doc, reason = "the one error is stated on the type")]
impl Solver {
    /// Suspects that cannot all hold, although any fewer of them can. `None` if there is a
    /// solution; empty if there is none even without any suspect. If stopped, the error holds
    /// suspects that are proved to conflict, if there are any yet, but fewer may do.
    ///
    /// ```
    /// use backtrail::{Model, Suspects};
    ///
    /// let mut model = Model::new();
    /// let (lunch, nap) = (model.var(11..=15), model.var(11..=15));
    /// model.post(lunch.ge(13)).named("a late lunch");
    /// model.post(lunch.ne(15)).named("not too late");
    /// model.post(lunch.lt(nap)).named("eat first");
    /// model.post(nap.le(13)).named("an early nap");
    /// let conflict = model.solver()?.minimal_conflict(Suspects::NamedConstraints)?.unwrap();
    /// let names: Vec<String> = conflict.iter().map(ToString::to_string).collect();
    /// assert_eq!(names, ["a late lunch", "eat first", "an early nap"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimal_conflict(
        &mut self,
        suspects: Suspects,
    ) -> Result<Option<Vec<Culprit>>, Stopped<Option<Vec<Culprit>>>> {
        let mut inquiry = Inquiry::open(self, suspects);
        if inquiry.solvable_without(&[]).map_err(|stopped| stopped.with(None))? {
            return Ok(None);
        }
        let (all, mut conflict) = (inquiry.suspects.clone(), inquiry.suspects.clone());
        let outcome = shrink(&mut conflict, |kept| {
            let kept: HashSet<_> = kept.iter().collect();
            let dropped: Vec<_> =
                all.iter().filter(|suspect| !kept.contains(suspect)).copied().collect();
            Ok(!inquiry.solvable_without(&dropped)?)
        });
        answer(outcome, Some(inquiry.culprits(&conflict)))
    }

    /// Sets of suspects whose removal gives a solution: every single suspect that is enough alone,
    /// or if there is none, one set from which none can be spared.
    ///
    /// If there is a solution already, the one repair is empty. If no removal helps, there is none.
    /// If stopped, the error holds the sets found by then, and the last may have some to spare.
    ///
    /// ```
    /// use backtrail::{Model, Suspects, all_different};
    ///
    /// let mut model = Model::new();
    /// let xs = model.vars(3, 1..=3);
    /// model.post(all_different(&xs));
    /// let clues = [xs[0].eq(1), xs[1].eq(2), xs[2].eq(2)];
    /// let repairs = model.solver()?.assuming(clues).repairs(Suspects::Assumptions)?;
    /// let singles: Vec<_> = repairs.iter().map(|repair| repair[0].assumption()).collect();
    /// assert_eq!(singles, [Some(clues[1]), Some(clues[2])]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repairs(
        &mut self,
        suspects: Suspects,
    ) -> Result<Vec<Vec<Culprit>>, Stopped<Vec<Vec<Culprit>>>> {
        let (mut inquiry, mut repairs) = (Inquiry::open(self, suspects), Vec::new());
        let outcome = inquiry.find_repairs(&mut repairs);
        answer(outcome, repairs.iter().map(|repair| inquiry.culprits(repair)).collect())
    }
}

fn answer<T>(outcome: Result<(), Stopped>, found: T) -> Result<T, Stopped<T>> {
    match outcome {
        Ok(()) => Ok(found),
        Err(stopped) => Err(stopped.with(found)),
    }
}

/// Leaves a minimal subset that `suffices`, given that `set` does and that a superset of one that
/// does, does too. Large pieces are tried first, so a small subset of a large set takes few tests.
fn shrink(
    set: &mut Vec<Suspect>,
    mut suffices: impl FnMut(&[Suspect]) -> Result<bool, Stopped>,
) -> Result<(), Stopped> {
    let mut piece = set.len();
    while piece > 0 {
        let mut start = 0;
        while start < set.len() {
            let rest = [&set[..start], &set[set.len().min(start + piece)..]].concat();
            if suffices(&rest)? { *set = rest } else { start += piece }
        }
        piece /= 2;
    }
    Ok(())
}

/// Searches under one budget, each with some suspects left out.
struct Inquiry<'a> {
    solver: &'a mut Solver,
    budget: Budget,
    assumptions: Vec<Literal>,
    suspects: Vec<Suspect>,
}

impl<'a> Inquiry<'a> {
    fn open(solver: &'a mut Solver, kinds: Suspects) -> Self {
        let assumptions = solver.take_question().assumptions;
        let budget = solver.begin(Question::default()).for_any_number_of_solutions();
        let mut suspects = indexmap::IndexSet::new();
        if kinds != Suspects::Assumptions {
            suspects.extend(solver.model.named_constraints().map(Suspect::Constraint));
        }
        if kinds != Suspects::NamedConstraints {
            suspects.extend(assumptions.iter().copied().map(Suspect::Assumption));
        }
        Self { solver, budget, assumptions, suspects: suspects.into_iter().collect() }
    }

    fn find_repairs(&mut self, repairs: &mut Vec<Vec<Suspect>>) -> Result<(), Stopped> {
        let mut all = self.suspects.clone();
        if self.solvable_without(&[])? {
            repairs.push(Vec::new());
            return Ok(());
        }
        for single in all.chunks(1) {
            if self.solvable_without(single)? {
                repairs.push(single.to_vec());
            }
        }
        if !repairs.is_empty() || !self.solvable_without(&all)? {
            return Ok(());
        }
        let outcome = shrink(&mut all, |dropped| self.solvable_without(dropped));
        repairs.push(all);
        outcome
    }

    fn culprits(&self, suspects: &[Suspect]) -> Vec<Culprit> {
        let model = &self.solver.model;
        let name = |suspect| match suspect {
            Suspect::Assumption(literal) => model.describe(literal),
            Suspect::Constraint(id) => model.identity(id).1.to_owned(),
        };
        suspects.iter().map(|&suspect| Culprit { suspect, name: name(suspect) }).collect()
    }

    fn solvable_without(&mut self, dropped: &[Suspect]) -> Result<bool, Stopped> {
        let dropped: HashSet<_> = dropped.iter().copied().collect();
        let is_kept = |literal: &&Literal| !dropped.contains(&Suspect::Assumption(**literal));
        let kept = self.assumptions.iter().filter(is_kept);
        let (solver, kept) = (&mut *self.solver, kept.copied().collect());
        if dropped.iter().all(|suspect| matches!(suspect, Suspect::Assumption(_))) {
            return Ok(solver.probe(kept, &self.budget)?.is_some());
        }
        // Compiling anew keeps the fast forms, which guards would not.
        let search = solver.recompile(|id| !dropped.contains(&Suspect::Constraint(id)));
        let whole = std::mem::replace(&mut solver.search, search);
        let found = solver.probe(kept, &self.budget);
        solver.search.statistics = std::mem::replace(&mut solver.search, whole).statistics;
        Ok(found?.is_some())
    }
}
