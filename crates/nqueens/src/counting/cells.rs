//! The weighted sum, over the cells of one choice of rows, of white count times black count.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::bits::WORDS;
use super::blocks::{Block, Strips};
use super::colour::{Colour, Join};
use super::counts::{Counts, TILE, dot};
use super::dense;
use super::kernel::Instructions;
use super::layer::{Layer, Region};
use super::lines::LineSet;
use super::probes::Probes;
use super::sparse::{self, Batch};
use super::tables::{Tables, pairs};

/// A strip's last block is often less than half full.
const HALF: usize = WORDS / 2;

pub type ShouldStop<'a> = dyn Fn() -> bool + Sync + 'a;

/// One colour's placements on one choice of rows.
pub struct Sides<'a> {
    pub colour: &'a Colour<'a>,
    pub probe_rows: LineSet,
    pub probes: Arc<Probes>,
    pub strips: Arc<Strips>,
}

/// A thread's working memory.
struct Scratch {
    tables: Box<Tables>,
    batch: Box<Batch>,
}

thread_local! {
    static SCRATCH: RefCell<(Scratch, [Counts; 2])> =
        RefCell::new((Scratch { tables: Tables::new(), batch: Batch::new() }, Default::default()));
}

/// The sum over `region`, or nothing if it was told to stop.
pub fn sum(
    instructions: impl Instructions,
    layer: &Layer,
    region: Region,
    mut colours: [Sides; 2],
    should_stop: &ShouldStop,
) -> Option<u64> {
    colours.sort_by_key(|sides| sides.colour.queens);
    let strips = 0..region.odd.counted.div_ceil(layer.strip_width);
    let sums = strips.into_par_iter().map(|index| {
        let strip = Strip { instructions, layer, region, index, odd_keys: layer.strip(index) };
        (!should_stop()).then(|| {
            SCRATCH.with_borrow_mut(|(scratch, counts)| strip.sum(&colours, scratch, counts))
        })
    });
    sums.sum()
}

/// Some odd keys, with every even key that counts.
struct Strip<'a, I> {
    instructions: I,
    layer: &'a Layer,
    region: Region,
    index: usize,
    odd_keys: Range<usize>,
}

impl<I: Instructions> Strip<'_, I> {
    /// Only a dense join stores counts, for at most 7 queens on each subboard, so a count is at most
    /// 7! 7!, below 2^25. Every sum is part of the total, which is below 2^58.
    fn sum(
        &self,
        [fewer, more]: &[Sides; 2],
        scratch: &mut Scratch,
        [counts, others]: &mut [Counts; 2],
    ) -> u64 {
        self.join_densely(fewer, &mut scratch.tables, counts);
        let Region { even, odd } = self.region;
        let in_strip = |cutoff: usize| {
            cutoff.clamp(self.odd_keys.start, self.odd_keys.end) - self.odd_keys.start
        };
        let (doubled, counted) = (in_strip(odd.doubled), in_strip(odd.counted));
        let even_weights = &self.layer.even_weights[..];
        let weight = move |even_key: usize, odd_is_doubled: bool| {
            u64::from(even_weights[even_key])
                << u8::from(odd_is_doubled & (even_key < even.doubled))
        };
        if more.colour.join == Join::Sparse {
            let counts = counts.reader();
            return self.join_sparsely(more, scratch, move |odd_key, even_key| {
                let count = u64::from(counts(odd_key, even_key));
                count * weight(even_key, odd_key < doubled) * u64::from(odd_key < counted)
            });
        }
        let mut sum = 0;
        self.join_densely(more, &mut scratch.tables, others);
        for index in 0..even.counted.div_ceil(TILE) {
            let (these, those) = (&*counts.column(index), &*others.column(index));
            for (odd_keys, is_doubled) in [(0..doubled, true), (doubled..counted, false)] {
                let products = self.instructions.enable(
                    #[inline(always)]
                    || dot(&these[odd_keys.clone()], &those[odd_keys]),
                );
                for (product, key) in products.into_iter().zip(TILE * index..even.counted) {
                    sum += product * weight(key, is_doubled);
                }
            }
        }
        sum
    }

    fn join_densely(&self, sides: &Sides, tables: &mut Tables, counts: &mut Counts) {
        counts.reset(self.odd_keys.len(), self.region.even.counted);
        for block in &sides.strips.0[self.index] {
            let wanted_from = |word: usize| {
                let odd_key = self.odd_keys.start + usize::from(block.keys[64 * word]);
                block.filled.0[word] != 0 && odd_key < self.region.odd.counted
            };
            if !wanted_from(0) {
                break;
            }
            let join = match (pairs(sides.probe_rows), wanted_from(HALF)) {
                (1, _) => dense::join::<1, WORDS>,
                (2, false) => dense::join::<2, HALF>,
                (2, true) => dense::join::<2, WORDS>,
                (3, false) => dense::join::<3, HALF>,
                (3, true) => dense::join::<3, WORDS>,
                (4, _) => dense::join::<4, WORDS>,
                _ => unreachable!("a dense join has at most seven queens on a subboard"),
            };
            let tables = self.tables(sides, block, tables);
            join(self.instructions, tables, &sides.probes, block, self.region.even.counted, counts);
        }
    }

    fn join_sparsely(
        &self,
        sides: &Sides,
        scratch: &mut Scratch,
        found: impl Fn(usize, usize) -> u64 + Copy,
    ) -> u64 {
        let join = match pairs(sides.probe_rows) {
            3 => sparse::join::<3>,
            4 => sparse::join::<4>,
            5 => sparse::join::<5>,
            6 => sparse::join::<6>,
            7 => sparse::join::<7>,
            _ => unreachable!("a sparse join has from 6 to 14 queens on a subboard"),
        };
        let (even_keys, batch) = (self.region.even.counted, &mut *scratch.batch);
        let sums = sides.strips.0[self.index].iter().map(|block| {
            let tables = self.tables(sides, block, &mut scratch.tables);
            join(self.instructions, tables, &sides.probes, block, even_keys, batch, found)
        });
        sums.sum()
    }

    fn tables<'t>(&self, sides: &Sides, block: &Block, tables: &'t mut Tables) -> &'t Tables {
        self.instructions.enable(
            #[inline(always)]
            || tables.fill(block, &sides.colour.even_columns, sides.probe_rows),
        );
        tables
    }
}
