//! Small inputs of the kinds on which solvers are known to go wrong.

use std::ops::RangeInclusive;
use std::time::Duration;

use backtrail::*;

use crate::{count, queens};

fn solutions<const N: usize, C: Into<Constraint>>(
    values: RangeInclusive<i64>,
    constraint: impl FnOnce([Var; N]) -> C,
) -> u64 {
    let mut model = Model::new();
    let vars = [(); N].map(|()| model.var(values.clone()));
    model.post(constraint(vars));
    count(&model)
}

#[test]
fn nothing_overflows() {
    assert_eq!(solutions(1..=10, |[x, y]| (214_748_365 * x - y).ge(2_147_483_650_i64)), 0);
    assert_eq!(solutions(1..=10, |[x, y]| (-300_000_000 * x + y).le(-2_100_000_000)), 30);

    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.var(i32::MIN..=i32::MAX));
    model.post(all_of([(x * y).eq(z), x.eq(12).into(), z.eq(144).into()]));
    assert_eq!(model.solver().unwrap().possible_values([y]), Ok(vec![Domain::from([12])]));
}

#[test]
fn division() {
    assert_eq!(solutions(-2..=2, |[x, y, z]| (x / y).eq(z)), 20);
    assert_eq!(solutions(-3..=3, |[x, y]| (x % 3).eq(y)), 7);
}

#[test]
fn repeated_variables() {
    assert_eq!(solutions(-5..=5, |[a, b]| (a % b).eq(b)), 0);
    assert_eq!(solutions(0..=2, |[x, y]| all_different([x, y, x])), 0);
}

#[test]
fn sums_with_zero_coefficients_and_negative_values() {
    let weighted =
        |vars: [Var; 3]| sum(vars.iter().zip([1, 0, -1]).map(|(var, weight)| var * weight));
    assert_eq!(solutions(0..=1, |vars| weighted(vars).le(0)), 6);
    assert_eq!(solutions(-1..=1, |[a, b]| (a + b).eq(0)), 3);
}

#[test]
fn connectives() {
    assert_eq!(solutions(1..=3, |[x, y]| x.eq(1).or(y.eq(1))), 5);
    assert_eq!(solutions(1..=3, |[x]| !x.eq(1)), 2);
}

#[test]
fn empty_scopes() {
    const NONE: [Var; 0] = [];
    for holds in [all_different(NONE).into(), increasing(NONE), inverse(NONE, NONE), circuit(NONE)]
    {
        assert_eq!(solutions(0..=0, |[]| holds), 1);
    }
    assert_eq!(solutions(0..=3, |[x, y]| element(NONE, x).eq(y)), 0);
    assert_eq!(solutions(0..=3, |[x]| member(x, NONE)), 0);
}

#[test]
fn connected_shadings_are_counted_once() {
    for (size, expected) in [(3, 218), (4, 11_506)] {
        let mut model = Model::new();
        let grid = Grid::from_fn(size, size, |_, _| model.bool());
        model.post(connected(&grid, grid.edges()));
        model.post(any_of(&grid));
        assert_eq!(count(&model), expected);
    }
}

#[test]
fn a_full_triangle_and_the_empty_choice_are_connected() {
    for chosen in [true, false] {
        assert_eq!(
            solutions(0..=0, |[]| connected(
                [backtrail::Literal::constant(chosen); 3],
                [(0, 1), (1, 2), (2, 0)]
            )),
            1
        );
    }
}

#[test]
fn a_limit_is_heeded_inside_propagation() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.var(-1_000_000_000..=1_000_000_000));
    model.post(x.lt(y));
    model.post(y.lt(x));
    let outcome = model.solver().unwrap().time_limit(Duration::from_millis(250)).solve();
    assert!(matches!(outcome, Ok(None) | Err(Stopped { reason: StopReason::TimeLimit, .. })));
}

#[test]
fn a_stopped_count_is_not_a_number() {
    let outcome = queens(16).0.solver().unwrap().time_limit(Duration::from_millis(200)).count();
    assert_eq!(outcome.unwrap_err().reason, StopReason::TimeLimit);
}

#[test]
fn a_million_levels_need_no_stack() {
    let mut model = Model::new();
    model.bools(1_000_000);
    let mut solver = model.solver().unwrap();
    assert!(solver.solve().unwrap().is_some());
    assert_eq!(solver.statistics().peak_depth, 1_000_000);
}

#[test]
fn holes_in_a_huge_domain_are_exact() {
    let huge = 10i64.pow(18);
    assert_eq!(solutions(-huge..=huge, |[x]| x.ne(0).and(x.ne(7)).and(abs(x).le(9))), 17);
    assert_eq!(solutions(-huge..=huge, |[x, y]| (!x.is_in(1 - huge..huge)).and(x.eq(y))), 2);
}

#[test]
fn a_model_without_variables_can_be_counted_over_constants() {
    assert_eq!(Model::new().solver().unwrap().over([3]).count(), Ok(1));
}
