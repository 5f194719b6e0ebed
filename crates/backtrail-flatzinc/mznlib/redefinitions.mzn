% Set variables become Booleans.
include "nosets.mzn";

% Half-reified forms, where they are cheaper than the full ones. A full reification of a
% comparison with a constant costs nothing: it becomes a literal.
predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate set_in_imp(var int: x, set of int: S, var bool: r);

% The solver refuses any float variable. These refuse the usual ones sooner, at the model's line.
predicate backtrail_no_floats() = abort("Backtrail does not support float variables");
predicate int2float(var int: x, var float: y) = backtrail_no_floats();
predicate float_abs(var float: a, var float: b) = backtrail_no_floats();
predicate float_eq(var float: a, var float: b) = backtrail_no_floats();
predicate float_le(var float: a, var float: b) = backtrail_no_floats();
predicate float_lt(var float: a, var float: b) = backtrail_no_floats();
predicate float_ne(var float: a, var float: b) = backtrail_no_floats();
predicate float_plus(var float: a, var float: b, var float: c) = backtrail_no_floats();
predicate float_times(var float: a, var float: b, var float: c) = backtrail_no_floats();
predicate float_div(var float: a, var float: b, var float: c) = backtrail_no_floats();
predicate float_min(var float: a, var float: b, var float: c) = backtrail_no_floats();
predicate float_max(var float: a, var float: b, var float: c) = backtrail_no_floats();
predicate float_sqrt(var float: a, var float: b) = backtrail_no_floats();
predicate float_pow(var float: a, var float: b, var float: c) = backtrail_no_floats();
predicate float_lin_eq(array[int] of float: as, array[int] of var float: bs, float: c) =
  backtrail_no_floats();
predicate float_lin_le(array[int] of float: as, array[int] of var float: bs, float: c) =
  backtrail_no_floats();
predicate float_lin_lt(array[int] of float: as, array[int] of var float: bs, float: c) =
  backtrail_no_floats();
predicate float_lin_ne(array[int] of float: as, array[int] of var float: bs, float: c) =
  backtrail_no_floats();
