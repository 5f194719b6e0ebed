use backtrail::{Culprit, Expr, Grid, Model, Suspects, Var, all_different, element, sum};

use crate::{count, queens};

#[test]
fn a_conflict_is_minimal_and_a_repair_is_enough() {
    let (model, queens) = queens(8);
    let clues = [(0, 0), (1, 0), (2, 5), (3, 7), (5, 5), (7, 1)]
        .map(|(row, column)| queens[row].eq(column));
    let mut solver = model.solver().unwrap();
    let literals = |culprits: &[Culprit]| -> Vec<_> {
        culprits.iter().map(|culprit| culprit.assumption().unwrap()).collect()
    };
    let conflict =
        literals(&solver.assuming(clues).minimal_conflict(Suspects::Assumptions).unwrap().unwrap());
    let repairs = solver.assuming(clues).repairs(Suspects::Assumptions).unwrap();
    let [repair] = &repairs[..] else { panic!("no single clue is enough: {repairs:?}") };
    let kept: Vec<_> = clues.into_iter().filter(|clue| !literals(repair).contains(clue)).collect();

    assert_eq!(solver.assuming(&conflict).count(), Ok(0));
    for spared in &conflict {
        assert_ne!(solver.assuming(conflict.iter().filter(|&clue| clue != spared)).count(), Ok(0));
    }
    assert_ne!(solver.assuming(&kept).count(), Ok(0));
    for dropped in literals(repair) {
        assert_eq!(solver.assuming(&kept).assuming([dropped]).count(), Ok(0));
    }
}

#[test]
fn a_named_group_is_blamed_as_one() {
    let mut model = Model::new();
    let xs = model.vars(3, 1..=3);
    let rising = |model: &mut Model| {
        model.post(xs[0].lt(xs[1])).named("inner");
        model.post(xs[1].lt(xs[2]));
    };
    model.group(rising).named("rising");
    model.post(all_different(&xs)).named("innocent");
    let mut solver = model.solver().unwrap();
    let conflict = solver.assuming([xs[0].eq(2)]).minimal_conflict(Suspects::All).unwrap().unwrap();
    assert_eq!(conflict.iter().map(Culprit::to_string).collect::<Vec<_>>(), ["rising", "x0 = 2"]);
    assert_eq!(solver.minimal_conflict(Suspects::All), Ok(None));
    assert_eq!(solver.repairs(Suspects::All), Ok(vec![vec![]]));
}

#[test]
fn nothing_is_blamed_when_no_suspect_matters() {
    let (model, queens) = queens(3);
    let mut solver = model.solver().unwrap();
    assert_eq!(
        solver.assuming([queens[0].eq(0)]).minimal_conflict(Suspects::Assumptions),
        Ok(Some(vec![]))
    );
    assert_eq!(solver.assuming([queens[0].eq(0)]).repairs(Suspects::Assumptions), Ok(vec![]));
}

#[test]
fn helpers_do_not_inflate_a_count() {
    let mut model = Model::new();
    let (slack, total) = (model.helper(0..10), model.var(0..5));
    model.post(total.le(slack));
    assert_eq!(model.solver().unwrap().branch(backtrail::in_order([slack, total])).count(), Ok(5));
}

#[test]
fn choices_of_one_type_compare_by_value() {
    let mut model = Model::new();
    let (first, second) = (model.choice(["tea", "milk"]), model.choice(["milk", "water"]));
    model.post(first.eq(&second));
    let solution = model.solver().unwrap().solve().unwrap().unwrap();
    assert_eq!([solution[&first], solution[&second]], ["milk"; 2]);
    model.post(first.is("water"));
    assert_eq!(count(&model), 0);
}

