include "backtrail.mzn";

predicate fzn_lex_less_int_reif(array[int] of var int: x, array[int] of var int: y, var bool: holds) =
  holds <-> backtrail_lex(x, y, length(x) < length(y));
