use backtrail::{Strength, all_different};

use crate::check;

fn distinct(values: &[i64]) -> bool {
    values.iter().enumerate().all(|(position, value)| !values[..position].contains(value))
}

#[test]
fn by_value() {
    check(|xs| all_different(xs), distinct).arity(0..=5).strength(Strength::Value).run().unwrap();
}
