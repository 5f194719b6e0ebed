% The constraints that fzn-backtrail takes whole. FlatZinc arrays are flat and start at 1, so an
% argument named `first` gives the least index of the array that variables point into.

predicate backtrail_all_different(array[int] of var int: xs);
predicate backtrail_all_different_except(array[int] of var int: xs, int: value);
predicate backtrail_table(array[int] of var int: xs, array[int] of int: rows);
predicate backtrail_table(array[int] of var bool: xs, array[int] of bool: rows);
predicate backtrail_regular(
  array[int] of var int: xs, int: first, int: symbols, array[int] of int: rows,
  int: start, array[int] of int: accepting
);
predicate backtrail_automaton(
  array[int] of var int: xs, array[int] of int: triples, int: start, array[int] of int: accepting
);
predicate backtrail_circuit(array[int] of var int: next, int: first);
predicate backtrail_subcircuit(array[int] of var int: next, int: first);
predicate backtrail_inverse(
  array[int] of var int: forward, int: forward_first,
  array[int] of var int: backward, int: backward_first
);
predicate backtrail_global_cardinality(
  array[int] of var int: xs, array[int] of int: values, array[int] of var int: counts
);
predicate backtrail_count(array[int] of var int: xs, var int: value, var int: times);
predicate backtrail_member(array[int] of var int: xs, var int: value);
predicate backtrail_lex_less(array[int] of var int: xs, array[int] of var int: ys);
predicate backtrail_lex_less(array[int] of var bool: xs, array[int] of var bool: ys);
predicate backtrail_lex_lesseq(array[int] of var int: xs, array[int] of var int: ys);
predicate backtrail_lex_lesseq(array[int] of var bool: xs, array[int] of var bool: ys);
predicate backtrail_increasing(array[int] of var int: xs);
predicate backtrail_increasing(array[int] of var bool: xs);
predicate backtrail_strictly_increasing(array[int] of var int: xs);
predicate backtrail_value_precede_chain(array[int] of int: values, array[int] of var int: xs);
predicate backtrail_cumulative(
  array[int] of var int: starts, array[int] of var int: durations,
  array[int] of var int: demands, var int: capacity
);
predicate backtrail_disjunctive(array[int] of var int: starts, array[int] of var int: durations);
predicate backtrail_disjunctive_strict(
  array[int] of var int: starts, array[int] of var int: durations
);
predicate backtrail_diffn(
  array[int] of var int: xs, array[int] of var int: ys,
  array[int] of var int: widths, array[int] of var int: heights
);
predicate backtrail_bin_packing(
  array[int] of var int: bins, array[int] of int: weights, array[int] of var int: loads, int: first
);

% States the domains that a constraint implies, so that no variable of it is left unbounded.
predicate backtrail_within(array[int] of var int: xs, set of int: values) =
  forall (x in xs) (x in values);

function int: backtrail_first(array[int] of var int: xs) =
  if length(xs) = 0 then 1 else min(index_set(xs)) endif;

function array[int] of int: backtrail_listed(set of int: values) = [value | value in values];

% Dictionary order as a truth value: `x` is less at an earlier place than it is greater. `tie`
% decides if it is neither. On the standard decomposition, MiniZinc 2.6.4 can fail an assertion.
function var bool: backtrail_lex(array[int] of var int: x, array[int] of var int: y, bool: tie) =
  backtrail_first_less(array1d(x), array1d(y)) + tie > backtrail_first_less(array1d(y), array1d(x));

% The first place where `x` is less than `y`, counted from the end; 0 if there is none.
function var int: backtrail_first_less(array[int] of var int: x, array[int] of var int: y) =
  let { int: last = min(length(x), length(y)) } in
  max([0] ++ [(last + 1 - i) * (x[i] < y[i]) | i in 1..last]);
