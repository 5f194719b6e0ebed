//! The propagators that are waiting to run.

use std::collections::VecDeque;

use super::propagator::Priority;

#[derive(Clone, Copy, Debug)]
struct Status {
    /// Waiting, running or retired: in each case a wake-up does nothing.
    busy: bool,
    priority: Priority,
}

/// First in, first out within each priority.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    statuses: Vec<Status>,
    waiting: [VecDeque<u32>; 3],
    /// In order of retirement, so that backtracking can bring them back.
    retired: Vec<u32>,
}

impl Queue {
    pub fn add(&mut self, priority: Priority) {
        self.statuses.push(Status { busy: false, priority });
    }

    #[inline]
    pub fn wake(&mut self, propagator: u32) {
        let status = &mut self.statuses[propagator as usize];
        if !status.busy {
            status.busy = true;
            self.waiting[status.priority as usize].push_back(propagator);
        }
    }

    /// The propagator stays busy until it is released.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.waiting.iter_mut().find_map(VecDeque::pop_front)
    }

    #[inline]
    pub fn release(&mut self, propagator: u32) {
        self.statuses[propagator as usize].busy = false;
    }

    #[inline]
    pub fn clear(&mut self) {
        while let Some(propagator) = self.pop() {
            self.release(propagator);
        }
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

    /// Brings back all but the first `retired`.
    #[inline]
    pub fn reinstate(&mut self, retired: u32) {
        while self.retired.len() > retired as usize {
            if let Some(propagator) = self.retired.pop() {
                self.release(propagator);
            }
        }
    }
}
