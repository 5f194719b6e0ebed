include "backtrail.mzn";

predicate fzn_subcircuit(array[int] of var int: x) =
  backtrail_within(x, index_set(x)) /\ backtrail_subcircuit(x, backtrail_first(x));
