use backtrail::{Strength, predicate};

use crate::check;

fn arbitrary(values: &[i64]) -> bool {
    values.iter().fold(7, |hash, value| (hash * 31 + value).rem_euclid(101)) % 3 != 0
}

#[test]
fn a_predicate_prunes_its_last_variable() {
    check(|xs| predicate(xs, arbitrary), arbitrary).strength(Strength::Value).run().unwrap();
}
