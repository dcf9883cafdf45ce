//! Finds out, several times faster than a walker can, whether a subtree holds a goal at all.
//!
//! Nearly all subtrees hold none, and showing that needs neither order nor paths. So nodes are
//! expanded a batch at a time, in short loops without unpredictable branches, and a batch's table
//! entries are all requested from memory before the first is read. A child that the first partition
//! prunes is never looked up in the second.

use super::pruning::{Automaton, Rule};
use super::walker::{Exits, POLL_EVERY, Watcher};
use crate::heuristic::patterns::{Lookup, MAX_CELLS, Patterns, Probe, State};
use crate::heuristic::{Estimator, Slide};
use crate::puzzle::Tile;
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
#[derive(Clone, Copy)]
struct Child<'a> {
    parent: &'a Node,
    lookup: &'a Lookup,
    probes: [Probe; 2],
    totals: [u16; 2],
    choice: u8,
    from: u8,
}

/// The tree that is being sifted.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub patterns: &'a Patterns,
    pub automaton: &'a Automaton,
    pub exits: &'a [Exits],
}

pub struct Sieve {
    batch: Vec<Node>,
    next_batch: Vec<Node>,
    /// What did not fit in a batch. The newest is taken first, which keeps it small.
    overflow: Vec<Node>,
    pub counters: Counters,
    pub least_pruned: u32,
}

impl Sieve {
    pub fn new() -> Self {
        Self {
            batch: Vec::new(),
            next_batch: Vec::new(),
            overflow: Vec::new(),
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
        let Ground { patterns, automaton, exits } = ground;
        // Every move is written down, and the count passes only the allowed ones.
        let (mut moves, mut count) = ([0_u8; MOST_CHILDREN], 0);
        for (place, node) in self.batch.iter().enumerate() {
            let choices = exits[usize::from(node.blank)].legal & node.rule.allowed();
            for choice in 0..4 {
                moves[count % MOST_CHILDREN] = (4 * place + choice) as u8;
                count += choices as usize >> choice & 1;
            }
        }
        self.counters.expanded += self.batch.len() as u64;
        self.counters.generated += count as u64;
        self.counters.peak_frontier = self.counters.peak_frontier.max((self.overflow.len() + self.batch.len()) as u64);

        let mut children = Vec::with_capacity(MOST_CHILDREN);
        for &packed in &moves[..count] {
            let (parent, choice) = (&self.batch[usize::from(packed / 4)], packed % 4);
            let to = usize::from(parent.blank);
            let from = usize::from(exits[to].targets[usize::from(choice)]);
            let lookup = patterns.lookup(Slide { tile: parent.tiles[from].into(), from, to });
            let probes = [lookup.request(0, &parent.estimate), Probe::default()];
            children.push(Child { parent, lookup, probes, totals: [0; 2], choice, from: from as u8 });
        }
        let mut alive: [u8; MOST_CHILDREN] = std::array::from_fn(|index| index as u8);
        count = sift::<0>(&mut children, &mut alive, count, bound, &mut self.least_pruned);
        for &index in &alive[..count] {
            let child = &mut children[usize::from(index)];
            child.probes[1] = child.lookup.request(1, &child.parent.estimate);
        }
        count = sift::<1>(&mut children, &mut alive, count, bound, &mut self.least_pruned);

        self.next_batch.clear();
        self.next_batch.extend(alive[..count].iter().map(|&index| *children[usize::from(index)].parent));
        let mut has_goal = false;
        for (place, node) in self.next_batch.iter_mut().enumerate() {
            let Child { parent, lookup, ref probes, totals, choice, from } =
                children[usize::from(alive[place % MOST_CHILDREN])];
            lookup.commit(&mut node.estimate, probes, totals);
            // The cell that the blank enters is not read again until a tile has overwritten it.
            node.tiles[usize::from(parent.blank)] = parent.tiles[usize::from(from)];
            (node.blank, node.cost) = (from, parent.cost + lookup.weight);
            node.rule = automaton.after(parent.rule, choice.into());
            has_goal |= totals[0] == 0;
        }
        has_goal
    }
}

/// Keeps those of the first `count` living children that one partition does not prune, and counts them.
#[inline(always)]
fn sift<const PARTITION: usize>(
    children: &mut [Child],
    alive: &mut [u8; MOST_CHILDREN],
    count: usize,
    bound: u32,
    least_pruned: &mut u32,
) -> usize {
    let (mut kept, mut least) = (0, *least_pruned);
    for place in 0..count {
        let index = alive[place % MOST_CHILDREN];
        let Child { parent, lookup, probes, totals, .. } = &mut children[usize::from(index)];
        totals[PARTITION] = lookup.read(PARTITION, &parent.estimate, &mut probes[PARTITION]);
        let total = u32::from(parent.cost + lookup.weight + totals[PARTITION]);
        alive[kept % MOST_CHILDREN] = index;
        kept += usize::from(total <= bound);
        least = least.min(std::hint::select_unpredictable(total > bound, total, u32::MAX));
    }
    *least_pruned = least;
    kept
}
