//! Finds out, several times faster than a walker can, whether a subtree holds a goal at all.
//!
//! Nearly all subtrees hold none, and showing that needs neither order nor paths. So nodes are
//! expanded a batch at a time, in short loops without unpredictable branches, and a batch's table
//! entries are all requested from memory before the first is read. A child that the first partition
//! prunes is never looked up in the second.

use super::pruning::{Automaton, Rule};
use super::walker::{Exits, POLL_EVERY, Watcher};
use crate::heuristic::patterns::{MAX_CELLS, Patterns, Probe, State};
use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{CostModel, Tile};
use crate::search::Counters;
use crate::support::cpu::with_best_instructions;

/// Enough to hide the wait for memory, and few enough to stay in the first-level cache.
const BATCH: usize = 64;
const MOST_CHILDREN: usize = 4 * BATCH;

/// A node with its own board.
#[derive(Clone, Copy)]
pub struct Node {
    estimate: State,
    tiles: [u8; MAX_CELLS],
    blank: u8,
    cost: u16,
    rule: Rule,
}

impl Node {
    pub fn new(estimate: State, tiles: &[Tile], blank: u16, cost: u32, rule: Rule) -> Self {
        let tiles = std::array::from_fn(|cell| tiles.get(cell).map_or(0, |&tile| tile as u8));
        Self { estimate, tiles, blank: blank as u8, cost: cost as u16, rule }
    }
}

/// A child that is not yet known to be within the bound.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u8,
    choice: u8,
    tile: u8,
    from: u8,
    to: u8,
    cost: u16,
    probes: [Probe; 2],
}

impl Child {
    #[inline(always)]
    fn slide(&self) -> Slide {
        Slide { tile: self.tile.into(), from: self.from.into(), to: self.to.into() }
    }
}

/// The tree that is being sifted.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub patterns: &'a Patterns,
    pub automaton: &'a Automaton,
    pub exits: &'a [Exits],
    /// `unit` or `tile`.
    pub model: CostModel,
}

pub struct Sieve {
    batch: Vec<Node>,
    next_batch: Vec<Node>,
    /// What did not fit in a batch. The newest is taken first, which keeps it small.
    overflow: Vec<Node>,
    children: Box<[Child; MOST_CHILDREN]>,
    /// The children that are still within the bound.
    alive: [u8; MOST_CHILDREN],
    pub counters: Counters,
    pub least_pruned: u32,
}

impl Sieve {
    pub fn new() -> Self {
        Self {
            batch: Vec::new(),
            next_batch: Vec::new(),
            overflow: Vec::new(),
            children: Box::new([Child::default(); MOST_CHILDREN]),
            alive: [0; MOST_CHILDREN],
            counters: Counters::default(),
            least_pruned: u32::MAX,
        }
    }

    /// Whether there may be a goal within the bound below `root`; `None` if the watcher says to stop.
    pub fn may_hold_goal(
        &mut self,
        ground: Ground,
        root: Node,
        bound: &mut u32,
        watcher: &mut dyn Watcher,
    ) -> Option<bool> {
        self.overflow.clear();
        self.batch.clear();
        self.batch.push(root);
        let mut has_goal = ground.patterns.value(&root.estimate) == 0;
        while !has_goal && !self.batch.is_empty() {
            let polls = self.counters.expanded / POLL_EVERY;
            has_goal = with_best_instructions(
                #[inline(always)]
                || self.expand_batch(ground, *bound),
            );
            if self.counters.expanded / POLL_EVERY > polls {
                *bound = watcher.poll()?;
            }
            std::mem::swap(&mut self.batch, &mut self.next_batch);
            match BATCH.checked_sub(self.batch.len()) {
                Some(room) => self.batch.extend(self.overflow.drain(self.overflow.len().saturating_sub(room)..)),
                None => self.overflow.extend(self.batch.drain(BATCH..)),
            }
        }
        Some(has_goal)
    }

    /// Fills `next_batch` with the children of `batch` that are within the bound. Says if one is a goal.
    #[inline(always)]
    fn expand_batch(&mut self, ground: Ground, bound: u32) -> bool {
        let mut count = self.list_children(ground);
        self.counters.expanded += self.batch.len() as u64;
        self.counters.generated += count as u64;
        self.counters.peak_frontier = self.counters.peak_frontier.max((self.overflow.len() + self.batch.len()) as u64);
        count = self.sift::<0>(ground.patterns, count, bound);
        count = self.sift::<1>(ground.patterns, count, bound);

        self.next_batch.clear();
        let mut has_goal = false;
        for &index in &self.alive[..count] {
            let child = &self.children[usize::from(index)];
            let top = self.next_batch.len();
            self.next_batch.extend_from_slice(std::slice::from_ref(&self.batch[usize::from(child.parent)]));
            let (parent, node) = (&self.batch[usize::from(child.parent)], &mut self.next_batch[top]);
            has_goal |= ground.patterns.commit(&parent.estimate, &mut node.estimate, &child.probes, child.slide()) == 0;
            (node.tiles[usize::from(child.to)], node.blank, node.cost) = (child.tile, child.from, child.cost);
            node.rule = ground.automaton.after(parent.rule, child.choice.into());
        }
        has_goal
    }

    /// The cell that the blank leaves is overwritten and the one it enters is never read, so a
    /// node's board need not show the blank.
    #[inline(always)]
    fn list_children(&mut self, ground: Ground) -> usize {
        let mut moves = [0_u8; MOST_CHILDREN];
        let mut count = 0;
        for (parent, node) in self.batch.iter().enumerate() {
            let choices = ground.exits[usize::from(node.blank)].legal & node.rule.allowed();
            for choice in 0..4 {
                moves[count % MOST_CHILDREN] = (4 * parent + choice) as u8;
                count += choices as usize >> choice & 1;
            }
        }
        for (index, (child, &packed)) in self.children.iter_mut().zip(&moves[..count]).enumerate() {
            (child.parent, child.choice) = (packed / 4, packed % 4);
            let parent = &self.batch[usize::from(child.parent)];
            (child.from, child.to) =
                (ground.exits[usize::from(parent.blank)].targets[usize::from(child.choice)] as u8, parent.blank);
            child.tile = parent.tiles[usize::from(child.from)];
            child.cost = parent.cost + ground.model.weight(child.tile.into()) as u16;
            self.alive[index] = index as u8;
        }
        count
    }

    /// Keeps those of the first `count` living children that one partition does not prune.
    #[inline(always)]
    fn sift<const PARTITION: usize>(&mut self, patterns: &Patterns, count: usize, bound: u32) -> usize {
        for &index in &self.alive[..count] {
            let child = &mut self.children[usize::from(index)];
            child.probes[PARTITION] =
                patterns.request(PARTITION, &self.batch[usize::from(child.parent)].estimate, child.slide());
        }
        let (mut kept, mut least_pruned) = (0, self.least_pruned);
        for place in 0..count {
            let index = self.alive[place % MOST_CHILDREN];
            let child = &mut self.children[usize::from(index)];
            let (estimate, slide) = (&self.batch[usize::from(child.parent)].estimate, child.slide());
            let total = u32::from(child.cost) + patterns.read(PARTITION, estimate, &mut child.probes[PARTITION], slide);
            self.alive[kept % MOST_CHILDREN] = index;
            kept += usize::from(total <= bound);
            least_pruned = least_pruned.min(std::hint::select_unpredictable(total > bound, total, u32::MAX));
        }
        self.least_pruned = least_pruned;
        kept
    }
}
