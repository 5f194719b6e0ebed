include "backtrail.mzn";

predicate fzn_member_int(array[int] of var int: x, var int: y) =
  backtrail_member(x, y);
