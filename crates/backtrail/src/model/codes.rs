//! The integers that stand for values of other types.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

/// For each type, the values seen so far, each at its code.
#[derive(Clone, Debug, Default)]
pub(crate) struct Codes(Arc<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl Codes {
    /// Pairs each option with its code, which is new if the option is.
    pub(super) fn assign<T>(&mut self, options: impl IntoIterator<Item = T>) -> IndexMap<T, i64>
    where
        T: Clone + Eq + Hash + Send + Sync + 'static,
    {
        let by_type = Arc::make_mut(&mut self.0);
        let seen = by_type.remove(&TypeId::of::<T>()).and_then(|seen| seen.downcast().ok());
        let mut seen: Arc<IndexSet<T>> = seen.unwrap_or_default();
        let mut code = |option: T| Arc::make_mut(&mut seen).insert_full(option).0 as i64;
        let coded = options.into_iter().map(|option| (option.clone(), code(option))).collect();
        by_type.insert(TypeId::of::<T>(), seen);
        coded
    }

    pub fn value<T: 'static>(&self, code: i64) -> Option<&T> {
        let seen: &IndexSet<T> = self.0.get(&TypeId::of::<T>())?.downcast_ref()?;
        seen.get_index(code as usize)
    }
}
