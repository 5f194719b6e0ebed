% Four jobs share two workers. The two long jobs also need the one oven, so it takes 3 + 4 hours.
include "globals.mzn";

array[1..4] of int: hours = [3, 4, 2, 2];
array[1..4] of var 0..20: start;
var int: end;
constraint cumulative(start, hours, [1, 1, 1, 1], 2);
constraint disjunctive(start[1..2], hours[1..2]);
constraint forall (job in 1..4) (start[job] + hours[job] <= end);
solve minimize end;
output ["end = \(end)\n"];
