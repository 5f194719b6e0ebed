use backtrail::{Culprit, Grid, Model, Suspects, all_different, sum};

use crate::{count, queens};

#[test]
fn a_conflict_is_minimal_and_a_repair_is_enough() {
    let (model, queens) = queens(8);
    let clues = [(0, 0), (1, 0), (2, 5), (3, 7), (5, 5), (7, 1)]
        .map(|(row, column)| queens[row].eq(column));
    let mut solver = model.solver().unwrap();
    let literals = |culprits: &[Culprit]| -> Vec<_> {
        clues.into_iter().filter(|&clue| culprits.contains(&Culprit::Assumption(clue))).collect()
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
    model.post(first.var().eq(second.var()));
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
