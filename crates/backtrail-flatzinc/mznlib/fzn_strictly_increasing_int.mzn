include "backtrail.mzn";

predicate fzn_strictly_increasing_int(array[int] of var int: x) =
  backtrail_strictly_increasing(x);
