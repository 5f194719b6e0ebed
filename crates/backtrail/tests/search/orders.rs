use backtrail::{
    Branch, Domains, Event, Model, ValueOrder, Var, VarOrder, branch_by, branch_with, in_order,
};

use crate::queens;

#[test]
fn value_orders() {
    let mut model = Model::new();
    let x = model.var([-4, 0, 1, 2, 3, 10]);
    let order = |branch: Branch| -> Vec<i64> {
        model.solver().unwrap().branch(branch).into_iter().map(|s| s.unwrap()[x]).collect()
    };
    for (values, expected) in [
        (ValueOrder::Lowest, [-4, 0, 1, 2, 3, 10]),
        (ValueOrder::LowerHalf, [-4, 0, 1, 2, 3, 10]),
        (ValueOrder::Highest, [10, 3, 2, 1, 0, -4]),
        (ValueOrder::UpperHalf, [10, 3, 2, 1, 0, -4]),
        (ValueOrder::MiddleOut, [3, 2, 1, 0, -4, 10]),
        (ValueOrder::Median, [1, 2, 0, 3, -4, 10]),
    ] {
        assert_eq!(order(in_order([x]).value_order(values)), expected);
        assert_eq!(order(in_order([x]).value_order(values).value_by_value()), expected);
    }
}

#[test]
fn variable_orders() {
    let mut model = Model::new();
    let domains: [&[i64]; 6] =
        [&[1, 2, 3], &[4, 5], &[1, 2, 3, 4, 5], &[-9, -8, 0], &[0, 7, 20], &[11, 12]];
    let vars: Vec<Var> = domains.map(|values| model.var(values)).into();
    for (a, b) in [(0, 5), (0, 2), (0, 3)] {
        model.post(vars[a].ne(vars[b] + 100));
    }
    for (order, first) in [
        (VarOrder::InOrder, 0),
        (VarOrder::FewestValues, 1),
        (VarOrder::MostValues, 2),
        (VarOrder::LowestMin, 3),
        (VarOrder::HighestMax, 4),
        (VarOrder::MaxRegret, 4),
        (VarOrder::MostConstraints, 0),
        (VarOrder::FewestValuesThenMostConstraints, 5),
        (VarOrder::DomWdeg, 0),
    ] {
        let mut decided = Vec::new();
        let observer = |event: Event<'_>, _: &Domains| {
            if let Event::Decision { literal, .. } = event {
                decided.push(literal.var());
            }
        };
        model
            .solver()
            .unwrap()
            .branch(branch_by(order, &vars))
            .solutions()
            .observe(observer)
            .next();
        assert_eq!(decided[0], vars[first], "{order:?}");
    }
}

#[test]
fn a_closure_that_decides_nothing_new_hands_over() {
    let (model, queens) = queens(6);
    let stubborn = branch_with(move |_| Some(queens[0].le(2)));
    assert_eq!(model.solver().unwrap().branch(stubborn).count(), Ok(4));
}

/// SplitMix64 from seed 0 starts 0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f.
#[test]
fn random_values_follow_the_published_generator() {
    let mut model = Model::new();
    let bytes = model.vars(3, 0..256);
    let mut solver =
        model.solver().unwrap().branch(in_order(&bytes).value_order(ValueOrder::Random));
    assert_eq!(solver.solve().unwrap().unwrap().values(&bytes), [0xe2, 0x6e, 0x06]);
    assert_ne!(solver.seed(1).solve().unwrap().unwrap().values(&bytes), [0xe2, 0x6e, 0x06]);
}

#[test]
fn the_default_search_turns_to_where_the_conflicts_are() {
    let mut model = Model::new();
    let innocent = model.bools(300);
    model.post(backtrail::any_of(&innocent));
    let pigeons = model.vars(7, 0..6);
    model.post(backtrail::all_different(&pigeons));
    let mut solver = model.solver().unwrap().node_limit(100_000);
    assert_eq!(solver.count(), Ok(0));
    assert!(solver.statistics().restarts > 0);
    assert!(solver.branch(backtrail::first_fail(model.variables())).count().is_err());
}
