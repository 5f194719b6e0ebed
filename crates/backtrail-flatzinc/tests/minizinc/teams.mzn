% A set variable: the ways to pick three of six people, but not both 1 and 2.
var set of 1..6: team;
constraint card(team) = 3 /\ not ({1, 2} subset team);
