//! Recognises forbidden sequences as a path grows: an Aho-Corasick automaton over four choices.

use std::collections::VecDeque;

use crate::support::cpu::prefetch;

/// A state: its number, above four bits for the choices that it allows.
#[derive(Debug, Clone, Copy)]
pub struct Rule(u32);

impl Rule {
    #[inline(always)]
    pub fn allowed(self) -> u32 {
        self.0 & 0xf
    }
}

pub struct Automaton {
    next: Vec<[Rule; 4]>,
}

const FORBIDDEN: u32 = u32::MAX;

impl Automaton {
    pub const START: Rule = Rule(0xf);

    /// No sequence may be shorter than two, or contain another.
    pub fn forbidding(sequences: &[Vec<u8>]) -> Self {
        // First a trie, in which 0 means "no child", since the root is nobody's child.
        let mut next = vec![[0_u32; 4]];
        for (&last, prefix) in sequences.iter().filter_map(|sequence| sequence.split_last()) {
            let mut state = 0;
            for &choice in prefix {
                if next[state][usize::from(choice)] == 0 {
                    next[state][usize::from(choice)] = next.len() as u32;
                    next.push([0; 4]);
                }
                state = next[state][usize::from(choice)] as usize;
            }
            next[state][usize::from(last)] = FORBIDDEN;
        }
        // Then each gap is filled from the state of the longest proper suffix.
        let mut queue: VecDeque<(u32, u32)> =
            next[0].iter().filter(|&&child| child != 0).map(|&child| (child, 0)).collect();
        while let Some((state, suffix)) = queue.pop_front() {
            let fallbacks = next[suffix as usize];
            for (child, fallback) in next[state as usize].iter_mut().zip(fallbacks) {
                match *child {
                    0 => *child = fallback,
                    FORBIDDEN => {}
                    child => queue.push_back((child, fallback)),
                }
            }
        }
        let rule = |state: u32| match next.get(state as usize) {
            Some(row) => Rule(
                state << 4 | (0..4).filter(|&choice| row[choice] != FORBIDDEN).map(|choice| 1 << choice).sum::<u32>(),
            ),
            None => Rule(0),
        };
        Self { next: next.iter().map(|row| row.map(rule)).collect() }
    }

    /// The state after an allowed choice.
    #[inline(always)]
    pub fn after(&self, rule: Rule, choice: usize) -> Rule {
        self.next[rule.0 as usize >> 4][choice % 4]
    }

    /// Starts to fetch what [`Self::after`] will need.
    #[inline(always)]
    pub fn prefetch(&self, rule: Rule) {
        prefetch(&self.next[rule.0 as usize >> 4]);
    }
}
