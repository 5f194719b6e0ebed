include "backtrail.mzn";

predicate fzn_circuit(array[int] of var int: x) =
  backtrail_within(x, index_set(x)) /\ backtrail_circuit(x, backtrail_first(x));
