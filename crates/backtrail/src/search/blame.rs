//! Why there is no solution, and what to drop so that there is one.

use std::collections::HashSet;
use std::fmt;

use super::limits::{Budget, Stopped};
use super::plan::Question;
use super::solver::Solver;
use crate::model::ConstraintId;
use crate::variables::Literal;

/// What may be blamed for there being no solution. Everything else is taken as right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suspects {
    /// The [assumptions](Solver::assuming), such as a puzzle's clues.
    Assumptions,
    /// The constraints that were [named](crate::Posted::named). A named group counts as one.
    NamedConstraints,
    /// Both.
    All,
}

/// Something that is blamed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Culprit {
    /// An assumption.
    Assumption(Literal),
    /// A named constraint or group.
    #[non_exhaustive]
    Constraint {
        /// Which one.
        id: ConstraintId,
        /// Its name.
        name: String,
    },
}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Assumption(literal) => write!(f, "{literal:?}"),
            Self::Constraint { name, .. } => f.write_str(name),
        }
    }
}

#[expect(clippy::missing_errors_doc, reason = "the one error is stated on the type")]
impl Solver {
    /// Suspects that cannot all hold, although any fewer of them can. `None` if there is a
    /// solution; empty if there is none even without any suspect.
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
    ) -> Result<Option<Vec<Culprit>>, Stopped> {
        let mut inquiry = Inquiry::open(self, suspects);
        if inquiry.solvable_without(&[])? {
            return Ok(None);
        }
        let all = inquiry.suspects.clone();
        shrink(all.clone(), |kept| {
            let kept: HashSet<_> = kept.iter().collect();
            let dropped: Vec<_> =
                all.iter().filter(|suspect| !kept.contains(suspect)).cloned().collect();
            Ok(!inquiry.solvable_without(&dropped)?)
        })
        .map(Some)
    }

    /// Sets of suspects whose removal gives a solution: every single suspect that is enough alone,
    /// or if there is none, one set from which none can be spared.
    ///
    /// If there is a solution already, the one repair is empty. If no removal helps, there is none.
    ///
    /// ```
    /// use backtrail::{Culprit, Model, Suspects, all_different};
    ///
    /// let mut model = Model::new();
    /// let xs = model.vars(3, 1..=3);
    /// model.post(all_different(&xs));
    /// let clues = [xs[0].eq(1), xs[1].eq(2), xs[2].eq(2)];
    /// let repairs = model.solver()?.assuming(clues).repairs(Suspects::Assumptions)?;
    /// assert_eq!(repairs, [[Culprit::Assumption(clues[1])], [Culprit::Assumption(clues[2])]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repairs(&mut self, suspects: Suspects) -> Result<Vec<Vec<Culprit>>, Stopped> {
        let mut inquiry = Inquiry::open(self, suspects);
        let (all, mut repairs) = (inquiry.suspects.clone(), Vec::new());
        if inquiry.solvable_without(&[])? {
            return Ok(vec![Vec::new()]);
        }
        for single in all.chunks(1) {
            if inquiry.solvable_without(single)? {
                repairs.push(single.to_vec());
            }
        }
        if repairs.is_empty() && inquiry.solvable_without(&all)? {
            repairs.push(shrink(all, |dropped| inquiry.solvable_without(dropped))?);
        }
        Ok(repairs)
    }
}

/// A minimal subset that `suffices`, given that `set` does and that a superset of one that does,
/// does too. Large pieces are tried first, so a small subset of a large set takes few tests.
fn shrink(
    mut set: Vec<Culprit>,
    mut suffices: impl FnMut(&[Culprit]) -> Result<bool, Stopped>,
) -> Result<Vec<Culprit>, Stopped> {
    let mut piece = set.len();
    while piece > 0 {
        let mut start = 0;
        while start < set.len() {
            let rest = [&set[..start], &set[set.len().min(start + piece)..]].concat();
            if suffices(&rest)? { set = rest } else { start += piece }
        }
        piece /= 2;
    }
    Ok(set)
}

/// Searches under one budget, each with some suspects left out.
struct Inquiry<'a> {
    solver: &'a mut Solver,
    budget: Budget,
    assumptions: Vec<Literal>,
    suspects: Vec<Culprit>,
}

impl<'a> Inquiry<'a> {
    fn open(solver: &'a mut Solver, kinds: Suspects) -> Self {
        let assumptions = solver.take_question().assumptions;
        let budget = solver.begin(Question::default()).for_any_number_of_solutions();
        let mut suspects = indexmap::IndexSet::new();
        if kinds != Suspects::Assumptions {
            let named = solver.model.named_constraints();
            suspects.extend(named.map(|(id, name)| Culprit::Constraint { id, name: name.into() }));
        }
        if kinds != Suspects::NamedConstraints {
            suspects.extend(assumptions.iter().copied().map(Culprit::Assumption));
        }
        Self { solver, budget, assumptions, suspects: suspects.into_iter().collect() }
    }

    fn solvable_without(&mut self, dropped: &[Culprit]) -> Result<bool, Stopped> {
        let (mut literals, mut constraints) = (HashSet::new(), HashSet::new());
        for culprit in dropped {
            match culprit {
                Culprit::Assumption(literal) => literals.insert(*literal),
                Culprit::Constraint { id, .. } => constraints.insert(*id),
            };
        }
        let kept = self.assumptions.iter().filter(|literal| !literals.contains(literal));
        let (solver, kept) = (&mut *self.solver, kept.copied().collect());
        if constraints.is_empty() {
            return Ok(solver.probe(kept, &self.budget)?.is_some());
        }
        // Compiling anew keeps the fast forms, which guards would not.
        let search = solver.recompile(|id| !constraints.contains(&id));
        let whole = std::mem::replace(&mut solver.search, search);
        let found = solver.probe(kept, &self.budget);
        solver.search.statistics = std::mem::replace(&mut solver.search, whole).statistics;
        Ok(found?.is_some())
    }
}
