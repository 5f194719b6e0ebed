//! Tests a constraint against its plain definition. Every built-in is tested this way.
//!
//! ```
//! use backtrail::testing::Check;
//! use backtrail::{Strength, max};
//!
//! Check::new(
//!     |model, xs| {
//!         model.post(max(&xs[1..]).eq(xs[0]));
//!     },
//!     |values| values[1..].iter().max() == Some(&values[0]),
//! )
//! .arity(1..=4)
//! .strength(Strength::Bounds)
//! .run()?;
//! # Ok::<(), backtrail::testing::Counterexample>(())
//! ```

mod case;

use std::fmt;
use std::ops::RangeInclusive;

use crate::constraints::Strength;
use crate::model::Model;
use crate::search::Random;
use crate::variables::{Domain, Var};
use case::Case;

type Post<'a> = dyn Fn(&mut Model, &[Var]) + 'a;
type Holds<'a> = dyn Fn(&[i64]) -> bool + 'a;

/// Searches small random instances of a constraint in random orders, and checks that
///
/// - the solutions are those that brute force finds, each once, at every level of
///   [inference](crate::Inference);
/// - every node is a true fixpoint: running the constraint again removes nothing;
/// - every node has the domains that a new search gets from the same decisions, so that
///   backtracking has left no trace;
/// - every node has the [claimed strength](Self::strength).
///
/// Instances have holes, offsets, constants, repeated variables and guards. They are the same in
/// every run.
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a> {
    post: Box<Post<'a>>,
    holds: Box<Holds<'a>>,
    arity: RangeInclusive<usize>,
    values: Vec<Domain>,
    strength: Option<Strength>,
    cases: usize,
    seed: u64,
}

impl<'a> Check<'a> {
    /// `post` posts the constraint on the variables given. `holds` says whether it is true of
    /// their values.
    pub fn new(
        post: impl Fn(&mut Model, &[Var]) + 'a,
        holds: impl Fn(&[i64]) -> bool + 'a,
    ) -> Self {
        // The far values make a domain too wide for one word, and then for a bitmap.
        let values = vec![Domain::from_iter((-3..=4).chain([100, -10_000]))];
        let (post, holds) = (Box::new(post), Box::new(holds));
        Self { post, holds, arity: 0..=4, values, strength: None, cases: 300, seed: 0 }
    }

    /// How many variables the constraint is given. The default is `0..=4`. Brute force tries up to
    /// five values for each, so keep it small.
    pub fn arity(self, arity: RangeInclusive<usize>) -> Self {
        Self { arity, ..self }
    }

    /// The values that domains are drawn from: the first set for the first variable, and so on,
    /// with the last set for all further ones. The default is -3 to 4, 100 and -10,000.
    pub fn values(self, values: impl IntoIterator<Item: Into<Domain>>) -> Self {
        Self { values: values.into_iter().map(Into::into).collect(), ..self }
    }

    /// How much the constraint claims to prune. By default it claims nothing.
    pub fn strength(self, strength: Strength) -> Self {
        Self { strength: Some(strength), ..self }
    }

    /// How many instances to try. The default is 300.
    pub fn cases(self, cases: usize) -> Self {
        Self { cases, ..self }
    }

    /// Picks other instances.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs the check.
    ///
    /// # Errors
    ///
    /// The first instance on which the constraint goes wrong, or the fault in the check's settings.
    pub fn run(&self) -> Result<(), Counterexample> {
        let no_values = self.values.is_empty() || self.values.iter().any(Domain::is_empty);
        if no_values || self.arity.is_empty() || self.cases == 0 {
            return Err(Counterexample("the check has no values, arity or cases to try".into()));
        }
        let mut random = Random(self.seed);
        (0..self.cases).try_for_each(|_| {
            let case = Case::draw(self, &mut random);
            case.judge().map_err(|fault| Counterexample(format!("{fault}\n{case}")))
        })
    }
}

impl fmt::Debug for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").field("arity", &self.arity).finish_non_exhaustive()
    }
}

/// What went wrong in a [`Check`], and on which instance. Print it.
#[derive(Clone, PartialEq, Eq)]
pub struct Counterexample(String);

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Counterexample {}
