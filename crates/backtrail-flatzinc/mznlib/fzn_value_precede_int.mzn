include "backtrail.mzn";

predicate fzn_value_precede_int(int: s, int: t, array[int] of var int: x) =
  backtrail_value_precede_chain([s, t], x);
