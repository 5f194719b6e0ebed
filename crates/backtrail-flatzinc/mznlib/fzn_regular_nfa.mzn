include "backtrail.mzn";

predicate fzn_regular_nfa(
  array[int] of var int: x, int: Q, int: S, array[int, int] of set of int: d,
  int: q0, set of int: F
) =
  let {
    array[int] of int: triples =
      [[state, symbol, next][k] | state in 1..Q, symbol in 1..S, next in d[state, symbol], k in 1..3]
  } in backtrail_within(x, 1..S) /\ backtrail_automaton(x, triples, q0, backtrail_listed(F));
