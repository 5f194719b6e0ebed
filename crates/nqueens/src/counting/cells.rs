//! The weighted sum, over the cells of one choice of rows, of white count times black count.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::blocks::{Block, Strips};
use super::colour::{Colour, Join};
use super::dense::{self, TILE};
use super::kernel::Instructions;
use super::layer::{Layer, Region};
use super::lines::LineSet;
use super::probes::Probes;
use super::sparse::{self, Hits};
use super::tables::{Tables, pairs, with_constant};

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
    tables: Tables,
    hits: Box<Hits>,
}

thread_local! {
    static SCRATCH: RefCell<(Scratch, [Vec<u32>; 2])> =
        RefCell::new((Scratch { tables: Tables::new(), hits: Hits::new() }, Default::default()));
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
    for sides in &mut colours {
        if sides.colour.join == Join::Sparse && region.even.counted < layer.even_columns.len() {
            let counted = sides.probes.filter(|probe| usize::from(probe.key) < region.even.counted);
            sides.probes = Arc::new(counted);
        }
    }
    let strips = 0..region.odd.counted.div_ceil(layer.strip_width);
    let sums = strips.into_par_iter().map(|index| {
        let strip = Strip { instructions, layer, region, index, odd_keys: layer.strip(index) };
        (!should_stop()).then(|| {
            SCRATCH.with_borrow_mut(|(scratch, counts)| strip.sum(&colours, scratch, counts))
        })
    });
    sums.sum()
}

/// Some odd keys, with every even key that counts. Its counts have a row for each odd key.
struct Strip<'a, I> {
    instructions: I,
    layer: &'a Layer,
    region: Region,
    index: usize,
    odd_keys: Range<usize>,
}

impl<I: Instructions> Strip<'_, I> {
    /// The colour with fewer queens has at most 7 and 6 on its subboards, so a count is at most
    /// 7! 6! and its weight at most 4: below 2^24. The other's are stored only if its join is
    /// dense, for at most 11 queens. Every sum is part of the total, which is below 2^58.
    fn sum(
        &self,
        [fewer, more]: &[Sides; 2],
        scratch: &mut Scratch,
        [weighted, others]: &mut [Vec<u32>; 2],
    ) -> u64 {
        self.count(fewer, scratch, weighted);
        self.instructions.enable(
            #[inline(always)]
            || self.weigh(weighted),
        );
        if more.colour.join == Join::Sparse {
            let (weighted, stride) = (&weighted[..], self.stride());
            return self.fold_pairs(more, scratch, 0, move |sum, odd, even| {
                *sum += u64::from(weighted[odd * stride + even]);
            });
        }
        self.count(more, scratch, others);
        self.instructions.enable(
            #[inline(always)]
            || weighted.iter().zip(&*others).map(|(&a, &b)| u64::from(a) * u64::from(b)).sum(),
        )
    }

    fn stride(&self) -> usize {
        self.region.even.counted.next_multiple_of(TILE)
    }

    fn count(&self, sides: &Sides, scratch: &mut Scratch, counts: &mut Vec<u32>) {
        let stride = self.stride();
        counts.clear();
        counts.resize(self.odd_keys.len() * stride, 0);
        if sides.colour.join == Join::Sparse {
            self.fold_pairs(sides, scratch, &mut counts[..], move |counts, odd, even| {
                counts[odd * stride + even] += 1;
            });
            return;
        }
        let (instructions, even_keys) = (self.instructions, self.region.even.counted);
        let probes = &*sides.probes;
        let counts_at_all = |block: &&Block| {
            self.odd_keys.start + usize::from(block.keys[0]) < self.region.odd.counted
        };
        for block in sides.strips.0[self.index].iter().take_while(counts_at_all) {
            let tables = self.tables(sides, block, &mut scratch.tables);
            with_constant!(
                PAIRS = pairs(sides.probe_rows),
                instructions.enable(
                    #[inline(always)]
                    || dense::join::<PAIRS>(instructions, tables, probes, block, even_keys, counts)
                )
            );
        }
    }

    /// Passes the odd and even key of each compatible pair to `add`.
    fn fold_pairs<T>(
        &self,
        sides: &Sides,
        Scratch { tables, hits }: &mut Scratch,
        mut state: T,
        add: impl Fn(&mut T, usize, usize) + Copy,
    ) -> T {
        let (instructions, probes) = (self.instructions, &*sides.probes);
        for block in &sides.strips.0[self.index] {
            let tables = self.tables(sides, block, tables);
            state = with_constant!(
                PAIRS = pairs(sides.probe_rows),
                instructions.enable(
                    #[inline(always)]
                    || sparse::join::<PAIRS, T>(
                        instructions,
                        tables,
                        probes,
                        block,
                        hits,
                        state,
                        add
                    )
                )
            );
        }
        state
    }

    fn tables<'t>(&self, sides: &Sides, block: &Block, tables: &'t mut Tables) -> &'t Tables {
        self.instructions.enable(
            #[inline(always)]
            || tables.fill(block, &sides.colour.even_columns, sides.probe_rows),
        );
        tables
    }

    #[inline(always)]
    fn weigh(&self, counts: &mut [u32]) {
        let Region { even, odd } = self.region;
        for (row, odd_key) in counts.chunks_exact_mut(self.stride()).zip(self.odd_keys.clone()) {
            let times = u32::from(odd_key < odd.counted);
            let doubled = if odd_key < odd.doubled { even.doubled as u32 } else { 0 };
            for ((count, weight), even_key) in row.iter_mut().zip(&self.layer.even_weights).zip(0..)
            {
                *count *= weight * (times + u32::from(even_key < doubled));
            }
        }
    }
}
