//! Which algorithms run, and with which options.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, Visitor};

use super::Overrides;
use super::file::ConfigFile;
use super::value::Parsed;
use crate::heuristic::Heuristic;
use crate::puzzle::{CostModel, Shape};
use crate::search::{Algorithm, Mark, Method};
use crate::support::names::{UnknownName, spells};

/// Under `auto`, boards up to this size get the assignment's three algorithms.
const SMALL_CELLS: usize = 10;

/// A name in `algorithms` or after `-a`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    Auto,
    Method(Method),
}

impl FromStr for Pick {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        if spells(text, "auto") { Ok(Self::Auto) } else { text.parse().map(Self::Method) }
    }
}

impl Pick {
    fn methods(self, small: bool) -> Vec<Method> {
        match self {
            Self::Auto if small => vec![Method::Bfs, Method::Dfs, Method::Dijkstra],
            Self::Auto => vec![Method::IdaStar],
            Self::Method(method) => vec![method],
        }
    }
}

/// An item of `algorithms`: a name, or a table with a name and options.
#[derive(Debug, Clone, Copy)]
pub struct Entry(Options);

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    name: Parsed<Pick>,
    cost: Option<Parsed<CostModel>>,
    heuristic: Option<Parsed<Heuristic>>,
    mark: Option<Parsed<Mark>>,
    depth_limit: Option<u32>,
}

impl Options {
    fn plain(name: Pick) -> Self {
        Self { name: Parsed(name), cost: None, heuristic: None, mark: None, depth_limit: None }
    }

    fn check(self) -> Result<Self, String> {
        let Pick::Method(method) = self.name.0 else { return Ok(self) };
        let has_cost = self.cost.is_some_and(|cost| cost.0 != CostModel::Unit);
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

    fn apply(&self, method: Method, file: &ConfigFile, flags: &Overrides) -> Algorithm {
        let plain = Algorithm::new(method);
        let cost = super::pick(flags.cost, self.cost.or(file.cost)).unwrap_or(plain.cost());
        let heuristic = super::pick(flags.heuristic, self.heuristic.or(file.heuristic)).unwrap_or_default();
        let mark = self.mark.map(|mark| mark.0).unwrap_or_default();
        let algorithm = plain.with_cost(cost).with_heuristic(heuristic).with_mark(mark);
        self.depth_limit.map_or(algorithm, |limit| algorithm.with_depth_limit(limit))
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrTable;

        impl<'de> Visitor<'de> for NameOrTable {
            type Value = Options;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(r#"a name such as "bfs", or a table such as { name = "dfs", mark = "pop" }"#)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Options, E> {
                text.parse().map(Options::plain).map_err(E::custom)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Options, A::Error> {
                Options::deserialize(MapAccessDeserializer::new(table))?.check().map_err(Error::custom)
            }
        }

        deserializer.deserialize_any(NameOrTable).map(Self)
    }
}

/// The algorithms to run on boards of each size.
#[derive(Debug, Clone)]
pub struct Algorithms {
    small: Vec<Algorithm>,
    large: Vec<Algorithm>,
    /// The methods of the config file, in its order, on small boards and then on large ones.
    pub configured: Vec<Method>,
    /// Whether `-a` chose them.
    pub picked: bool,
}

impl Algorithms {
    pub(super) fn resolve(file: &ConfigFile, flags: &Overrides) -> Self {
        let auto = [Entry(Options::plain(Pick::Auto))];
        let entries = file.algorithms.as_ref().map_or(&auto[..], |list| &list.0);
        let expand = |entries: &[Entry], small| -> Vec<Algorithm> {
            let each = |&Entry(options)| {
                options.name.0.methods(small).into_iter().map(move |method| options.apply(method, file, flags))
            };
            entries.iter().flat_map(each).collect()
        };
        let for_size = |small| {
            let configured = expand(entries, small);
            let mut chosen = if flags.algorithms.is_empty() { configured.clone() } else { Vec::new() };
            for method in flags.algorithms.iter().flat_map(|pick| pick.methods(small)) {
                chosen.extend(configured.iter().filter(|algorithm| algorithm.method() == method));
                if !chosen.iter().any(|algorithm| algorithm.method() == method) {
                    chosen.push(Options::plain(Pick::Auto).apply(method, file, flags));
                }
            }
            // Config order, as in a full run; methods that the config lacks follow as they were named.
            chosen
                .sort_by_key(|algorithm| configured.iter().position(|other| other == algorithm).unwrap_or(usize::MAX));
            let mut distinct = std::collections::HashSet::new();
            chosen.retain(|algorithm| distinct.insert(*algorithm));
            chosen
        };
        let configured =
            [true, false].into_iter().flat_map(|small| expand(entries, small)).map(Algorithm::method).collect();
        Self { small: for_size(true), large: for_size(false), configured, picked: !flags.algorithms.is_empty() }
    }

    pub fn any(&self, test: impl Fn(Method) -> bool) -> bool {
        self.small.iter().chain(&self.large).any(|algorithm| test(algorithm.method()))
    }

    /// At least one algorithm.
    pub fn for_shape(&self, shape: Shape) -> &[Algorithm] {
        if shape.cells() <= SMALL_CELLS { &self.small } else { &self.large }
    }
}
