use backtrail::{Strength, partial, predicate};

use crate::check;

fn arbitrary(values: &[i64]) -> bool {
    values.iter().fold(7, |hash, value| (hash * 31 + value).rem_euclid(101)) % 3 != 0
}

#[test]
fn a_predicate_prunes_its_last_variable() {
    check(|xs| predicate(xs, arbitrary), arbitrary).strength(Strength::Value).run().unwrap();
}

#[test]
fn a_partial_check_prunes_its_last_variable() {
    let can_work = |v: &[Option<i64>]| v.iter().flatten().filter(|&&v| v > 0).count() <= 1;
    let holds = |v: &[i64]| v.iter().filter(|&&v| v > 0).count() <= 1;
    check(|xs| partial(xs, can_work), holds).strength(Strength::Value).run().unwrap();
}

#[test]
fn a_tabulated_predicate_has_domain_strength() {
    let check = check(|xs| predicate(xs, arbitrary).tabulated(), arbitrary);
    check.strength(Strength::Domain).run().unwrap();
}
