use backtrail_examples::read::sudoku::{parse, symbol};

/// Line 1 to 3 are 9x9, line 4 is 4x4 and line 5 is 16x16.
fn puzzle(line: usize) -> &'static str {
    include_str!("../../puzzles/sudoku.txt").lines().nth(line).unwrap()
}

/// Each puzzle's givens on one line, or its error.
fn read(text: &str) -> Vec<String> {
    let entries = parse(text).into_iter().map(|entry| {
        let (_, puzzle) = entry.map_err(|error| error.to_string())?;
        let mut cells = vec![vec!['.'; puzzle.size()]; puzzle.size()];
        for clue in puzzle.clues().filter(|clue| clue.given) {
            cells[clue.cell.0][clue.cell.1] = symbol(clue.digit.into());
        }
        Ok(String::from_iter(cells.concat()))
    });
    entries.map(|entry| entry.unwrap_or_else(|error| error)).collect()
}

/// Joins the cells with a gap each between cells, boxes, rows and bands.
fn draw(puzzle: &str, cell: fn(char) -> String, gaps: [&str; 4]) -> String {
    let side = puzzle.len().isqrt().isqrt();
    let join = |parts: Vec<String>, gap| parts.chunks(side).map(|group| group.join(gap)).collect();
    gaps.into_iter().fold(puzzle.chars().map(cell).collect(), join).concat()
}

fn grid(puzzle: &str) -> String {
    draw(puzzle, String::from, ["", "", "\n", "\n"])
}

#[test]
fn every_size_is_read_in_every_layout() {
    let layouts = [
        ["", "", "", ""],
        ["", "", "\n", "\n"],
        [" ", "  ", "\n", "\n\n"],
        [",", ",", "\n", "\n"],
        ["", "|", "\n", "\n---+---+---\n"],
        [" ", " | ", " |\n| ", " |\n*-------*\n| "],
        ["", "", "\n\n", "\n\n"],
        [",", ",", "\n", "\n,,,,,,,,\n"],
    ];
    let cells: [fn(char) -> String; 3] = [
        String::from,
        |c| c.to_ascii_uppercase().to_string().replace('.', "0"),
        |c| c.to_string().replace('.', "_"),
    ];
    for puzzle in [1, 4, 5].map(puzzle) {
        for text in layouts.iter().flat_map(|&gaps| cells.map(|cell| draw(puzzle, cell, gaps))) {
            assert_eq!(read(&format!("{text}\n{text}")), [puzzle; 2], "{text}");
        }
    }
}

#[test]
fn blanks_headers_and_other_fields() {
    let puzzle = puzzle(1);
    let blanks = ["0", "X", "x", "*", "_", " "].map(|blank| puzzle.replace('.', blank));
    let others = [
        format!("00015097c6c3 {puzzle}  7.2"),
        format!("{puzzle}:1:{}", "123456789".repeat(9)),
        format!("puzzle,rating\n\"{puzzle}\",7 # 1 2 3"),
        format!("#A Setter\n#B03-08-2006\n[Puzzle]\n{}", grid(puzzle)),
        format!("```text\n{}\n```", grid(puzzle)),
        format!("Grid 01\n{}", grid(puzzle)),
        draw(puzzle, String::from, ["", "", " ", " "]),
        draw(puzzle, |c| c.to_string().replace('.', ""), [";", ";", "\n", "\n"]),
        draw(puzzle, |c| format!("u{c}").replace("u.", "1259"), [" ", " ", "\n", "\n"]),
        draw(puzzle, |c| format!("{:9}", c.to_string().replace('.', "37")), ["", "", "\n", "\n"]),
    ];
    for text in blanks.iter().chain(&others) {
        assert_eq!(read(text), [puzzle], "{text}");
    }
}

#[test]
fn sixteen_cells_are_a_row_or_a_puzzle() {
    assert_eq!(read(&[puzzle(4); 16].join("\n")), [puzzle(4); 16]);
    let number = |c: char| c.to_digit(17).unwrap_or(0).to_string();
    assert_eq!(read(&draw(puzzle(5), number, [" ", " ", "\n", "\n"])), [puzzle(5)]);
}

#[test]
fn a_damaged_puzzle_is_reported_between_its_neighbours() {
    let (good, rows) = (puzzle(1), grid(puzzle(2)));
    let cases = [
        (good[1..].to_owned(), "line 11: 80 cells"),
        (format!("{}:1:{good}", &good[1..]), "line 11: 80 cells"),
        (format!("{}oops", &good[4..]), "line 11: 'o' is not"),
        (format!("a{}", &good[1..]), "line 11: r1c1=a is too large for 9x9"),
        (format!("0{}", &puzzle(5)[1..]), "line 11: 0 may be a digit"),
        (rows[10..].to_owned(), "line 11: a grid of 9 columns has 8 rows"),
        (format!("{}{}", &rows[..20], &rows[21..]), "line 13: this row has 8 cells"),
        (format!("{}?{}", &rows[..20], &rows[21..]), "line 13: '?' is not"),
        (format!("{}n/a . . . . . . . .", &rows[..80]), "line 19: \"n/a\" is not"),
        (".".repeat(625), "line 11: 625 cells"),
    ];
    for (bad, message) in cases {
        let read = read(&format!("{0}\n\n{bad}\n\n{0}", grid(good)));
        assert!(read.len() == 3 && read[1].starts_with(message), "{read:?}");
        assert_eq!([&read[0], &read[2]], [good; 2]);
    }
}

#[test]
fn a_short_band_does_not_borrow_from_the_next_grid() {
    let banded = draw(puzzle(1), String::from, ["", "", "\n", "\n\n"]);
    let read = read(&[&banded, &banded[10..], &banded].join("\n\n"));
    assert_eq!(read, [puzzle(1), "line 13: a grid of 9 columns has 8 rows", puzzle(1)]);
}

#[test]
fn empty_cells_make_a_row_unless_blanks_are_written_out() {
    assert_eq!(read("1,2,3,4\n,,,\n2,1,4,3\n,,,"), ["1234....2143...."]);
    assert_eq!(read("1,2,3,.\n,,,\n2,,4,3\n,,,"), ["123.....2.43...."]);
    assert_eq!(read("Mine,,,\n,,,\n1,2,3,.\n.,.,.,.\n2,1,4,3\n.,.,.,."), ["123.....2143...."]);
}
