//! The propagators that are waiting to run.

use super::propagator::{Changes, FIXED, Priority};

/// A propagator, as a variable that it watches knows it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watcher {
    pub propagator: u32,
    pub changes: Changes,
    pub priority: Priority,
}

/// First in, first out within each priority.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// By propagator. Waiting, running or retired: in each case a wake-up does nothing.
    busy: Vec<bool>,
    /// A ring for each priority, interleaved. The length is a power of two.
    rings: Vec<[u32; 4]>,
    heads: [u32; 4],
    tails: [u32; 4],
    length: u32,
    /// In order of retirement, so that backtracking can bring them back.
    retired: Vec<u32>,
}

impl Queue {
    pub fn new(propagators: usize) -> Self {
        let rings = vec![[0; 4]; (propagators + 1).next_power_of_two()];
        Self { busy: vec![false; propagators], rings, ..Self::default() }
    }

    #[inline(always)]
    pub fn wake(&mut self, propagator: u32, priority: Priority) {
        let busy = &mut self.busy[propagator as usize];
        if !*busy {
            *busy = true;
            let (tail, last) = (&mut self.tails[priority as usize], self.rings.len() - 1);
            self.rings[*tail as usize & last][priority as usize] = propagator;
            *tail = tail.wrapping_add(1);
            self.length += 1;
        }
    }

    /// Those that watch only for fixing must come last.
    #[inline(always)]
    pub fn wake_watchers(&mut self, watchers: &[Watcher], changes: Changes) {
        for watcher in watchers {
            if watcher.changes & changes != 0 {
                self.wake(watcher.propagator, watcher.priority);
            } else if watcher.changes == FIXED {
                break;
            }
        }
    }

    /// The propagator stays busy until it is released.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.length = self.length.checked_sub(1)?;
        let is_empty = |ring: usize| self.heads[ring] == self.tails[ring];
        let ring = usize::from(is_empty(0)) + usize::from(is_empty(0) & is_empty(1));
        let propagator = self.rings[self.heads[ring] as usize & (self.rings.len() - 1)][ring];
        self.heads[ring] = self.heads[ring].wrapping_add(1);
        Some(propagator)
    }

    #[inline]
    pub fn release(&mut self, propagator: u32) {
        self.busy[propagator as usize] = false;
    }

    /// In place of `release`.
    #[inline]
    pub fn retire(&mut self, propagator: u32) {
        self.retired.push(propagator);
    }

    #[inline]
    pub fn retired(&self) -> u32 {
        self.retired.len() as u32
    }

    /// Empties the queue, and brings back all but the first `retired`.
    #[inline]
    pub fn restore(&mut self, retired: u32) {
        while let Some(propagator) = self.pop() {
            self.release(propagator);
        }
        for &propagator in &self.retired[retired as usize..] {
            self.busy[propagator as usize] = false;
        }
        self.retired.truncate(retired as usize);
    }
}
