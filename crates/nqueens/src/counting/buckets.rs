//! Items grouped by a small number.

use std::ops::Range;

pub struct Buckets<T> {
    items: Vec<T>,
    /// Where each bucket starts, and then where the last one ends.
    starts: Vec<u32>,
}

impl<T: Copy + Default> Buckets<T> {
    /// A counting sort. `place` gives an entry's bucket, below `buckets`, and the item to keep.
    pub fn sort<E>(entries: &[E], buckets: usize, place: impl Fn(&E) -> (usize, T)) -> Self {
        let mut starts = vec![0_u32; buckets + 1];
        for entry in entries {
            starts[place(entry).0] += 1;
        }
        for bucket in 0..buckets {
            starts[bucket + 1] += starts[bucket];
        }
        // Filling each bucket from its end leaves its counter at its start.
        let mut items = vec![T::default(); entries.len()];
        for (bucket, item) in entries.iter().map(place) {
            starts[bucket] -= 1;
            items[starts[bucket] as usize] = item;
        }
        Self { items, starts }
    }

    pub fn filter(&self, keep: impl Fn(&T) -> bool) -> Self {
        let mut items = vec![T::default(); self.items.len()];
        let mut starts = Vec::with_capacity(self.starts.len());
        let mut kept = 0;
        starts.push(0);
        for bucket in self.iter() {
            for item in bucket {
                // Writing every item spares a branch that could not be predicted.
                items[kept] = *item;
                kept += usize::from(keep(item));
            }
            starts.push(kept as u32);
        }
        items.truncate(kept);
        Self { items, starts }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of some adjacent buckets.
    #[inline(always)]
    pub fn span(&self, buckets: Range<usize>) -> &[T] {
        &self.items[self.starts[buckets.start] as usize..self.starts[buckets.end] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.count()).map(|bucket| self.span(bucket..bucket + 1))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.items) + size_of_val(&*self.starts)
    }
}
