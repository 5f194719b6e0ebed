include "backtrail.mzn";

predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) =
  forall (duration in d) (duration >= 0) /\ backtrail_disjunctive(s, d);
