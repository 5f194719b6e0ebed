//! The examples that take no file of a standard format.

use std::collections::HashSet;

use crate::{answer, numbers, run};

#[test]
fn cryptarithm() {
    let solve = |equation| run("cryptarithm", &[equation], "").out;
    assert_eq!(solve("SEND + MORE = MONEY"), "9567 + 1085 = 10652\nunique\n");
    assert_eq!(solve("money-more==send"), "10652-1085==9567\nunique\n");
    assert_eq!(solve("FORTY + TEN + TEN = SIXTY"), "29786 + 850 + 850 = 31486\nunique\n");
    assert_eq!(solve("A + A = A"), "0 + 0 = 0\nunique\n");
    assert!(solve("TWO + TWO = FOUR").ends_with("\nmultiple\n"));
    assert_eq!(solve("AB = B"), "none\n");
    assert_eq!(solve("ABCDEF + GHIJK = ABCDEF"), "none\n");
}

#[test]
fn zebra() {
    let end = "The Norwegian drinks water.\nThe Japanese owns the zebra.\nunique\n";
    assert!(answer("zebra", &[], "").ends_with(end));
}

#[test]
fn skyscrapers() {
    let towers = "1 2 3 4 5\n2 1 4 5 3\n3 5 2 1 4\n4 3 5 2 1\n5 4 1 3 2\nunique\n";
    assert_eq!(answer("skyscrapers", &[], ""), towers);
    let solve = |puzzle: &str| run("skyscrapers", &["-"], puzzle.replace('/', "\n")).out;
    assert_eq!(solve(". . . ./. . 1 ./. . . ./. . . ."), "2 1\n1 2\nunique\n");
    assert!(solve(". . . ./. . . ./. . . ./. . . .").ends_with("multiple\n"));
    assert_eq!(solve(". . . ./2 . . 2/. . . ./. . . ."), "none\n");
}

#[test]
fn hitori() {
    let shading = "1 # 5 3 #\n4 3 # 5 2\n3 # 2 # 1\n5 1 4 2 3\n2 # 3 1 #\nunique\n";
    assert_eq!(answer("hitori", &[], ""), shading);
    // Shading a diagonal removes the repeats, but cuts the rest in two.
    assert_eq!(run("hitori", &["-"], "1 1\n2 2").out, "none\n");
}

#[test]
fn knights_tour() {
    for n in [6, 8, 12] {
        let steps = numbers(&answer("knights_tour", &[&n.to_string()], ""));
        assert_eq!(steps.len(), n * n);
        let square = |step| steps.iter().position(|&at| at == step % (n * n) + 1).unwrap();
        for (a, b) in (0..n * n).map(|step| (square(step), square(step + 1))) {
            assert!(matches!(((a / n).abs_diff(b / n), (a % n).abs_diff(b % n)), (1, 2) | (2, 1)));
        }
    }
    for n in ["1", "2", "4", "7"] {
        let run = run("knights_tour", &[n], "");
        assert_eq!((run.out.as_str(), run.status), ("none\n", 1));
    }
}

/// The lengths are OEIS A003022.
#[test]
fn golomb() {
    for (n, length) in (2..).zip([1, 3, 6, 11, 17, 25, 34]) {
        let out = answer("golomb", &[&n.to_string()], "");
        let best = numbers(out.strip_suffix("optimal\n").unwrap().lines().last().unwrap());
        let marks = &best[1..];
        assert_eq!((best[0], marks.len(), marks[0], marks[n - 1]), (length, n, 0, length));
        let distances = (0..n).flat_map(|j| (0..j).map(move |i| marks[j] - marks[i]));
        assert_eq!(distances.collect::<HashSet<_>>().len(), n * (n - 1) / 2);
    }
}

#[test]
fn queens_propagator() {
    for n in [4, 7, 8, 9] {
        let boards = nqueens::solve_n_queens(n).unwrap().into_iter().filter(|board| {
            let x = |row: usize| board[row].find('Q').unwrap() as i64;
            let bends = |a, b, c| (x(b) - x(a)) * (c - b) as i64 != (x(c) - x(b)) * (b - a) as i64;
            (0..n).all(|c| (0..c).all(|b| (0..b).all(|a| bends(a, b, c))))
        });
        assert_eq!(numbers(&answer("queens_propagator", &[&n.to_string()], "")), [boards.count()]);
    }
}
