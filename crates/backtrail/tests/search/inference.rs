use backtrail::{Inference, Model, first_fail, in_order, partial};

use crate::queens;

/// n, solutions, nodes and placements of plain backtracking, and the assignments of forward
/// checking in order and with fewest values first. The nodes agree with OEIS A319284.
const TREES: [(usize, u64, u64, u64, u64, u64); 7] = [
    (4, 2, 17, 60, 16, 16),
    (5, 10, 54, 220, 53, 53),
    (6, 4, 153, 894, 130, 118),
    (7, 40, 552, 3584, 463, 393),
    (8, 92, 2057, 15720, 1724, 1360),
    (9, 352, 8394, 72378, 7031, 5399),
    (10, 724, 35539, 348150, 27832, 19744),
];

#[test]
fn the_trees_are_the_textbook_ones() {
    for (n, solutions, nodes, tried, forward, fewest) in TREES {
        let (model, queens) = queens(n);
        let run = |inference, branch| {
            let mut solver = model.solver().unwrap().inference(inference).branch(branch);
            assert_eq!(solver.count(), Ok(solutions));
            solver.statistics()
        };
        let plain = run(Inference::Check, in_order(&queens));
        assert_eq!((plain.nodes, plain.decisions), (nodes, tried));
        assert_eq!(plain.nodes + plain.failures, plain.decisions + 1);
        assert_eq!(run(Inference::Forward, in_order(&queens)).decisions, forward);
        assert_eq!(run(Inference::Forward, first_fail(&queens)).decisions, fewest);
    }
}

#[test]
fn a_partial_rule_alone_makes_the_plain_backtracker() {
    let mut model = Model::new();
    let queens = model.vars(6, 0..6);
    model.post(partial(&queens, |columns| {
        let placed = || (0..).zip(columns).filter_map(|(row, column)| Some((row, (*column)?)));
        placed().all(|(r, c)| {
            placed().all(|(s, d)| r == s || c != d && i64::abs(r - s) != (c - d).abs())
        })
    }));
    let mut solver = model.solver().unwrap().inference(Inference::Check).branch(in_order(&queens));
    assert_eq!(solver.count(), Ok(4));
    assert_eq!((solver.statistics().nodes, solver.statistics().decisions), (153, 894));
}

#[test]
fn propagation_walks_the_tree_that_gecode_does() {
    let (model, queens) = queens(12);
    let mut solver = model.solver().unwrap().branch(in_order(&queens));
    assert_eq!((solver.count(), solver.statistics().failures), (Ok(14_200), 131_902));
}
