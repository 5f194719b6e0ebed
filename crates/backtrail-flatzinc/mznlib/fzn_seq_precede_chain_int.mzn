include "backtrail.mzn";

predicate fzn_seq_precede_chain_int(array[int] of var int: X) =
  forall (x in X) (x <= length(X)) /\
  backtrail_value_precede_chain([value | value in 1..length(X)], X);
