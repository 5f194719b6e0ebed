//! The library's predicates: the order of their arguments, and their offsets.

use crate::check;

#[test]
fn distinct_values_and_counts() {
    for strength in ["", ":: value_propagation", ":: bounds", ":: domain"] {
        check(&format!("backtrail_all_different([x,y,z]) {strength}"), |[x, y, z], _| {
            x != y && y != z && x != z
        });
    }
    check("backtrail_all_different_except([x,y],0)", |[x, y, _], _| x != y || x == 0);
    let times = |value, [x, y]: [i64; 2]| i64::from(x == value) + i64::from(y == value);
    check("backtrail_count([x,2],y,z)", |[x, y, z], _| z == times(y, [x, 2]));
    check("backtrail_global_cardinality([x,y],[2,0],[z,1])", |[x, y, z], _| {
        z == times(2, [x, y]) && times(0, [x, y]) == 1
    });
    check("backtrail_member([x,y],z)", |[x, y, z], _| z == x || z == y);
}

#[test]
fn tables_and_automata() {
    check("backtrail_table([x,y],[1,2,3,0])", |[x, y, _], _| [(1, 2), (3, 0)].contains(&(x, y)));
    check("backtrail_table([a,b],[true,false])", |_, [a, b, _]| a && !b);
    // From state 1, the symbol -1 stays and 0 leads to state 2, which only takes 0.
    let accepted = |[x, y, _]: [i64; 3], _| [(-1, 0), (0, 0)].contains(&(x, y));
    check("backtrail_regular([x,y],-1,2,[1,2,0,2],1,[2])", accepted);
    check("backtrail_automaton([x,y],[1,-1,1,1,0,2,2,0,2],1,[2])", accepted);
}

#[test]
fn permutations_count_from_their_first_index() {
    check("backtrail_circuit([x,y,z],1)", |xs, _| xs == [2, 3, 1]);
    check("backtrail_subcircuit([x,y],2) :: domain", |[x, y, _], _| x >= 2 && y >= 2 && x != y);
    check("backtrail_inverse([x,y],1,[z,1],-1) :: domain", |xs, _| xs == [0, -1, 2]);
}

#[test]
fn orders() {
    check("backtrail_lex_less([x,y],[z,0])", |[x, y, z], _| [x, y] < [z, 0]);
    check("backtrail_lex_lesseq([a,b],[c,false])", |_, [a, b, c]| [a, b] <= [c, false]);
    check("backtrail_increasing([x,y,z])", |xs, _| xs.is_sorted());
    check("backtrail_strictly_increasing([x,y])", |[x, y, _], _| x < y);
    check("backtrail_value_precede_chain([3,2],[x,y])", |[x, y, _], _| {
        x != 2 && (y != 2 || x == 3)
    });
}

#[test]
fn scheduling_and_packing() {
    let apart = |x: i64, y: i64| x + 2 <= y || y < x;
    check("backtrail_disjunctive([x,y,z],[2,1,0])", |[x, y, _], _| apart(x, y));
    check("backtrail_disjunctive_strict([x,y],[2,0])", |[x, y, _], _| y != x + 1);
    check("backtrail_cumulative([x,y],[2,1],[1,3],z)", |[x, y, z], _| {
        z == 4 || z == 3 && apart(x, y)
    });
    check("backtrail_diffn([x,y],[0,z],[2,1],[3,1])", |[x, y, z], _| {
        apart(x, y) || !(0..3).contains(&z)
    });
    check("backtrail_bin_packing([x,y],[1,3],[z,3],2)", |xs, _| xs == [2, 3, 1]);
}
