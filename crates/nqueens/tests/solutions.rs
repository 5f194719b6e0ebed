//! Every way to solve the puzzle, against published counts, the rules and each other.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use nqueens::classic::Backtracker::{Iterative, Recursive};
use nqueens::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// OEIS A000170 and A002562 from n = 1; a board of no rows has no solution here.
const TOTAL: [u64; 12] = [0, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680];
const DISTINCT: [usize; 12] = [0, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341];

fn is_solution(columns: &[usize]) -> bool {
    let n = columns.len();
    let all_differ =
        |line: &dyn Fn(usize) -> usize| (0..n).map(line).collect::<BTreeSet<_>>().len() == n;
    columns.iter().all(|&column| column < n)
        && all_differ(&|row| columns[row])
        && all_differ(&|row| columns[row] + row)
        && all_differ(&|row| columns[row] + n - row)
}

fn draw(n: usize, square: impl Fn(usize, usize) -> char) -> Board {
    let row = |row| (0..n).map(|column| square(row, column)).collect::<String>() + "\n";
    (0..n).map(row).collect::<String>().parse().unwrap()
}

fn completions(board: &Board) -> Vec<Vec<usize>> {
    let puzzle = QueensModel::completing(board).unwrap();
    let solver = puzzle.tightest_first_solver().unwrap();
    let mut found: Vec<_> =
        solver.into_iter().map(|found| puzzle.columns(&found.unwrap())).collect();
    found.sort();
    found
}

#[test]
fn counts_are_the_published_ones() {
    for (n, total) in TOTAL.into_iter().enumerate() {
        assert_eq!(total_n_queens(n), Ok(total), "n = {n}");
        assert_eq!(QueensModel::new(n).unwrap().solver().unwrap().count().unwrap(), total);
        assert_eq!(Recursive.count(n), Ok(total), "n = {n}");
        assert_eq!(Iterative.count(n), Ok(total), "n = {n}");
    }
}

#[test]
fn all_three_list_the_same_boards_in_the_same_order() {
    for (n, &total) in TOTAL.iter().enumerate().take(10) {
        let expected = Recursive.list(n).unwrap();
        assert_eq!(expected.len() as u64, total);
        assert!(expected.is_sorted_by(|a, b| a < b) && expected.iter().all(|s| is_solution(s)));
        assert_eq!(Iterative.list(n).unwrap(), expected);
        let row =
            |&column: &usize| format!("{}Q{}", ".".repeat(column), ".".repeat(n - column - 1));
        let boards: Vec<Vec<_>> = expected.iter().map(|s| s.iter().map(row).collect()).collect();
        assert_eq!(solve_n_queens(n).unwrap(), boards);
    }
}

#[test]
fn both_backtrackers_walk_the_textbook_tree_and_can_be_stopped() {
    let [recursive, iterative] = [Recursive, Iterative].map(|backtracker| {
        let first_of_three = |columns: &[usize]| match *columns {
            [a, b, c] => ControlFlow::Break([a, b, c]),
            _ => ControlFlow::Continue(()),
        };
        assert_eq!(backtracker.walk(8, first_of_three), Ok(ControlFlow::Break([0, 2, 4])));
        let mut nodes = Vec::new();
        let walk = backtracker.walk::<()>(8, |columns| {
            nodes.push(columns.to_vec());
            ControlFlow::Continue(())
        });
        assert_eq!(walk, Ok(ControlFlow::Continue(())));
        nodes
    });
    assert_eq!(recursive.len(), 2057);
    assert_eq!(recursive, iterative);
}

#[test]
fn one_solution_of_each_class_is_canonical() {
    for (n, distinct) in DISTINCT.into_iter().enumerate() {
        let solutions = Iterative.list(n).unwrap();
        assert_eq!(solutions.iter().filter(|s| is_canonical(s)).count(), distinct, "n = {n}");
    }
    assert!(!is_canonical(&[0, 0]) && !is_canonical(&[0, 7]));
}

#[test]
fn the_construction_solves_every_size_that_can_be() {
    for n in (0..300).chain(10_000..10_006) {
        match construct(n).unwrap() {
            Some(columns) => {
                let columns: Vec<_> = columns.collect();
                assert!(n > 0 && columns.len() == n && is_solution(&columns), "n = {n}");
            }
            None => assert!(matches!(n, 0 | 2 | 3), "n = {n}"),
        }
    }
}

#[test]
fn local_search_solves_every_size_that_can_be() {
    for (n, seed) in (0..150).chain([5000]).flat_map(|n| [0, 1, u64::MAX].map(|seed| (n, seed))) {
        match random_solution(n, seed).unwrap().map(Vec::from_iter) {
            Some(columns) => assert!(columns.len() == n && is_solution(&columns), "{n}, {seed}"),
            None => assert!([0, 2, 3].contains(&n)),
        }
    }
    assert!(random_solution(MAX_SIZE + 1, 0).is_err());
}

