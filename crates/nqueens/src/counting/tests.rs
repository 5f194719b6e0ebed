//! Parts of counts that are too long to run whole, against plain backtracking.

use oorandom::Rand32;

use super::bits::{Bits, WORDS};
use super::cache::Room;
use super::cells::{self, Sides};
use super::colour::{Colour, Join, Shade, most_dense_queens};
use super::counts::{Counts, TILE};
use super::dense;
use super::kernel::{Instructions, Job, Kernel};
use super::layer::{Cutoffs, Layer, Region, odd_queens};
use super::lines::{LineSet, Parity, WhiteLines};
use super::subboard::{Subboard, estimate_placements};
use super::tables::Tables;

fn with_each_kernel(job: impl Job + Copy) {
    for kernel in Kernel::available() {
        kernel.run(job).unwrap();
    }
}

/// The ways to put queens of one colour on the lines that a cell gives that colour.
fn backtrack(n: usize, shade: Shade, rows: WhiteLines, columns: WhiteLines) -> u64 {
    fn extend(rows: &[usize], columns: &[usize], odd: usize, taken: [u64; 3]) -> u64 {
        let Some((&row, later)) = rows.split_first() else { return 1 };
        let ways = columns.iter().filter(|&column| (row + column) % 2 == odd).map(|&column| {
            let [a, b, c] = [1 << column, 1 << (row + column), 1 << (32 + row - column)];
            match taken[0] & a | taken[1] & b | taken[2] & c {
                0 => extend(later, columns, odd, [taken[0] | a, taken[1] | b, taken[2] | c]),
                _ => 0,
            }
        });
        ways.sum()
    }
    let lines = |white: WhiteLines| -> Vec<_> {
        let is_white = |line: usize| [white.even, white.odd][line % 2] >> (line / 2) & 1 == 1;
        (0..n).filter(|&line| is_white(line) == (shade == Shade::White)).collect()
    };
    extend(&lines(rows), &lines(columns), usize::from(shade == Shade::Black), [0; 3])
}

/// Some rows, and a layer cut down to a few sets of columns.
fn sample(n: usize, even_queens: usize, random: &mut Rand32) -> (WhiteLines, Layer) {
    let mut pick = |parity: Parity, size, amount| -> Vec<LineSet> {
        let mut sets: Vec<_> = parity.sets(n, size).collect();
        (0..amount)
            .map(|_| sets.swap_remove(random.rand_range(0..sets.len() as u32) as usize))
            .collect()
    };
    let (even, odd) =
        (pick(Parity::Even, even_queens, 11), pick(Parity::Odd, odd_queens(n, even_queens), 6));
    let layer = Layer {
        n,
        even_columns: even[1..].to_vec(),
        odd_columns: odd[1..].to_vec(),
        even_weights: (0..10).map(|key| 1 + key % 2).collect(),
        strip_width: 3,
    };
    (WhiteLines { even: even[0], odd: odd[0] }, layer)
}

#[test]
fn sampled_cells_of_large_boards_match_backtracking() {
    #[derive(Clone, Copy)]
    struct Check<'a>(&'a Layer, &'a [Colour<'a>; 2], WhiteLines, u64);
    const REGION: Region = Region {
        even: Cutoffs { doubled: 2, counted: 9 },
        odd: Cutoffs { doubled: 1, counted: 4 },
    };
    impl Job for Check<'_> {
        fn run(self, instructions: impl Instructions) {
            let Self(layer, [white, black], rows, expected) = self;
            let sides = [(white, rows), (black, rows.complement(layer.n))].map(|(colour, rows)| {
                let is_white = std::ptr::eq(colour, white);
                let (probe_rows, others) =
                    if is_white { (rows.even, rows.odd) } else { (rows.odd, rows.even) };
                Sides {
                    colour,
                    probe_rows,
                    probes: colour.probes(probe_rows),
                    strips: colour.strips(others),
                }
            });
            let sum = cells::sum(instructions, layer, REGION, sides, &|| false);
            assert_eq!(sum, Some(expected), "n = {}", layer.n);
        }
    }

    let mut random = Rand32::new(1);
    for n in 21..=27_usize {
        // The most balanced layer, and the first where black's join is sparse.
        let sparse = (n + n % 2 - most_dense_queens(n) - 1) / 2;
        for (even_queens, join) in [((n + 2) / 4, None), (sparse, Some(Join::Sparse))] {
            // A sum of zero would prove little.
            let samples = std::iter::repeat_with(|| sample(n, even_queens, &mut random));
            let mut sums =
                samples.map(|(rows, layer)| (weighted_sum(&layer, rows, REGION), rows, layer));
            let (expected, rows, layer) = sums.find(|&(sum, ..)| sum > 0).unwrap();
            let room = Room::new(usize::MAX);
            let colours =
                [Shade::White, Shade::Black].map(|shade| Colour::new(shade, &layer, &room));
            assert!(join.is_none_or(|join| colours[1].join == join));
            with_each_kernel(Check(&layer, &colours, rows, expected));
        }
    }
}

