//! No two variables have the same value.
//!
//! Strength: the value of a fixed variable is removed from the others. Cost: for up to 64 narrow
//! variables, merged into masks; otherwise a pass over the unfixed variables for each one fixed.

use super::constraint::Constraint;
use crate::propagation::{Context, Priority, Propagator, Setup, Wake};
use crate::store::{Conflict, Slot};
use crate::variables::{Var, collect_vars};

/// The most variables that are split into pairs.
const MAX_PAIRWISE: usize = 64;

/// The constraint that [`all_different`] makes.
#[derive(Clone, Debug)]
#[must_use = "a constraint has no effect until it is posted"]
pub struct AllDifferent {
    vars: Vec<Var>,
}

/// No two of `vars` have the same value.
///
/// ```
/// use backtrail::{Model, all_different};
///
/// let mut model = Model::new();
/// let places = model.vars(3, 1..=3);
/// model.post(all_different(&places));
/// assert_eq!(model.solver()?.count()?, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn all_different(vars: impl IntoIterator<Item: Into<Var>>) -> AllDifferent {
    AllDifferent { vars: collect_vars(vars) }
}

impl From<AllDifferent> for Constraint {
    fn from(constraint: AllDifferent) -> Self {
        Self::new("all_different", constraint.vars, |vars, builder| {
            if vars.len() > MAX_PAIRWISE || !builder.fits_masks(vars) {
                return builder.propagator(Values { vars: vars.to_vec(), open: Slot::default() });
            }
            for (position, &x) in vars.iter().enumerate() {
                vars[..position].iter().for_each(|&y| builder.differ(y, x));
            }
            Ok(())
        })
    }
}

#[derive(Clone)]
struct Values {
    /// Those whose value has been removed from the others come last.
    vars: Vec<Var>,
    open: Slot,
}

impl Propagator for Values {
    fn setup(&mut self, cx: &mut Setup<'_>) {
        cx.watch(&self.vars, Wake::Fixed);
        cx.priority(Priority::First);
        self.open = cx.slot(self.vars.len() as i64);
    }

    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        let mut open = cx.get(self.open) as usize;
        for position in (0..open).rev() {
            if let Some(value) = cx.value(self.vars[position]) {
                open -= 1;
                self.vars.swap(position, open);
                self.vars[..open].iter().try_for_each(|&other| cx.remove(other, value))?;
            }
        }
        cx.set(self.open, open as i64);
        Ok(())
    }
}
