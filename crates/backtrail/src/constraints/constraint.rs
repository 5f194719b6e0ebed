//! What every constraint becomes when it is posted.

use std::fmt;
use std::sync::Arc;

use crate::propagation::{Builder, Malformed, Propagator};
use crate::variables::Var;

type Lowering = dyn Fn(&[Var], &mut Builder) -> Result<(), Malformed> + Send + Sync;

/// Something that a [`Model`](crate::Model) can be required to satisfy.
///
/// Conditions, literals, the global constraints and [`Propagator`]s all convert into one. It has
/// no effect until it is [posted](crate::Model::post).
#[derive(Clone)]
#[must_use = "a constraint has no effect until it is posted"]
pub struct Constraint {
    /// The name that it has in errors and events, unless it is given one.
    pub(crate) kind: &'static str,
    scope: Box<[Var]>,
    lowering: Arc<Lowering>,
}

impl Constraint {
    /// `lowering` is handed the variables of `scope`, in order, once they have been checked.
    pub(crate) fn new(
        kind: &'static str,
        scope: impl IntoIterator<Item: Into<Var>>,
        lowering: impl Fn(&[Var], &mut Builder) -> Result<(), Malformed> + Send + Sync + 'static,
    ) -> Self {
        let scope = scope.into_iter().map(Into::into).collect();
        Self { kind, scope, lowering: Arc::new(lowering) }
    }

    /// Turns the constraint into the forms that the engine runs.
    pub(crate) fn lower(&self, builder: &mut Builder) -> Result<(), Malformed> {
        self.scope.iter().try_for_each(|&var| builder.admit(var))?;
        (self.lowering)(&self.scope, builder)
    }
}

#[diagnostic::do_not_recommend]
impl<P: Propagator> From<P> for Constraint {
    fn from(propagator: P) -> Self {
        let path = std::any::type_name::<P>().split('<').next().unwrap_or_default();
        let kind = path.rsplit("::").next().unwrap_or(path);
        Self::new(kind, [0; 0], move |_, builder| builder.propagator(propagator.clone()))
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:?}", self.kind, self.scope)
    }
}