fn weighted_sum(layer: &Layer, rows: WhiteLines, region: Region) -> u64 {
    let mut sum = 0;
    for (i, &even) in layer.even_columns[..region.even.counted].iter().enumerate() {
        for (j, &odd) in layer.odd_columns[..region.odd.counted].iter().enumerate() {
            let count = |shade| backtrack(layer.n, shade, rows, WhiteLines { even, odd });
            let times = if i < region.even.doubled && j < region.odd.doubled { 2 } else { 1 };
            sum += times
                * u64::from(layer.even_weights[i])
                * count(Shade::White)
                * count(Shade::Black);
        }
    }
    sum
}

#[test]
fn counts_too_large_for_a_byte_are_exact() {
    #[derive(Clone, Copy)]
    struct Check;
    impl Job for Check {
        fn run(self, instructions: impl Instructions) {
            // Seven queens against three, whose six placements at most share one byte.
            let layer = |even_queens| sample(27, even_queens, &mut Rand32::new(2)).1;
            let layer = Layer { odd_columns: layer(4).odd_columns, ..layer(7) };
            let rows = WhiteLines { even: 0b11_0100_1001_0101, odd: 0b1_0000_0000_0011 };
            let room = Room::new(0);
            let white = Colour::new(Shade::White, &layer, &room);
            let (mut tables, mut counts) = (Tables::new(), Counts::default());
            counts.reset(layer.strip_width, TILE);
            for block in &white.strips(rows.odd).0[0] {
                tables.fill(block, &white.even_columns, rows.even);
                let probes = white.probes(rows.even);
                dense::join::<4, WORDS>(instructions, &tables, &probes, block, TILE, &mut counts);
            }
            for (tile, &odd) in counts.column(0).iter().zip(&layer.odd_columns) {
                for (&count, &even) in tile.iter().zip(&layer.even_columns) {
                    let expected = backtrack(27, Shade::White, rows, WhiteLines { even, odd });
                    assert_eq!(u64::from(count), expected);
                }
            }
            assert!(counts.column(0).as_flattened().iter().any(|&count| count > 255));
        }
    }
    with_each_kernel(Check);
}

#[test]
fn each_kernel_sees_every_lane() {
    #[derive(Clone, Copy)]
    struct Check;
    impl Job for Check {
        fn run(self, instructions: impl Instructions) {
            for (word, bit) in (0..64).flat_map(|word| (0..64).map(move |bit| (word, bit))) {
                let mut vectors = [Bits::ZERO; 8];
                vectors[word / WORDS].0[word % WORDS] = 1 << bit;
                assert_eq!(instructions.nonzero_words(&vectors), 1 << word);
            }
            for byte in 0..=u8::MAX {
                let bytes =
                    |word: usize| std::array::from_fn(|place| byte ^ (8 * word + place) as u8);
                let bits = Bits(std::array::from_fn(|word| u64::from_le_bytes(bytes(word))));
                for (word, counted) in
                    instructions.count_ones_by_byte(bits).0.into_iter().enumerate()
                {
                    assert_eq!(
                        counted.to_le_bytes().map(u32::from),
                        bytes(word).map(u8::count_ones)
                    );
                    let sums = bytes(word).map(|byte| u32::from(byte) + 70_000);
                    assert_eq!(instructions.add_bytes([70_000; 8], bits.0[word]), sums);
                }
            }
        }
    }
    with_each_kernel(Check);
}

/// The memory limit rests on this.
#[test]
fn lists_are_not_much_longer_than_estimated() {
    let subboard = Subboard::new(19, Parity::Even, Parity::Even, 0..1 << 10);
    for rows in 0..1 << 10 {
        let placements = subboard.placements(rows, |_, _| ()).len() as f64;
        assert!(placements <= 1.1 * estimate_placements(rows, 10), "{rows:b}: {placements}");
    }
}
