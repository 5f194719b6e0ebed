include "backtrail.mzn";

predicate fzn_increasing_int(array[int] of var int: x) =
  backtrail_increasing(x);
