//! Any propagator, made to hold only if a literal does.

use super::context::Context;
use super::propagator::{Propagator, Setup, Wake};
use crate::store::Conflict;
use crate::variables::Literal;

#[derive(Clone)]
pub(super) struct Guarded<P> {
    pub guard: Literal,
    pub inner: P,
}

impl<P: Propagator> Propagator for Guarded<P> {
    fn setup(&mut self, cx: &mut Setup<'_>) {
        self.inner.setup(cx);
        cx.watch([self.guard.var()], Wake::Domain);
    }

    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        match cx.truth(self.guard) {
            Some(true) => return self.inner.propagate(cx),
            Some(false) => cx.retire(),
            None => {
                // Try the constraint out, and take the result back: only a failure matters.
                let mark = cx.domains.mark();
                let trial = cx.enforce(self.guard).and_then(|()| self.inner.propagate(cx));
                cx.domains.undo(mark);
                cx.retired = trial.is_err();
                if trial.is_err() {
                    cx.enforce(!self.guard)?;
                }
            }
        }
        Ok(())
    }
}
