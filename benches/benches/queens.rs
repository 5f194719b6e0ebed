//! N-Queens: counting by each method, listing, and completing a board.
#![expect(missing_docs, reason = "criterion_group! makes a public function")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use nqueens::classic::Backtracker;
use nqueens::{Board, QueensModel, construct, draw_row, solve_n_queens};

const N: usize = 10;

fn counting(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("count {N}"));
    let puzzle = QueensModel::new(N).unwrap();
    group.bench_function("engine", |bencher| {
        bencher.iter(|| puzzle.solver().unwrap().count().unwrap())
    });
    for backtracker in [Backtracker::Recursive, Backtracker::Iterative] {
        group.bench_function(format!("{backtracker:?}").to_lowercase(), |bencher| {
            bencher.iter(|| backtracker.count(black_box(N)).unwrap());
        });
    }
    group.finish();
}

fn listing(criterion: &mut Criterion) {
    criterion.bench_function(&format!("list {N}"), |bencher| {
        bencher.iter(|| solve_n_queens(black_box(N)).unwrap());
    });
}

/// A solution with all but every fourth queen given.
fn partial_board(n: usize) -> Board {
    let columns = construct(n).unwrap().unwrap();
    let row = |(row, column)| if row % 4 == 0 { ".".repeat(n) } else { draw_row(column, n) };
    columns.enumerate().map(row).collect::<Vec<_>>().join("\n").parse().unwrap()
}

fn completing(criterion: &mut Criterion) {
    for n in [60, 100] {
        let board = partial_board(n);
        criterion.bench_function(&format!("complete {n}"), |bencher| {
            bencher.iter(|| {
                let puzzle = QueensModel::completing(&board).unwrap();
                puzzle.tightest_first_solver().unwrap().solve().unwrap().unwrap()
            });
        });
    }
}

criterion_group!(benches, counting, listing, completing);
criterion_main!(benches);
