//! The engine's cost a variable: building a model and descending once.
#![expect(missing_docs, reason = "criterion_group! makes a public function")]

use std::hint::black_box;

use backtrail_benches::Link;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

const LENGTH: usize = 100_000;

fn chains(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("chain");
    group.sample_size(20).throughput(Throughput::Elements(LENGTH as u64));
    for link in Link::ALL {
        group.bench_function(format!("{link:?}"), |bencher| {
            bencher.iter(|| link.solve_chain(black_box(LENGTH)).unwrap());
        });
    }
    group.finish();
}

criterion_group!(benches, chains);
criterion_main!(benches);
