//! Every builtin against its definition.

use crate::check;

type Meaning = fn([i64; 3], [bool; 3]) -> bool;

#[test]
fn tests_hold_plainly_reified_and_half_reified() {
    let tests: [(&str, &str, Meaning); 16] = [
        ("int_eq", "x,y", |[x, y, _], _| x == y),
        ("int_ne", "x,y", |[x, y, _], _| x != y),
        ("int_le", "x,y", |[x, y, _], _| x <= y),
        ("int_lt", "x,y", |[x, y, _], _| x < y),
        ("int_eq", "y,2", |[_, y, _], _| y == 2),
        ("int_ne", "2,y", |[_, y, _], _| y != 2),
        ("int_lt", "0,x", |[x, ..], _| 0 < x),
        ("int_le", "x,0", |[x, ..], _| x <= 0),
        ("int_lin_eq", "[2,-3,1],[x,y,z],1", |[x, y, z], _| 2 * x - 3 * y + z == 1),
        ("int_lin_ne", "[2,1],[x,3],1", |[x, ..], _| 2 * x + 3 != 1),
        ("int_lin_le", "[2,-3,1],[x,y,x],1", |[x, y, _], _| 3 * x - 3 * y <= 1),
        ("set_in", "x,{-1,1,2}", |[x, ..], _| [-1, 1, 2].contains(&x)),
        ("bool_eq", "a,b", |_, [a, b, _]| a == b),
        ("bool_le", "a,b", |_, [a, b, _]| a <= b),
        ("bool_lt", "a,b", |_, [a, b, _]| !a && b),
        ("bool_clause", "[a,false],[b]", |_, [a, b, _]| a || !b),
    ];
    for (name, arguments, holds) in tests {
        check(&format!("{name}({arguments})"), holds);
        check(&format!("{name}_reif({arguments},c)"), |xs, bs| bs[2] == holds(xs, bs));
        check(&format!("{name}_imp({arguments},c)"), |xs, bs| !bs[2] || holds(xs, bs));
    }
}

#[test]
fn connectives_end_in_their_truth() {
    let connectives: [(&str, &str, Meaning); 7] = [
        ("bool_and", "a,b", |_, [a, b, _]| a && b),
        ("bool_or", "a,b", |_, [a, b, _]| a || b),
        ("bool_xor", "a,b", |_, [a, b, _]| a != b),
        ("array_bool_and", "[a,b,true]", |_, [a, b, _]| a && b),
        ("array_bool_or", "[a,b]", |_, [a, b, _]| a || b),
        ("array_bool_and", "[]", |_, _| true),
        ("array_bool_or", "[]", |_, _| false),
    ];
    for (name, arguments, holds) in connectives {
        check(&format!("{name}({arguments},c)"), |xs, bs| bs[2] == holds(xs, bs));
        check(&format!("{name}_imp({arguments},c)"), |xs, bs| !bs[2] || holds(xs, bs));
    }
}

#[test]
fn other_builtins_on_booleans() {
    check("bool_xor(a,b)", |_, [a, b, _]| a != b);
    check("bool_not(a,b)", |_, [a, b, _]| a != b);
    check("bool2int(a,x)", |[x, ..], [a, ..]| x == i64::from(a));
    check("array_bool_xor([a,b,c,true,a])", |_, [_, b, c]| b == c);
    check("array_bool_xor([])", |_, _| false);
    check("bool_lin_le([2,-1],[a,b],0)", |_, [a, ..]| !a);
    check("bool_lin_eq([2,-1],[a,b],x)", |[x, ..], [a, b, _]| x == 2 * i64::from(a) - i64::from(b));
    check("array_bool_element(x,[true,false],a)", |[x, ..], [a, ..]| x == if a { 1 } else { 2 });
    check("array_var_bool_element(x,[a,b],c)", |[x, ..], [a, b, c]| {
        x == 1 && a == c || x == 2 && b == c
    });
}

#[test]
fn functions_are_false_where_they_are_undefined() {
    let power = |x: i64, y: i64| match x.pow(y.unsigned_abs() as u32) {
        power if y < 0 => 1_i64.checked_div(power),
        power => Some(power),
    };
    check("int_plus(x,y,z)", |[x, y, z], _| x + y == z);
    check("int_times(x,y,z)", |[x, y, z], _| x * y == z);
    check("int_div(x,y,z)", |[x, y, z], _| x.checked_div(y) == Some(z));
    check("int_mod(x,y,z)", |[x, y, z], _| x.checked_rem(y) == Some(z));
    check("int_pow(x,y,z)", |[x, y, z], _| power(x, y) == Some(z));
    check("int_pow_fixed(x,2,z)", |[x, _, z], _| x * x == z);
    check("int_abs(x,z)", |[x, _, z], _| x.abs() == z);
    check("int_min(x,y,z)", |[x, y, z], _| x.min(y) == z);
    check("int_max(x,y,z)", |[x, y, z], _| x.max(y) == z);
    check("array_int_minimum(x,[y,z,1])", |[x, y, z], _| x == y.min(z).min(1));
    check("array_int_maximum(x,[y,z,1])", |[x, y, z], _| x == y.max(z).max(1));
    check("array_int_element(x,[4,0],z)", |[x, _, z], _| [(1, 4), (2, 0)].contains(&(x, z)));
    check("array_var_int_element(x,[y,2],z)", |[x, y, z], _| [(1, y), (2, 2)].contains(&(x, z)));
}

#[test]
fn an_equation_keeps_its_meaning_as_a_table() {
    check("int_lin_eq([3,0,-2,1],[x,y,z,1],2) :: domain", |[x, _, z], _| 3 * x - 2 * z == 1);
    check("int_lin_eq([2,1,1],[x,y,x],1) :: domain", |[x, y, _], _| 3 * x + y == 1);
    check("int_lin_eq([2,2],[x,y],1) :: domain", |_, _| false);
}
