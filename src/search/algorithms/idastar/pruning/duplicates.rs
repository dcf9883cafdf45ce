//! Finds the sequences to forbid, by playing every short one on a board without edges.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::{Automaton, Rule};
use crate::puzzle::{CostModel, MoveOrder, Shape};

/// No sequence is long enough to reach the edge from the centre.
const SIDE: usize = 32;
const CENTRE: usize = SIDE * SIDE / 2 + SIDE / 2;

/// The automaton for sequences of up to `longest` moves, which must be below 16.
pub fn automaton(shape: Shape, model: CostModel, order: MoveOrder, longest: usize) -> Automaton {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut finder = Finder {
        shape,
        model,
        offsets: order.moves().map(|step| [-1, -(SIDE as isize), 1, SIDE as isize][step as usize]),
        keys: (0..SIDE * SIDE).map(|cell| [0, 1].map(|half| hasher.hash_one((cell, half)))).collect(),
        board: (0..(SIDE * SIDE) as u16).collect(),
        sequence: Vec::new(),
        kept: HashMap::new(),
        forbidden: Vec::new(),
    };
    // By length and then in dictionary order, so that a sequence meets only those that precede it.
    for length in 0..=longest {
        finder.extend(&Automaton::forbidding(&finder.forbidden), Automaton::START, Trace::START, length);
    }
    Automaton::forbidding(&finder.forbidden)
}

/// What a sequence has done so far.
#[derive(Clone, Copy)]
struct Trace {
    blank: usize,
    /// A hash of the board.
    effect: u64,
    /// How far the blank went left, up, right and down.
    reach: [u8; 4],
}

impl Trace {
    const START: Self = Self { blank: CENTRE, effect: 0, reach: [0; 4] };
}

/// A sequence that is not forbidden, two bits a choice.
#[derive(Clone, Copy)]
struct Kept {
    choices: u32,
    length: u8,
    reach: [u8; 4],
}

struct Finder {
    shape: Shape,
    model: CostModel,
    offsets: [isize; 4],
    /// A tile in a cell adds the product of the tile's first key and the cell's second to the hash.
    keys: Vec<[u64; 2]>,
    /// Each tile is named for the cell that it began in.
    board: Vec<u16>,
    sequence: Vec<u8>,
    /// By effect. Where several have one effect, the later ones are under the next free hashes.
    kept: HashMap<u64, Kept>,
    forbidden: Vec<Vec<u8>>,
}

impl Finder {
    fn extend(&mut self, automaton: &Automaton, rule: Rule, trace: Trace, remaining: usize) {
        if remaining == 0 {
            return self.classify(trace);
        }
        for choice in (0..4).filter(|choice| rule.allowed() & 1 << choice != 0) {
            let (from, to) = (trace.blank.wrapping_add_signed(self.offsets[choice]), trace.blank);
            let (row, col, middle) = (from / SIDE, from % SIDE, SIDE / 2);
            let distances = [
                middle.saturating_sub(col),
                middle.saturating_sub(row),
                col.saturating_sub(middle),
                row.saturating_sub(middle),
            ];
            let reach: [u8; 4] = std::array::from_fn(|side| trace.reach[side].max(distances[side] as u8));
            if usize::from(reach[0] + reach[2]) >= self.shape.cols()
                || usize::from(reach[1] + reach[3]) >= self.shape.rows()
            {
                continue;
            }
            let change = self.keys[usize::from(self.board[from])][0]
                .wrapping_mul(self.keys[to][1].wrapping_sub(self.keys[from][1]));
            self.board.swap(from, to);
            self.sequence.push(choice as u8);
            let longer = Trace { blank: from, effect: trace.effect.wrapping_add(change), reach };
            self.extend(automaton, automaton.after(rule, choice), longer, remaining - 1);
            self.sequence.pop();
            self.board.swap(from, to);
        }
    }

    fn classify(&mut self, Trace { mut effect, reach, .. }: Trace) {
        let choices = self.sequence.iter().rev().fold(0, |bits, &choice| bits << 2 | u32::from(choice));
        let this = Kept { choices, length: self.sequence.len() as u8, reach };
        while let Some(&earlier) = self.kept.get(&effect) {
            if self.replaces(earlier, this) {
                return self.forbidden.push(self.sequence.clone());
            }
            effect = effect.wrapping_add(1);
        }
        self.kept.insert(effect, this);
    }

    /// Checks exactly, since equal hashes prove nothing.
    fn replaces(&self, earlier: Kept, later: Kept) -> bool {
        if (0..4).any(|side| earlier.reach[side] > later.reach[side]) {
            return false;
        }
        let (ours, theirs) = (self.journeys(earlier), self.journeys(later));
        let displaced = |journeys: &[Journey]| {
            let mut moved: Vec<_> = journeys
                .iter()
                .filter(|journey| journey.start != journey.end)
                .map(|journey| (journey.start, journey.end))
                .collect();
            moved.sort_unstable();
            moved
        };
        // Under tile costs it must be no dearer whichever tiles move, so no tile may move more often.
        let is_no_dearer =
            |journey: &Journey| theirs.iter().any(|other| other.start == journey.start && other.moves >= journey.moves);
        displaced(&ours) == displaced(&theirs) && (self.model.counts_moves() || ours.iter().all(is_no_dearer))
    }

    fn journeys(&self, sequence: Kept) -> Vec<Journey> {
        let (mut journeys, mut blank): (Vec<Journey>, _) = (Vec::new(), CENTRE);
        for index in 0..sequence.length {
            let from = blank.wrapping_add_signed(self.offsets[(sequence.choices >> (2 * index)) as usize % 4]);
            match journeys.iter_mut().find(|journey| journey.end == from) {
                Some(journey) => (journey.end, journey.moves) = (blank, journey.moves + 1),
                None => journeys.push(Journey { start: from, end: blank, moves: 1 }),
            }
            blank = from;
        }
        journeys
    }
}

/// What a sequence does to one tile.
struct Journey {
    start: usize,
    end: usize,
    moves: u8,
}
