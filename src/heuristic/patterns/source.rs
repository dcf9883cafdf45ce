//! Gets a plan's tables: from memory, else from the cache, else by building them.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::pattern::Pattern;
use super::store::Loaded;
use super::table::{Index, Table};
use super::{Patterns, Plan, Store, build};
use crate::puzzle::Shape;
use crate::support::lock;
use crate::support::size::GIB;

/// Rough processor time, to weigh tables against searching. Only the ratios matter.
const BUILD_NANOS_PER_ENTRY: f64 = 12.0;
const LOAD_NANOS_PER_BYTE: f64 = 0.4;
const SET_UP: Duration = Duration::from_millis(2);

/// Something that the user may want to hear about.
#[derive(Debug)]
pub enum TableEvent<'a> {
    /// Some of a plan's tables are about to be built, and will take this many bytes.
    Building {
        plan: &'a str,
        bytes: u64,
        folder: Option<PathBuf>,
    },
    Progress {
        table: usize,
        tables: usize,
        pass: u16,
    },
    Built,
    Damaged(PathBuf),
    NotSaved {
        folder: PathBuf,
        cause: io::Error,
    },
}

type Listener = Box<dyn Fn(TableEvent) + Send + Sync>;

pub struct TableSource {
    store: Option<Store>,
    /// The most bytes of tables in memory, and the most in the cache.
    pub cap: u64,
    listener: Listener,
    /// Locked for a whole `open`, so that one table is built at a time.
    live: Mutex<Live>,
}

#[derive(Default)]
struct Live {
    tables: HashMap<Pattern, Weak<Table>>,
    indexes: HashMap<(Shape, usize), Arc<Index>>,
}

impl Default for TableSource {
    fn default() -> Self {
        Self::new(None, Self::DEFAULT_CAP, Box::new(|_| {}))
    }
}

impl TableSource {
    pub const DEFAULT_CAP: u64 = 4 * GIB;

    pub fn new(store: Option<Store>, cap: u64, listener: Listener) -> Self {
        Self { store, cap, listener, live: Mutex::default() }
    }

    fn is_stored(&self, pattern: &Pattern) -> bool {
        self.store.as_ref().is_some_and(|store| store.path(pattern).exists())
    }

    pub fn is_cached(&self, plan: &Plan) -> bool {
        plan.patterns().into_iter().all(|pattern| self.is_stored(pattern))
    }

    /// About how much processor time opening a plan takes.
    pub fn price(&self, plan: &Plan) -> Duration {
        let nanos = |pattern: &Pattern| match self.is_stored(pattern) {
            true => pattern.approximate_bytes() as f64 * LOAD_NANOS_PER_BYTE,
            false => pattern.approximate_entries() as f64 * BUILD_NANOS_PER_ENTRY,
        };
        SET_UP + Duration::from_nanos(plan.patterns().into_iter().map(nanos).sum::<f64>() as u64)
    }

    pub fn bytes_in_memory(&self) -> u64 {
        lock(&self.live).tables.values().filter_map(Weak::upgrade).map(|table| table.data.len() as u64).sum()
    }

    /// Fails only if the system refuses the memory or the threads.
    pub fn open(&self, plan: &Plan, threads: usize) -> io::Result<Patterns> {
        let live = &mut *lock(&self.live);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        let tables = pool.install(|| self.gather(plan, live))?;
        Ok(Patterns::new(plan, plan.groups.iter().map(|group| tables[&group.pattern].clone()).collect()))
    }

    fn gather<'a>(&self, plan: &'a Plan, live: &mut Live) -> io::Result<HashMap<&'a Pattern, Arc<Table>>> {
        let (mut tables, mut missing) = (HashMap::new(), Vec::new());
        for pattern in plan.patterns() {
            let key = (pattern.shape, pattern.members.len());
            let index = live.indexes.entry(key).or_insert_with(|| Arc::new(Index::new(key.0, key.1))).clone();
            match live.tables.get(pattern).and_then(Weak::upgrade).or_else(|| self.load(pattern, &index)) {
                Some(table) => drop(tables.insert(pattern, table)),
                None => missing.push((pattern, index)),
            }
        }
        if !missing.is_empty() {
            let bytes = missing.iter().map(|(pattern, index)| index.bytes(pattern) as u64).sum();
            let folder = self.store.as_ref().map(|store| store.folder().to_owned());
            (self.listener)(TableEvent::Building { plan: &plan.name(), bytes, folder });
            for (number, (pattern, index)) in missing.iter().enumerate() {
                let on_pass =
                    |pass| (self.listener)(TableEvent::Progress { table: number + 1, tables: missing.len(), pass });
                let data = build::build(pattern, index, on_pass)?;
                if let Some(store) = &self.store
                    && let Err(cause) = store.save(pattern, &data, self.cap)
                {
                    (self.listener)(TableEvent::NotSaved { folder: store.folder().to_owned(), cause });
                }
                tables.insert(*pattern, Arc::new(Table::new((*pattern).clone(), index.clone(), data)));
            }
            (self.listener)(TableEvent::Built);
        }
        live.tables.extend(tables.iter().map(|(&pattern, table)| (pattern.clone(), Arc::downgrade(table))));
        Ok(tables)
    }

    fn load(&self, pattern: &Pattern, index: &Arc<Index>) -> Option<Arc<Table>> {
        let store = self.store.as_ref()?;
        match store.load(pattern, index.bytes(pattern)) {
            Loaded::Valid(data) => return Some(Arc::new(Table::new(pattern.clone(), index.clone(), data))),
            Loaded::Invalid => (self.listener)(TableEvent::Damaged(store.path(pattern))),
            Loaded::Absent => {}
        }
        None
    }
}
