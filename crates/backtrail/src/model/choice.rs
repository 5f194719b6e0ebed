//! Variables over values of any type.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexMap;

use super::statement::Model;
use crate::expressions::Condition;
use crate::variables::{Domain, Literal, Var};

/// A variable whose values are of your own type, such as an enum or strings.
///
/// The engine sees an integer *code* for each option, which is not `option as i64`. Within a model,
/// equal values of one type have equal codes. So choices of one type can be given to any constraint
/// that only compares for equality, even if they have different options.
///
/// ```
/// use backtrail::{Model, all_different};
///
/// let mut model = Model::new();
/// let meals = model.choices(2, ["soup", "salad"]);
/// model.post(all_different(&meals));
/// model.post(meals[0].is("salad"));
/// let solution = model.solver()?.solve()?.unwrap();
/// assert_eq!(solution[&meals[1]], "soup");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Choice<T> {
    var: Var,
    /// Each option with its code, in order of code.
    options: Arc<IndexMap<T, i64>>,
}

impl Model {
    /// Adds a variable that takes one of `options`.
    pub fn choice<T>(&mut self, options: impl IntoIterator<Item = T>) -> Choice<T>
    where
        T: Clone + fmt::Debug + Eq + Hash + Send + Sync + 'static,
    {
        self.choices(1, options).remove(0)
    }

    /// Adds `count` variables that each take one of `options`.
    pub fn choices<T>(
        &mut self,
        count: usize,
        options: impl IntoIterator<Item = T>,
    ) -> Vec<Choice<T>>
    where
        T: Clone + fmt::Debug + Eq + Hash + Send + Sync + 'static,
    {
        let mut options = self.contents_mut().codes.assign(options);
        options.sort_by(|_, a, _, b| a.cmp(b));
        let options = Arc::new(options);
        let vars = self.vars(count, Domain::from_iter(options.values()));
        self.name_values(&vars, options.iter().map(|(option, code)| (code, name_of(option))));
        vars.into_iter().map(|var| Choice { var, options: Arc::clone(&options) }).collect()
    }
}

/// As `Debug` prints it, but a string without its quotes.
fn name_of(option: &impl fmt::Debug) -> String {
    let text = format!("{option:?}");
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(&text).to_owned()
}

impl<T> Choice<T> {
    /// "Both are the same option."
    pub fn eq(&self, other: impl Borrow<Self>) -> Condition {
        self.var.eq(other.borrow().var)
    }

    /// "They are different options."
    pub fn ne(&self, other: impl Borrow<Self>) -> Condition {
        self.var.ne(other.borrow().var)
    }

    /// The integer variable that holds the code of the chosen value.
    pub fn var(&self) -> Var {
        self.var
    }

    /// The option that a code stands for, such as a value given to a closure or an observer.
    pub fn option(&self, code: i64) -> Option<&T> {
        let position = self.options.binary_search_by(|_, other| other.cmp(&code)).ok()?;
        self.options.get_index(position).map(|(option, _)| option)
    }
}

impl<T: Eq + Hash> Choice<T> {
    /// The code of `option`, if it is one of this choice's, for a constraint that takes integers.
    pub fn code(&self, option: impl Borrow<T>) -> Option<i64> {
        self.options.get(option.borrow()).copied()
    }

    /// "This is `option`." False if that is not one of its options.
    pub fn is(&self, option: impl Borrow<T>) -> Literal {
        self.code(option).map_or(Literal::FALSE, |code| self.var.eq(code))
    }

    /// "This is one of `options`."
    pub fn is_in(&self, options: impl IntoIterator<Item: Borrow<T>>) -> Condition {
        let codes = options.into_iter().filter_map(|option| self.code(option));
        self.var.is_in(Domain::from_iter(codes))
    }
}

impl<T> Clone for Choice<T> {
    fn clone(&self) -> Self {
        Self { var: self.var, options: Arc::clone(&self.options) }
    }
}

impl<T> From<Choice<T>> for Var {
    fn from(choice: Choice<T>) -> Self {
        choice.var
    }
}

impl<T> From<&Choice<T>> for Var {
    fn from(choice: &Choice<T>) -> Self {
        choice.var
    }
}

impl<T: fmt::Debug> fmt::Debug for Choice<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in {:?}", self.var, self.options.keys())
    }
}
