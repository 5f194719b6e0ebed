include "globals.mzn";

array[1..8] of var 1..8: column;
constraint all_different(column) :: domain;
constraint all_different([column[row] + row | row in 1..8]);
constraint all_different([column[row] - row | row in 1..8]);
solve :: int_search(column, first_fail, indomain_min) satisfy;
