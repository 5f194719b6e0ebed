use backtrail_examples::read::jobshop::{Operation, parse};

use crate::assert_refused;

#[test]
fn spellings() {
    let step = |machine, duration| Operation { machine, duration };
    for spelling in [
        "2 2\n0 3 1 4\n1 5 0 0",
        "# two jobs\n 2\t2\n\n0,3,1,4\n1;5;0;0 # the last\n",
        " +++++\n\n instance tiny\n\n +++++\n 2 x 2 (Table 1)\n 2 2\n 0 3 1 4\n 1 5 0 0\n ++ EOF ++",
    ] {
        let shops = parse(spelling).unwrap();
        assert_eq!(shops.len(), 1);
        assert_eq!(shops[0].jobs, [[step(0, 3), step(1, 4)], [step(1, 5), step(0, 0)]]);
    }
}

#[test]
fn bad_shops() {
    for (bad, message) in [
        ("just words", "there is no line \"JOBS MACHINES\""),
        ("1 1\n0 1\ninstance cut", "instance \"cut\" has no jobs"),
        ("2 2 77\n", "line 1: expected \"JOBS MACHINES\", not \"2 2 77\""),
        ("2 2\n0 1 1 1", "line 1: 2 jobs, but 1 follow"),
        ("1 2\n0 1 1 1\n0 1 1 1", "line 3: expected \"JOBS MACHINES\" after 1 jobs"),
        ("1 2\n0 1 1", "line 2: a job is 4 numbers"),
        ("1 2\n1 1 2 1", "line 2: machines run from 0 to 1, so \"2\""),
        ("1 1\n0 -1", "line 2: a duration must be a whole number"),
        ("1 1\n0 1.5", "line 2: a duration must be a whole number"),
        ("1 1\n0 1000000001", "line 2: a duration is \"1000000001\", past the limit"),
        ("101 1", "line 1: the number of jobs is \"101\", past the limit"),
        ("1 21", "line 1: the number of machines is \"21\", past the limit"),
    ] {
        assert_refused(parse(bad), message);
    }
}
