//! Runs one command until it ends or passes a limit.
//!
//! Its output goes to files and not to pipes, so that nothing it leaves running can keep us waiting.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::Scratch;
use super::family::{Backstop, Family};
use crate::input;
use crate::support::size::{GIB, MIB, Size};
use crate::support::text::{beginning, line_start};

/// As much as an answer file may have.
pub const LARGEST_OUTPUT: u64 = 32 * MIB;
const LARGEST_FILE: u64 = 64 * MIB;
const MOST_WRITTEN: u64 = 256 * MIB;
/// A JVM starts some for each core.
pub const MOST_THREADS: u64 = 256;
/// How far beyond the memory limit the kernel lets one process reserve. A JVM reserves far more than it touches.
const RESERVE: u64 = GIB;
const WEIGH_EVERY: Duration = Duration::from_millis(10);

#[derive(Debug, Clone, Copy)]
pub struct Quota {
    pub time: Duration,
    /// With this limit come those on processes and files. The user's own program has none of them.
    pub memory: Option<u64>,
}

impl Quota {
    pub const DEFAULT_TIME: Duration = Duration::from_secs(20);
    pub const DEFAULT_MEMORY: u64 = GIB;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Finished,
    /// It exited with this code, which is not 0.
    Exited(i32),
    TimedOut(Duration),
    /// What happened, as words that follow "The program".
    Broke(String),
}

#[derive(Debug, Clone)]
pub struct Ran {
    pub ending: Ending,
    /// Its text, or why there is none.
    pub answer: Result<String, String>,
    /// The last lines of standard error, each of them printable.
    pub errors: Vec<String>,
    pub elapsed: Duration,
}

impl Ran {
    pub fn unstarted(error: &io::Error) -> Self {
        let ending = Ending::Broke(format!("could not be started ({})", error.kind()));
        Self { ending, answer: Err(String::new()), errors: Vec::new(), elapsed: Duration::ZERO }
    }
}

impl Ending {
    pub fn description(&self) -> String {
        match self {
            Self::Finished => "finished".to_owned(),
            Self::Exited(code) => format!("exited with code {code}"),
            Self::TimedOut(limit) => format!("did not finish within {} s", limit.as_secs_f64()),
            Self::Broke(what) => what.clone(),
        }
    }

    /// A sandbox reports a signal as a shell does, by a code above 128.
    fn of(status: ExitStatus, is_sandboxed: bool) -> Self {
        #[cfg(unix)]
        let signal = std::os::unix::process::ExitStatusExt::signal(&status);
        #[cfg(not(unix))]
        let signal = None;
        let relayed = status.code().filter(|code| is_sandboxed && (129..160).contains(code)).map(|code| code - 128);
        match (signal.or(relayed), status.code()) {
            (Some(6), _) => Self::Broke("aborted (signal 6)".to_owned()),
            (Some(11), _) => Self::Broke("had a segmentation fault (signal 11)".to_owned()),
            (Some(25), _) => Self::Broke(format!("wrote a file of more than {}", Size(LARGEST_FILE))),
            (Some(signal), _) => Self::Broke(format!("was ended by signal {signal}")),
            (None, Some(0)) => Self::Finished,
            (None, code) => Self::Exited(code.unwrap_or(-1)),
        }
    }
}

/// One run's limits, and what they are held against.
pub struct Watch<'a> {
    pub quota: Quota,
    pub is_sandboxed: bool,
    pub scratch: &'a Scratch,
    /// The file of the answer, if that is not standard output.
    pub answer: Option<&'a Path>,
    /// Whether standard output joins standard error, as in a build's log.
    pub is_log: bool,
}

impl Watch<'_> {
    /// Fails only if the command cannot be started.
    pub fn run(&self, command: &mut Command) -> io::Result<Ran> {
        let [mut stdout, mut stderr] = [self.scratch.stream("stdout")?, self.scratch.stream("stderr")?];
        command.stdout(if self.is_log { &stderr } else { &stdout }.try_clone()?).stderr(stderr.try_clone()?);
        let backstop =
            self.quota.memory.map(|memory| Backstop { data: memory.saturating_add(RESERVE), file: LARGEST_FILE });
        let room = self.quota.memory.map_or(0, |_| self.scratch.bytes(GIB) + MOST_WRITTEN);
        let (mut family, began) = (Family::start(command, backstop)?, Instant::now());
        let mut weighed = began;
        let ending = loop {
            let status = family.status()?;
            let lengths =
                [stdout.metadata(), stderr.metadata()].into_iter().chain(self.answer.map(Path::symlink_metadata));
            if lengths.flatten().any(|file| file.len() > LARGEST_OUTPUT) {
                break Ending::Broke(format!("printed more than {}", Size(LARGEST_OUTPUT)));
            } else if let Some(status) = status {
                break Ending::of(status, self.is_sandboxed);
            } else if began.elapsed() > self.quota.time {
                break Ending::TimedOut(self.quota.time);
            } else if weighed.elapsed() > WEIGH_EVERY {
                weighed = Instant::now();
                if let Some(excess) = self.excess(&family, room) {
                    break Ending::Broke(excess);
                }
            }
            std::thread::sleep((began.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(4)));
        };
        let elapsed = began.elapsed();
        drop(family);
        let answer = match self.answer {
            _ if !matches!(ending, Ending::Finished | Ending::Exited(_)) => Err("was cut short".to_owned()),
            // Nothing of the program's still runs, so the file cannot turn into a link after this look.
            Some(path) if path.symlink_metadata().is_ok_and(|file| file.is_file()) => text(File::open(path)),
            Some(_) => Err("was not written, or is not a plain file".to_owned()),
            None => text(stdout.rewind().map(|()| stdout)),
        };
        Ok(Ran { ending, answer, errors: last_lines(&mut stderr, if self.is_log { 30 } else { 8 })?, elapsed })
    }

    fn excess(&self, family: &Family, room: u64) -> Option<String> {
        let (memory, usage) = (self.quota.memory?, family.usage());
        match () {
            () if usage.threads > MOST_THREADS => {
                Some(format!("started more than {MOST_THREADS} processes and threads"))
            }
            () if usage.bytes > memory => Some(format!("used more than {} of memory", Size(memory))),
            () if self.scratch.bytes(room) > room => Some(format!("wrote more than {} of files", Size(MOST_WRITTEN))),
            () => None,
        }
    }
}

fn text(file: io::Result<File>) -> Result<String, String> {
    let file = file.map_err(|error| format!("cannot be read ({})", error.kind()))?;
    input::read_stream(file).map_err(|error| error.to_string())
}

fn last_lines(file: &mut File, count: usize) -> io::Result<Vec<String>> {
    const LONGEST_LINE: usize = 200;
    let (wanted, mut bytes) = ((count * LONGEST_LINE) as u64, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(wanted)))?;
    file.take(wanted).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).replace('\t', "    ");
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    Ok(lines[lines.len().saturating_sub(count)..]
        .iter()
        .map(|line| line_start(beginning(line.trim_end(), LONGEST_LINE)))
        .collect())
}
