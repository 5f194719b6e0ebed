use backtrail::{Domain, Model, Strength, all_different};

use crate::check;

const STRENGTHS: [Strength; 3] = [Strength::Value, Strength::Bounds, Strength::Domain];

fn distinct(values: &[i64]) -> bool {
    values.iter().enumerate().all(|(position, value)| !values[..position].contains(value))
}

/// Few values, so that Hall sets are common: within a word, and across several.
fn pools() -> [Domain; 2] {
    [Domain::from(-2..=3), Domain::from([-10_000, -1, 0, 1, 2, 100])]
}

#[test]
fn at_each_strength() {
    for strength in STRENGTHS {
        for pool in pools() {
            let check = check(|xs| all_different(xs).strength(strength), distinct);
            check.arity(0..=6).values([pool]).strength(strength).run().unwrap();
        }
    }
}

#[test]
fn except_zero() {
    let holds = |v: &[i64]| distinct(&v.iter().copied().filter(|&v| v != 0).collect::<Vec<_>>());
    for strength in STRENGTHS {
        for pool in pools() {
            let check = check(|xs| all_different(xs).except(0).strength(strength), holds);
            check.arity(0..=5).values([pool]).strength(strength).cases(150).run().unwrap();
        }
    }
}

#[test]
fn a_hall_set_among_many_huge_domains() {
    for strength in [Strength::Bounds, Strength::Domain] {
        let mut model = Model::new();
        let (tight, loose) = (model.vars(70, 0..70), model.vars(70, 0..10i64.pow(18)));
        model.post(all_different(loose.iter().chain(&tight)).strength(strength));
        let mut solver = model.solver().unwrap().branch(backtrail::in_order(&loose));
        assert_eq!(solver.solve().unwrap().unwrap().values(&loose), Vec::from_iter(70..140));
        assert_eq!(solver.statistics().failures, 0);
    }
}
