include "backtrail.mzn";

predicate fzn_global_cardinality(
  array[int] of var int: x, array[int] of int: cover, array[int] of var int: counts
) =
  backtrail_within(counts, 0..length(x)) /\ backtrail_global_cardinality(x, cover, counts);
