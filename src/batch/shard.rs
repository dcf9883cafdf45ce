//! One of several equal parts of a batch.

use std::str::FromStr;

use super::Source;
use crate::support::text::quoted;

/// One of several equal parts of a batch, parsed from `K/N` with K from 1. The default is the whole.
#[derive(Debug, Clone, Copy)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl Shard {
    /// The first shard also does what belongs to no file, such as looking for orphans.
    pub(crate) fn is_first(self) -> bool {
        self.number == 1
    }

    /// Deals the files out in turn, so that a run of hard ones is spread over the shards.
    pub(crate) fn select(self, sources: &[Source]) -> impl Iterator<Item = &Source> {
        sources.iter().skip(self.number - 1).step_by(self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let shard = Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? };
            (1..=shard.count).contains(&shard.number).then_some(shard)
        };
        parse().ok_or_else(|| format!("{} is not a shard; write K/N with K from 1 to N, as in `2/4`", quoted(text)))
    }
}
