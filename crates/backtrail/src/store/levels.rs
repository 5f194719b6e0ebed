//! Working the trail: starting a level and undoing it, and reading the changes made in it.

use super::domains::Domains;
use super::record::Record;
use super::trail::{Cell, Lengths, Mark, Rare, Slot};
use crate::variables::VarId;

impl Domains {
    /// Starts a level.
    #[inline]
    pub(crate) fn mark(&mut self) -> Mark {
        let trail = &mut self.trail;
        let level = Lengths { records: trail.length, rare: trail.rare.len() as u32 };
        let mark = Mark { level, outer_level: trail.level, head: trail.head, sealed: trail.sealed };
        trail.level = level;
        trail.sealed = level.records;
        mark
    }

    /// Takes back every change since `mark`.
    #[inline(always)]
    pub(crate) fn undo(&mut self, mark: Mark) {
        let trail = &mut self.trail;
        for saved in trail.records[mark.level.records as usize..trail.length as usize].iter().rev()
        {
            self.records[saved.id as usize] = *saved;
        }
        trail.length = mark.level.records;
        (trail.level, trail.head, trail.sealed) = (mark.outer_level, mark.head, mark.sealed);
        if trail.rare.len() > mark.level.rare as usize {
            self.undo_rare(mark.level.rare as usize);
        }
    }

    #[inline(never)]
    fn undo_rare(&mut self, length: usize) {
        for change in self.trail.rare.drain(length..).rev() {
            match change {
                Rare::Slot(slot, cell) => self.trail.cells[slot.0 as usize] = cell,
                Rare::Hole(id, first, last) => {
                    if let Some(holes) = &mut self.holes[id as usize] {
                        holes.erase(first, last);
                    }
                }
            }
        }
    }

    /// The next change that propagation has not seen: the variable, and its place on the trail.
    #[inline]
    pub(crate) fn next_change(&mut self) -> Option<(VarId, u32)> {
        let trail = &mut self.trail;
        if trail.head == trail.length {
            return None;
        }
        let change = (trail.records[trail.head as usize].id, trail.head);
        trail.head += 1;
        trail.sealed = trail.sealed.max(trail.head);
        Some(change)
    }

    /// A variable's record as it was before a change.
    #[inline]
    pub(crate) fn before_change(&self, place: u32) -> &Record {
        &self.trail.records[place as usize]
    }

    #[inline]
    pub(crate) fn has_unseen_changes(&self) -> bool {
        self.trail.head < self.trail.length
    }

    #[inline]
    pub(crate) fn skip_unseen_changes(&mut self) {
        self.trail.head += self.seal_changes();
    }

    /// Keeps later changes apart from the unseen ones, and says how many are unseen.
    #[inline]
    pub(crate) fn seal_changes(&mut self) -> u32 {
        let trail = &mut self.trail;
        trail.sealed = trail.length;
        trail.sealed - trail.head
    }

    /// Drops the entries of this level that are neither unseen nor needed for undoing, once they
    /// far outnumber the variables. Bounds that creep together would otherwise fill the memory.
    pub(crate) fn compact_trail(&mut self) {
        let trail = &mut self.trail;
        let (start, head) = (trail.level.records as usize, trail.head as usize);
        if head < start + 2 * self.records.len() + 1024 {
            return;
        }
        let mut kept = start;
        for position in start..trail.length as usize {
            let saved = trail.records[position];
            if position < head && saved.saved_at as usize > start {
                trail.head -= 1;
                continue;
            }
            trail.records[kept] = saved;
            kept += 1;
            self.records[saved.id as usize].saved_at = kept as u32;
        }
        trail.length = kept as u32;
        trail.sealed = kept as u32;
    }

    pub(crate) fn add_slot(&mut self, value: i64) -> Slot {
        self.trail.cells.push(Cell { value, saved_at: 0 });
        Slot(self.trail.cells.len() as u32 - 1)
    }

    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> i64 {
        self.trail.cells[slot.0 as usize].value
    }

    #[inline]
    pub(crate) fn set_slot(&mut self, slot: Slot, value: i64) {
        let trail = &mut self.trail;
        let cell = &mut trail.cells[slot.0 as usize];
        if cell.value != value {
            if cell.saved_at <= trail.level.rare {
                trail.rare.push(Rare::Slot(slot, *cell));
                cell.saved_at = trail.rare.len() as u32;
            }
            cell.value = value;
        }
    }
}
