include "backtrail.mzn";

predicate fzn_lex_lesseq_bool_reif(array[int] of var bool: x, array[int] of var bool: y, var bool: holds) =
  holds <-> backtrail_lex(x, y, length(x) <= length(y));
