//! What all the examples share: encodings, exit statuses and pipes.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::{answer, program, run};

const HOUSE: &str = include_str!("../../puzzles/house.non");

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let utf16 = format!("\u{feff}{HOUSE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved: [Vec<u8>; 4] = [
        format!("\u{feff}{}\x1a", HOUSE.replace('\n', "\r\n")).into(),
        HOUSE.replace('\n', "\r").into(),
        [b"copyright \xa9\n", HOUSE.as_bytes()].concat(),
        utf16,
    ];
    for bytes in saved {
        assert_eq!(answer("nonogram", &["-"], bytes), answer("nonogram", &["-"], HOUSE));
    }
}

#[test]
fn bad_input_is_named_and_has_status_2() {
    let cases: [(&str, &[&str], &str, &str); 8] = [
        ("sudoku", &["no-such-file"], "", "no-such-file"),
        ("sudoku", &["--generate", "--size", "6"], "", "4, 9, 16"),
        ("sudoku", &["-"], "", "no puzzle"),
        ("colouring", &["-"], "12\np edge 2 1\n\0\x7f", "line 3: binary"),
        ("colouring", &["-", "--time-limit", "soon"], "", "seconds"),
        ("cryptarithm", &["A * B = C"], "", "'*'"),
        ("hitori", &["-"], "1 2\n2", "line 2"),
        ("golomb", &["31"], "", "30"),
    ];
    for (name, args, input, cause) in cases {
        let run = run(name, args, input);
        assert!(run.status == 2 && run.err.contains(cause), "{name}: {run:?}");
    }
}

#[test]
fn a_stop_never_passes_for_an_answer() {
    for name in ["golomb", "hitori", "knights_tour", "queens_propagator", "skyscrapers"] {
        let run = run(name, &["--time-limit", "0"], "");
        assert!(run.status == 3 && run.out.is_empty() && run.err.starts_with("stopped"), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = Command::new(program("sudoku"));
    command.arg("-").stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
    drop(reader);
    let mut child = command.spawn().unwrap();
    // More output than a pipe holds, in case another test's child has inherited the reader.
    child.stdin.take().unwrap().write_all("1234............\n".repeat(5000).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_a_clean_stop() {
    let mut capped = assert_cmd::Command::new("sh");
    capped.args(["-c", "ulimit -v 30000; exec \"$0\" /dev/zero"]).arg(program("sudoku"));
    let stopped = capped.assert().code(3);
    assert!(stopped.get_output().stderr.starts_with(b"stopped: out of memory"));
}

#[test]
fn a_header_or_a_size_of_a_billion_is_refused() {
    let cases = [
        ("colouring", "-", "p edge 1000000000 1"),
        ("jobshop", "-", "1000000000 2"),
        ("nonogram", "-", "height 1000000000"),
        ("golomb", "1000000000", ""),
        ("knights_tour", "1000000000", ""),
        ("queens_propagator", "1000000000", ""),
    ];
    for (name, argument, input) in cases {
        let run = run(name, &[argument], input);
        assert!(run.status == 2 && run.err.contains("1000000000"), "{name}: {run:?}");
    }
}
