% One global constraint, chosen by `pick`. The library's answer must match that of the standard
% decomposition. The arrays do not start at 1, so that a wrong offset shows.
include "globals.mzn";
include "nosets.mzn"; % Some decompositions have set variables.

int: pick;
array[-1..1] of var -1..2: x;
array[0..2] of var -1..2: y;
array[int] of var bool: xs = [v > 0 | v in x];
array[int] of var bool: ys = [v > 0 | v in y];
array[int] of var int: sizes = [abs(v) | v in y];
array[int] of int: weights = array1d(-1..1, [1, 0, 1]);

constraint
  if pick = 1 then all_different(x) /\ alldifferent_except_0(y)
  elseif pick = 2 then
    table(array1d(x), [| 0, 1, 2 | 2, -1, 0 |]) /\ table(ys, [| true, false, true |])
  elseif pick = 3 then regular(x, 2, 2, [| 1, 2 | 0, 1 |], 1, {2})
  elseif pick = 4 then regular(x, 2, -1..0, array2d(1..2, -1..0, [1, 2, 0, 1]), 1, {2})
  elseif pick = 5 then regular_nfa(x, 2, 2, [| {1, 2}, {1} | {}, {2} |], 1, {2})
  elseif pick = 6 then circuit(x) /\ subcircuit(y)
  elseif pick = 7 then inverse(x, y)
  elseif pick = 8 then global_cardinality(x, array1d(0..2, [2, 0, -1]), y)
  elseif pick = 9 then global_cardinality(x ++ y, [0, 2], [1, 3], [2, 4])
  elseif pick = 10 then count(x, y[0], y[1]) /\ member(x, y[2])
  elseif pick = 11 then lex_less(x, y) /\ lex_lesseq(ys, xs)
  elseif pick = 12 then lex_lesseq(x, y) /\ lex_less(ys, xs)
  elseif pick = 13 then increasing(x) /\ strictly_increasing(y)
  elseif pick = 14 then increasing(xs) /\ value_precede(2, 0, y)
  elseif pick = 15 then value_precede_chain([2, -1, 0], x) /\ seq_precede_chain(y)
  elseif pick = 16 then cumulative(array1d(x), [2, 1, 2], sizes, 3)
  elseif pick = 17 then disjunctive(array1d(x), sizes)
  elseif pick = 18 then disjunctive_strict(array1d(x), sizes)
  elseif pick = 19 then diffn(array1d(x), array1d(y), [2, 1, 3], [1, 3, 2])
  elseif pick = 20 then bin_packing_load(y, x, weights)
  elseif pick = 21 then bin_packing_capa(array1d(0..2, [0, 1, 2]), x, weights)
  elseif pick = 22 then bin_packing(1, x, weights)
  elseif pick = 23 then all_different(x) /\ (lex_less(x, y) xor lex_lesseq(ys, [xs[1], xs[2]]))
  else abort("there is no such constraint")
  endif;
