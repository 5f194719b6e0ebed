//! Items grouped by key.

pub struct Buckets<T> {
    pub items: Vec<T>,
    /// Where each key's items start, and then where the last key's end.
    pub starts: Vec<u32>,
}

impl<T: Copy + Default> Buckets<T> {
    /// A counting sort. Every item's `key` is below `keys`.
    pub fn sort(unsorted: &[T], keys: usize, key: impl Fn(&T) -> u16) -> Self {
        let mut starts = vec![0_u32; keys + 1];
        for item in unsorted {
            starts[usize::from(key(item))] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        // Filling each bucket from its end leaves its counter at its start.
        let mut items = vec![T::default(); unsorted.len()];
        for item in unsorted {
            let start = &mut starts[usize::from(key(item))];
            *start -= 1;
            items[*start as usize] = *item;
        }
        Self { items, starts }
    }

    pub fn bucket(&self, key: usize) -> &[T] {
        &self.items[self.starts[key] as usize..self.starts[key + 1] as usize]
    }
}
