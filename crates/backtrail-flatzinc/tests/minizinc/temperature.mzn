var 0.0..100.0: celsius;
var float: fahrenheit = 1.8 * celsius + 32.0;
constraint fahrenheit >= 100.0;
