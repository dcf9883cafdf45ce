//! The work of one round, and the cores that it is spent on.

use super::runner::BeamRunner;
use crate::heuristic::blocks::BlockTables;
use crate::search::Limit;
use crate::search::cores::Cores;
use crate::search::meter::Meter;
use crate::support::ordered;

/// What `quick` shares with the other searches of a batch.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub tables: &'a BlockTables,
    pub cores: &'a Cores,
    /// How many threads the whole batch may use.
    pub threads: usize,
}

impl Resources<'_> {
    /// Runs `work` with the number of threads that it may use: this one, and one for each idle core, up to `most`.
    pub fn with_idle_cores<T>(self, most: usize, work: impl FnOnce(usize) -> T) -> T {
        let borrowed: Vec<_> = (1..most).map_while(|_| self.cores.take_if_fewer_than(self.threads)).collect();
        work(1 + borrowed.len())
    }
}

pub struct BeamBudget<'a, 'm> {
    total: u64,
    left: u64,
    resources: Resources<'a>,
    meter: &'a mut Meter<'m>,
}

impl<'a, 'm> BeamBudget<'a, 'm> {
    pub fn new(work: u64, resources: Resources<'a>, meter: &'a mut Meter<'m>) -> Self {
        Self { total: work, left: work, resources, meter }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Does `jobs` on this thread and on any idle cores, and gives `keep` the result of each one that finishes.
    ///
    /// No job sees another's result, and `keep` gets the results in the jobs' order. So they are the same on any number
    /// of threads.
    pub fn side_by_side<Job: Sync, Found: Send>(
        &mut self,
        jobs: &[Job],
        search: impl Fn(&Job, &mut BeamRunner) -> Result<Found, Limit> + Sync,
        mut keep: impl FnMut(Found),
    ) -> Result<(), Limit> {
        let do_job = |job: &Job| {
            let mut runner = BeamRunner::new(self.resources.tables, self.meter.part(jobs.len()));
            (search(job, &mut runner), runner)
        };
        let finished = self.resources.with_idle_cores(jobs.len(), |threads| ordered::map(jobs, threads, do_job));

        let mut first_limit = None;
        for (result, runner) in finished {
            self.meter.absorb(&runner.meter);
            self.left = self.left.saturating_sub(runner.work_done());
            match result {
                Ok(found) => keep(found),
                Err(limit) => first_limit = first_limit.or(Some(limit)),
            }
        }
        first_limit.map_or(Ok(()), Err)
    }
}