#[test]
fn a_grid_is_cut_into_rows_columns_and_blocks() {
    let grid = Grid::from_fn(2, 3, |row, column| 10 * row + column);
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[0, 1, 2], [10, 11, 12]]);
    assert_eq!(grid.columns().collect::<Vec<_>>(), [[0, 10], [1, 11], [2, 12]]);
    assert!(grid.enumerate().all(|((row, column), &cell)| cell == 10 * row + column));
    assert_eq!([grid.get((1, 2)), grid.get((0, 3))], [Some(&12), None]);
    assert_eq!(grid.blocks(2, 2).collect::<Vec<_>>(), [vec![0, 1, 10, 11], vec![2, 12]]);
    assert_eq!(
        grid.edges().collect::<Vec<_>>(),
        [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]
    );
}

#[test]
fn a_solution_is_indexed_by_views_and_literals() {
    let mut model = Model::new();
    let (x, bits) = (model.var([4]), model.bools(2));
    model.post(sum(&bits).eq(2));
    let solution = model.solver().unwrap().solve().unwrap().unwrap();
    assert!((-99..99).all(|offset| solution[x + offset] == 4 + offset));
    assert_eq!([solution[bits[0]], solution[!bits[1]], solution[x.ge(4)]], [true, false, true]);
}

#[test]
fn choices_are_compared_and_blamed_in_their_own_terms() {
    let mut model = Model::new();
    let drinks = model.choices(2, ["tea", "milk", "water"]);
    model.name_var(&drinks[0], "breakfast");
    let rule = model.post(drinks[0].ne(&drinks[1])).named("a change").id();
    model.post(drinks[1].is_in(["tea", "beer"]));
    assert_eq!(count(&model), 2);
    let mut solver = model.solver().unwrap();
    let conflict = solver.assuming([drinks[0].is("tea")]).minimal_conflict(Suspects::All);
    let [change, tea] = &conflict.unwrap().unwrap()[..] else { panic!("both are to blame") };
    assert_eq!((change.constraint(), change.assumption()), (Some(rule), None));
    assert_eq!((tea.constraint(), tea.to_string()), (None, "breakfast = tea".into()));
}

#[test]
fn a_definition_in_a_guarded_group_adds_no_solution() {
    let solutions = |rule: &dyn Fn(&mut Model, [Var; 2])| {
        let mut model = Model::new();
        let (xs, guard) = ([model.var(0..3), model.var(0..3)], model.bool());
        model.group(|model| rule(model, xs)).only_if(guard);
        count(&model)
    };
    let defined_as = |expr: fn([Var; 2]) -> Expr, value: i64| {
        solutions(&|model, xs| {
            let var = model.define(expr(xs));
            model.post(var.eq(value));
        })
    };
    assert_eq!(defined_as(|[x, y]| x + y, 4), 9 + 1);
    assert_eq!(defined_as(|[x, y]| x / y, 0), 9 + 3);
    assert_eq!(defined_as(|[x, y]| 1 + element([7, 8], x + y), 8), 9 + 1);
    assert_eq!(solutions(&|model, [x, y]| _ = model.reify((x / y).eq(1))), 9 + 9);
}

#[test]
fn a_stopped_question_keeps_what_it_had_found() {
    let (model, queens) = queens(8);
    let solver = |nodes| model.solver().unwrap().node_limit(nodes);
    let mut whole = solver(u64::MAX);
    let first = whole.solve().unwrap();
    let nodes = whole.statistics().nodes;
    assert_eq!(solver(nodes).uniqueness().unwrap_err().so_far, first);
    let seen = solver(nodes).possible_values(&queens).unwrap_err().so_far;
    assert!(seen.iter().all(|values| values.size() == 1));

    let clues = [queens[0].eq(0), queens[5].eq(2), queens[1].eq(1)];
    let stopped = solver(3).assuming(clues).minimal_conflict(Suspects::Assumptions).unwrap_err();
    let conflict = stopped.so_far.unwrap();
    assert_eq!(whole.assuming(conflict.iter().flat_map(Culprit::assumption)).count(), Ok(0));
}
