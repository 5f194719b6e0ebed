//! What one search is for, and the stages that take it to a value for every variable.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::branch::{Branch, Rule, ValueOrder, VarOrder, branch_by};
use super::restarts::Restarts;
use crate::model::Model;
use crate::propagation::Inference;
use crate::variables::{Literal, Relation, Var, VarId};

/// The default stage compares only this many open variables, so that a node of a huge model does
/// not cost a pass over all of it.
const DEFAULT_LOOKAHEAD: usize = 128;

const AUTOMATIC_RESTARTS: Restarts = Restarts::Geometric(100, 1.5);

/// How the user asked to search.
#[derive(Clone, Debug, Default)]
pub(super) struct Strategy {
    pub branches: Vec<Branch>,
    pub restarts: Option<Restarts>,
    pub inference: Inference,
}

impl Strategy {
    fn is_automatic(&self) -> bool {
        self.branches.is_empty() && self.inference == Inference::Full
    }

    /// For the variables that no stage fixes.
    fn last_order(&self) -> VarOrder {
        if self.is_automatic() { VarOrder::DomWdeg } else { VarOrder::FewestValues }
    }

    pub fn uses(&self, order: VarOrder) -> bool {
        let has_order =
            |branch: &Branch| matches!(branch.rule, Rule::Order(own, _) if own == order);
        order == self.last_order() || self.branches.iter().any(has_order)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Objective {
    pub var: Var,
    pub maximize: bool,
}

impl Objective {
    /// "Better than `value`", which is a value of the base variable.
    pub fn beats(self, value: i64) -> Literal {
        if self.maximize {
            Literal::on(self.var.id, Relation::AtLeast, value + 1)
        } else {
            Literal::on(self.var.id, Relation::AtMost, value - 1)
        }
    }
}

/// What is asked for this once.
#[derive(Clone, Debug, Default)]
pub(super) struct Question {
    pub assumptions: Vec<Literal>,
    /// Solutions are told apart by these alone.
    pub over: Option<Vec<Var>>,
    pub objective: Option<Objective>,
}

#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub branch: Branch,
    pub lookahead: usize,
    /// Whether a closure is held to the variables that tell solutions apart.
    pub distinguishing_only: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub assumptions: Vec<Literal>,
    pub objective: Option<Objective>,
    pub restarts: Restarts,
    pub stages: Vec<Stage>,
    /// The variables that do not tell solutions apart. They are decided last, and one way to
    /// complete them is enough.
    hidden: FixedBitSet,
}

impl Plan {
    pub fn new(model: &Model, strategy: &Strategy, question: Question) -> Self {
        let Question { assumptions, over, objective } = question;
        let mut hidden = FixedBitSet::new();
        if objective.is_none() {
            hidden.extend(model.helpers().iter().map(|&id| id as usize));
            if let Some(over) = over {
                hidden.extend(model.variables().map(|var| var.id as usize));
                hidden.grow(1); // Constants have the id 0, even in a model with no variables.
                over.iter().for_each(|var| hidden.remove(var.id as usize));
            }
        }
        let automatic = strategy.is_automatic().then_some(AUTOMATIC_RESTARTS);
        let restarts = strategy.restarts.or(automatic).unwrap_or(Restarts::Never);
        let mut plan = Self { assumptions, objective, restarts, stages: Vec::new(), hidden };
        if !plan.hidden.is_clear() {
            plan.add_stages(model, strategy, true);
        }
        plan.add_stages(model, strategy, false);
        for stage in &mut plan.stages {
            stage.branch.value_by_value |= strategy.inference != Inference::Full;
        }
        plan
    }

    fn add_stages(&mut self, model: &Model, strategy: &Strategy, distinguishing_only: bool) {
        let objective = self.objective.map(|objective| objective.var.id);
        let rest =
            model.variables().map(|var| if Some(var.id) == objective { Var::ZERO } else { var });
        let rest = branch_by(strategy.last_order(), rest);
        let best_first = self.objective.map(|Objective { var, maximize }| {
            let values = if maximize { ValueOrder::Highest } else { ValueOrder::Lowest };
            branch_by(VarOrder::InOrder, [var]).value_order(values)
        });
        let given = strategy.branches.iter().map(|branch| (branch.clone(), usize::MAX));
        let defaults = [rest].into_iter().chain(best_first).map(|b| (b, DEFAULT_LOOKAHEAD));
        for (mut branch, lookahead) in given.chain(defaults) {
            if let (Rule::Order(_, vars), true) = (&mut branch.rule, distinguishing_only) {
                *vars = vars.iter().copied().filter(|var| !self.hides(var.id)).collect::<Arc<_>>();
            }
            self.stages.push(Stage { branch, lookahead, distinguishing_only });
        }
    }

    #[inline]
    pub fn hides(&self, var: VarId) -> bool {
        self.hidden.contains(var as usize)
    }
}
