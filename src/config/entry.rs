//! One item of `algorithms`: a name, and the options that it may carry.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, Visitor};

use super::value::{Parsed, pick};
use crate::heuristic::Heuristic;
use crate::puzzle::CostModel;
use crate::search::{Algorithm, Mark, Method};
use crate::support::names::{UnknownName, spells};

/// The options that one flag, or one top-level key, sets for every entry.
#[derive(Clone, Copy)]
pub struct Shared {
    pub cost: Option<CostModel>,
    pub heuristic: Option<Heuristic>,
}

/// A name in `algorithms` or after `-a`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// BFS, DFS and Dijkstra on up to ten cells, and IDA* on more.
    Auto,
    /// The config's entries for this method, or the plain method if it has none.
    Method(Method),
}

impl FromStr for Pick {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        if spells(text, "auto") { Ok(Self::Auto) } else { text.parse().map(Self::Method) }
    }
}

impl Pick {
    pub(super) fn methods(self, small: bool) -> Vec<Method> {
        match self {
            Self::Auto if small => vec![Method::Bfs, Method::Dfs, Method::Dijkstra],
            Self::Auto => vec![Method::IdaStar],
            Self::Method(method) => vec![method],
        }
    }
}

/// An item of `algorithms`: a name, or a table with a name and options.
#[derive(Debug, Clone, Copy)]
pub struct Entry(pub EntryOptions);

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntryOptions {
    pub name: Parsed<Pick>,
    cost: Option<Parsed<CostModel>>,
    heuristic: Option<Parsed<Heuristic>>,
    mark: Option<Parsed<Mark>>,
    depth_limit: Option<u32>,
}

impl EntryOptions {
    pub fn plain(name: Pick) -> Self {
        Self { name: Parsed(name), cost: None, heuristic: None, mark: None, depth_limit: None }
    }

    fn check(self) -> Result<Self, String> {
        let Pick::Method(method) = self.name.0 else { return Ok(self) };
        let has_cost = self.cost.is_some_and(|cost| !cost.0.counts_moves());
        let options = [
            ("cost", has_cost && !method.takes_cost(), "dijkstra, astar, idastar and quick"),
            ("heuristic", self.heuristic.is_some() && !method.takes_heuristic(), "astar and idastar"),
            ("mark", self.mark.is_some() && method != Method::Dfs, "dfs"),
            ("depth_limit", self.depth_limit.is_some() && method != Method::Dfs, "dfs"),
        ];
        match options.into_iter().find(|&(_, is_misplaced, _)| is_misplaced) {
            Some((key, _, takers)) => Err(format!("{method} takes no `{key}`, which is for {takers}; remove it")),
            None => Ok(self),
        }
    }

    /// `flags` beat the entry's own options, which beat the file's `defaults`.
    pub fn apply(&self, method: Method, flags: Shared, defaults: Shared) -> Algorithm {
        let plain = Algorithm::new(method);
        let cost = pick(flags.cost, self.cost).or(defaults.cost).unwrap_or(plain.cost());
        let heuristic = pick(flags.heuristic, self.heuristic).or(defaults.heuristic).unwrap_or_default();
        let mark = self.mark.map(|mark| mark.0).unwrap_or_default();
        let algorithm = plain.with_cost(cost).with_heuristic(heuristic).with_mark(mark);
        self.depth_limit.map_or(algorithm, |limit| algorithm.with_depth_limit(limit))
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrTable;

        impl<'de> Visitor<'de> for NameOrTable {
            type Value = EntryOptions;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(r#"a name such as "bfs", or a table such as { name = "dfs", mark = "pop" }"#)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<EntryOptions, E> {
                text.parse().map(EntryOptions::plain).map_err(E::custom)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<EntryOptions, A::Error> {
                EntryOptions::deserialize(MapAccessDeserializer::new(table))?.check().map_err(Error::custom)
            }
        }

        deserializer.deserialize_any(NameOrTable).map(Self)
    }
}
