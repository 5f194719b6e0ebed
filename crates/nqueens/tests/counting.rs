//! The fast counter, against published counts and with each kernel that this processor has.

use std::collections::BTreeMap;
use std::sync::Mutex;

use nqueens::MAX_COUNT_SIZE;
use nqueens::counting::{Counter, Kernel, Unit};

/// OEIS A000170 and A002562 from n = 1; a board of no rows has no solution here.
const TOTAL: [u64; 18] = [
    0, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
];
const DISTINCT: [u64; 18] =
    [0, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939];

fn counter(n: usize) -> Counter {
    Counter::new(n).unwrap()
}

/// The count of each unit that is reported, with a stop after `enough` of them.
fn counts(
    counter: &Counter,
    chosen: impl Iterator<Item = usize>,
    enough: usize,
) -> BTreeMap<usize, u64> {
    let counts = Mutex::new(BTreeMap::new());
    let on_done = |unit, count| assert_eq!(counts.lock().unwrap().insert(unit, count), None);
    counter.count_units(chosen, on_done, || counts.lock().unwrap().len() >= enough);
    counts.into_inner().unwrap()
}

fn all_counts(counter: &Counter) -> BTreeMap<usize, u64> {
    counts(counter, 0..counter.units().len(), usize::MAX)
}

#[test]
fn every_kernel_gives_the_published_totals_from_the_same_units() {
    for (n, total) in TOTAL.into_iter().enumerate() {
        let each = Kernel::available().zip(1..).map(|(kernel, threads)| {
            all_counts(&counter(n).kernel(kernel).unwrap().threads(threads))
        });
        let each: Vec<_> = each.collect();
        assert_eq!(each[0].values().sum::<u64>(), total, "n = {n}");
        assert!(each.iter().all(|counts| *counts == each[0]), "n = {n}");
    }
}

#[test]
fn classes_are_the_published_ones() {
    let larger = [(20, 39029188884, 4878666808), (21, 314666222712, 39333324973)];
    for (n, total, distinct) in (0..TOTAL.len()).map(|n| (n, TOTAL[n], DISTINCT[n])).chain(larger) {
        assert_eq!(counter(n).distinct(total), distinct, "n = {n}");
    }
}

#[test]
fn chosen_units_are_counted_once_in_any_order() {
    let counter = counter(13);
    let mut expected = all_counts(&counter);
    expected.retain(|unit, _| unit % 3 == 0);
    let chosen = expected.keys().rev().chain(expected.keys()).copied();
    assert_eq!(counts(&counter, chosen, usize::MAX), expected);
}

#[test]
fn a_stopped_count_reports_only_whole_units() {
    let counter = counter(14).threads(4);
    let (all, some) = (all_counts(&counter), counts(&counter, 0..counter.units().len(), 40));
    assert!((40..44).contains(&some.len()) && all.len() > 44, "{} of {}", some.len(), all.len());
    assert!(some.iter().all(|(unit, count)| all[unit] == *count));
}

/// Folds numbers into one that depends on their order (FNV-1a, a word at a time).
fn digest(numbers: impl IntoIterator<Item = u64>) -> u64 {
    let mix = |digest: u64, number: u64| (digest ^ number).wrapping_mul(0x100_0000_01b3);
    numbers.into_iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// Saved counts hold units by their place, and their shards were dealt by cost. If this test fails,
/// mend the code and not the test: the files that users have could no longer be resumed.
#[test]
fn the_units_are_frozen() {
    let costs = |n| digest(counter(n).units().iter().map(Unit::cost));
    assert_eq!(digest((0..=MAX_COUNT_SIZE).map(costs)), 4031892451330993058);
    let whole_boards = (0..=16).flat_map(|n| all_counts(&counter(n)).into_values());
    assert_eq!(digest(whole_boards), 1468803849810640560);
    let larger = [(21, 6488, 90966064), (21, 8110, 14583304), (22, 6505, 606270484)];
    for (n, unit, count) in larger {
        assert_eq!(counts(&counter(n), [unit].into_iter(), usize::MAX)[&unit], count);
    }
}