#[test]
fn local_search_reaches_every_solution() {
    let solve = |seed| Vec::from_iter(random_solution(8, seed).unwrap().unwrap());
    assert_eq!((0..3000).map(solve).collect::<BTreeSet<_>>().len() as u64, TOTAL[8]);
}

#[test]
fn sizes_past_a_limit_are_errors() {
    let limit = |error: Option<SizeError>| error.map(|error| error.limit);
    for n in [MAX_SIZE + 1, usize::MAX] {
        assert_eq!(limit(solve_n_queens(n).err()), Some(MAX_COLLECT_SIZE));
        assert_eq!(limit(Recursive.list(n).err()), Some(MAX_COLLECT_SIZE));
        assert_eq!(limit(total_n_queens(n).err()), Some(MAX_COUNT_SIZE));
        assert_eq!(limit(Iterative.count(n).err()), Some(MAX_COUNT_SIZE));
        assert_eq!(
            limit(Recursive.walk(n, |_| ControlFlow::Break(())).err()),
            Some(MAX_SEARCH_SIZE)
        );
        assert_eq!(limit(QueensModel::new(n).err()), Some(MAX_SEARCH_SIZE));
        assert_eq!(limit(construct(n).err()), Some(MAX_SIZE));
    }
    assert_eq!(construct(MAX_SIZE).unwrap().unwrap().len(), MAX_SIZE);
}

#[test]
fn boards_around_a_word_wide_are_completed() {
    for n in [63, 64, 65, 128, 130] {
        let planted: Vec<_> = construct(n).unwrap().unwrap().collect();
        let board = draw(n, |row, column| match planted[row] == column {
            true if row % 8 != 0 => 'Q',
            _ => '.',
        });
        let found = completions(&board);
        assert!(found.contains(&planted), "n = {n}");
        for columns in found {
            assert!(
                is_solution(&columns)
                    && board.queens().all(|queen| columns[queen.row] == queen.column)
            );
        }
    }
}

#[test]
fn roomy_boards_are_completed_with_little_backtracking() {
    for n in [50, 100, 150] {
        let puzzle = QueensModel::completing(&draw(n, |_, _| '.')).unwrap();
        let found = puzzle.tightest_first_solver().unwrap().node_limit(1000).solve();
        assert!(is_solution(&puzzle.columns(&found.unwrap().unwrap())), "n = {n}");
    }
}

#[test]
fn a_blocked_column_fails_without_search() {
    for (n, blocked) in [(30, 29), (70, 3), (70, 69)] {
        let board = draw(n, |_, column| if column == blocked { 'x' } else { '.' });
        let solver = QueensModel::completing(&board).unwrap().tightest_first_solver().unwrap();
        assert_eq!(solver.node_limit(10).count().ok(), Some(0));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn completions_are_the_solutions_that_fit(
        n in 1..=8_usize,
        squares in prop::collection::vec(prop_oneof![60 => Just('.'), 10 => Just('x'), 1 => Just('Q')], 64),
    ) {
        let square = |row: usize, column: usize| squares[8 * row + column];
        let fits = |row, queen| square(row, queen) != 'x' && (0..n).all(|c| c == queen || square(row, c) != 'Q');
        let mut expected = Recursive.list(n).unwrap();
        expected.retain(|columns| (0..n).all(|row| fits(row, columns[row])));
        prop_assert_eq!(completions(&draw(n, square)), expected);
    }

    #[test]
    fn check_agrees_with_the_rules(
        n in 1..=7_usize,
        queens in prop::collection::btree_set((0..7_usize, 0..7_usize), 0..7),
    ) {
        let board = draw(n, |row, column| if queens.contains(&(row, column)) { 'Q' } else { '.' });
        let queens: Vec<_> = board.queens().collect();
        let attack = |a: Square, b: Square| {
            let (down, across) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
            a != b && (down == 0 || across == 0 || down == across)
        };
        let peaceful = queens.iter().all(|&a| queens.iter().all(|&b| !attack(a, b)));
        match board.check() {
            Ok(()) => prop_assert!(peaceful && queens.len() == n),
            Err(Flaw::Clash(Clash { first, second, .. })) => {
                prop_assert!(attack(first, second) && queens.contains(&first) && queens.contains(&second));
            }
            Err(Flaw::EmptyRow(row)) => prop_assert!(peaceful && row < n && queens.iter().all(|q| q.row != row)),
            Err(flaw) => prop_assert!(false, "unexpected flaw: {flaw}"),
        }
    }
}
