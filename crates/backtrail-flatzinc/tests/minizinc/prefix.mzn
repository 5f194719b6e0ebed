% A reified order whose answer is known, which the standard decomposition cannot compile.
include "globals.mzn";

var -1..1: x;
var bool: is_less;
constraint is_less <-> lex_less([x], [x, -1]);
