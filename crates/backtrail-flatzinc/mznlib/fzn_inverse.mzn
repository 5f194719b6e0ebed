include "backtrail.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  backtrail_within(f, index_set(invf)) /\ backtrail_within(invf, index_set(f)) /\
  backtrail_inverse(f, backtrail_first(f), invf, backtrail_first(invf));
