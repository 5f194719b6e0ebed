//! `z = |x|`, and `z` as the product, quotient, remainder or power of `x` and `y`.
//!
//! Strength: bounds for `abs`. The others narrow the bounds of each variable by interval
//! arithmetic, and are exact when few pairs are left. Cost: constant for `abs` and for a product
//! without negative values; otherwise a bisection for each bound that moves.

use super::intervals::{Interval, Operation, absolute};
use super::logic::tie_conjunction;
use crate::propagation::{Builder, Context, Malformed, Priority, Propagator, Setup, Wake};
use crate::store::{Conflict, Domains};
use crate::variables::{Bool, Domain, Var, clamp};

/// With at most this many pairs of operands, each is tried.
const MAX_PAIRS: u64 = 256;

pub(crate) fn interval(domains: &Domains, var: Var) -> Interval {
    (domains.min(var).into(), domains.max(var).into())
}

fn confine(cx: &mut Context<'_>, var: Var, (min, max): Interval) -> Result<(), Conflict> {
    cx.set_min(var, clamp(min))?;
    cx.set_max(var, clamp(max))
}

#[derive(Clone)]
pub(crate) struct Absolute {
    pub x: Var,
    pub result: Var,
}

impl Propagator for Absolute {
    fn setup(&mut self, cx: &mut Setup<'_>) {
        cx.watch([self.x, self.result], Wake::Bounds);
        cx.priority(Priority::First);
    }

    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        confine(cx, self.result, absolute(interval(cx, self.x)))?;
        let (min, max) = (cx.min(self.result), cx.max(self.result));
        cx.set_min(self.x, -max)?;
        cx.set_max(self.x, max)?;
        if cx.min(self.x) > -min || cx.max(self.x) < min {
            cx.remove_range(self.x, 1 - min..=min - 1)?;
        }
        Ok(())
    }
}

/// `z = x operation y`. Where that is undefined, the constraint is false.
pub(crate) fn post(
    builder: &mut Builder,
    operation: Operation,
    [x, y, z]: [Var; 3],
) -> Result<(), Malformed> {
    let domains = &builder.domains;
    let natural = [x, y].iter().all(|&var| domains.min(var) >= 0);
    let boolean =
        natural && [x, y, z].iter().all(|&var| domains.min(var) >= 0 && domains.max(var) <= 1);
    match operation {
        Operation::Times if boolean => {
            tie_conjunction(builder, &[Bool(x).into(), Bool(y).into()], Bool(z).into());
            Ok(())
        }
        Operation::Times if x == y => post(builder, Operation::Power, [x, Var::from(2), z]),
        Operation::Times if natural => builder.propagator(NaturalProduct { x, y, z }),
        _ => builder.propagator(Arithmetic { operation, x, y, z }),
    }
}

#[derive(Clone)]
struct NaturalProduct {
    x: Var,
    y: Var,
    z: Var,
}

impl Propagator for NaturalProduct {
    fn setup(&mut self, cx: &mut Setup<'_>) {
        cx.watch([self.x, self.y, self.z], Wake::Bounds);
        cx.priority(Priority::First);
    }

    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        let Self { x, y, z } = *self;
        cx.set_min(z, cx.min(x).saturating_mul(cx.min(y)))?;
        cx.set_max(z, cx.max(x).saturating_mul(cx.max(y)))?;
        for (factor, other) in [(x, y), (y, x)] {
            // Dividing is slow, so first see by multiplying whether a bound will move.
            if cx.max(factor).saturating_mul(cx.min(other)) > cx.max(z) {
                cx.set_max(factor, cx.max(z) / cx.min(other))?;
            }
            if cx.min(factor).saturating_mul(cx.max(other)) < cx.min(z) && cx.max(other) > 0 {
                cx.set_min(factor, (cx.min(z) - 1) / cx.max(other) + 1)?;
            }
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Arithmetic {
    operation: Operation,
    x: Var,
    y: Var,
    z: Var,
}

impl Arithmetic {
    fn try_pairs(&self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        let mut supported: [Vec<i64>; 3] = Default::default();
        for a in cx.values(self.x) {
            for b in cx.values(self.y) {
                let result = self.operation.apply(a, b).map(clamp);
                if let Some(c) = result.filter(|&c| cx.contains(self.z, c)) {
                    supported.iter_mut().zip([a, b, c]).for_each(|(values, v)| values.push(v));
                }
            }
        }
        let mut vars = [self.x, self.y, self.z].into_iter().zip(supported);
        vars.try_for_each(|(var, values)| cx.restrict(var, &Domain::from(values)))
    }

    /// Cuts from each end of `var` the longest stretch that cannot reach `z`.
    fn shave(
        &self,
        cx: &mut Context<'_>,
        var: Var,
        result_of: impl Fn(Interval) -> Option<Interval>,
    ) -> Result<(), Conflict> {
        let z = interval(cx, self.z);
        let reaches = |part| result_of(part).is_some_and(|(min, max)| min <= z.1 && z.0 <= max);
        let (min, max) = interval(cx, var);
        let from_min = first_where(max - min, |length| reaches((min, min + length)));
        let from_max = first_where(max - min, |length| reaches((max - length, max)));
        confine(cx, var, (min + from_min, max - from_max))
    }
}

/// The least number up to `last` for which `holds`, or else `last + 1`.
fn first_where(last: i128, holds: impl Fn(i128) -> bool) -> i128 {
    let (mut low, mut high) = if holds(0) { (0, 0) } else { (1, last + 1) };
    while low < high {
        let middle = (low + high) / 2;
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

impl Propagator for Arithmetic {
    fn setup(&mut self, cx: &mut Setup<'_>) {
        cx.watch([self.x, self.y, self.z], Wake::Domain);
    }

    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<(), Conflict> {
        let Self { operation, x, y, z } = *self;
        if cx.size(x).saturating_mul(cx.size(y)) <= MAX_PAIRS {
            return self.try_pairs(cx);
        }
        if matches!(operation, Operation::Divide | Operation::Remainder) {
            cx.remove(y, 0)?;
        }
        let (xs, ys) = (interval(cx, x), interval(cx, y));
        let Some(results) = operation.on_intervals(xs, ys) else { return cx.fail() };
        confine(cx, z, results)?;
        self.shave(cx, x, |xs| operation.on_intervals(xs, ys))?;
        self.shave(cx, y, |ys| operation.on_intervals(xs, ys))
    }
}
