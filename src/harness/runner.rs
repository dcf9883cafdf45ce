//! Hands a program one puzzle, and takes its answer.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::process::Watch;
use super::{CommandLine, Quota, Ran, Sandbox, Scratch};
use crate::puzzle::Board;
use crate::search::Algorithm;
use crate::support::text::joined;

/// A build may take this long, unless a run may take longer.
const BUILD_TIME: Duration = Duration::from_secs(120);

/// Where a program runs.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    /// In the user's own folder and environment.
    Here,
    /// In this subfolder of the scratch copy of a student's files, with no environment, and perhaps in a sandbox.
    Copy(&'a Path, Option<&'a Sandbox>),
}

pub struct Runner<'a> {
    pub scratch: &'a Scratch,
    pub place: Place<'a>,
    pub quota: Quota,
}

impl Runner<'_> {
    /// The folder of the scratch that holds a student's files.
    pub const FILES: &'static str = "submission";

    fn sandbox(&self) -> Option<&Sandbox> {
        if let Place::Copy(_, sandbox) = self.place { sandbox } else { None }
    }

    /// A file of the scratch, by the path at which the program sees it.
    fn seen(&self, folder: &str, name: &str) -> io::Result<PathBuf> {
        Ok(if self.sandbox().is_some() { Path::new("/").join(folder) } else { self.scratch.folder(folder)? }.join(name))
    }

    fn command(&self, words: &[OsString]) -> io::Result<Command> {
        let own = |name| self.scratch.folder(name);
        let mut command = match self.place {
            Place::Here => Command::new(&words[0]),
            Place::Copy(within, Some(sandbox)) => {
                let [files, tmp, puzzle, output] = [own(Self::FILES)?, own("tmp")?, own("puzzle")?, own("output")?];
                let mounts = [
                    (&*files, "/submission", true),
                    (&*tmp, "/tmp", true),
                    (&*tmp, "/dev/shm", true),
                    (&*output, "/output", true),
                    (&*puzzle, "/puzzle", false),
                ];
                return Ok(sandbox.command(words, &mounts, &Path::new("/submission").join(within)));
            }
            Place::Copy(within, None) => {
                let (folder, program) = (own(Self::FILES)?.join(within), Path::new(&words[0]));
                let mut command =
                    Command::new(if program.components().count() > 1 { folder.join(program) } else { program.into() });
                let needed =
                    ["PATH", "SYSTEMROOT"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
                command
                    .current_dir(folder)
                    .env_clear()
                    .envs(needed)
                    .env("HOME", own("tmp")?)
                    .env("TMPDIR", own("tmp")?);
                command.env("LANG", "C.UTF-8");
                command
            }
        };
        command.args(&words[1..]);
        Ok(command)
    }

    fn watch<'a>(&'a self, answer: Option<&'a Path>) -> Watch<'a> {
        Watch {
            quota: self.quota,
            is_sandboxed: self.sandbox().is_some(),
            scratch: self.scratch,
            answer,
            is_log: false,
        }
    }

    /// Fails only if the command cannot be started.
    pub fn build(&self, command: &CommandLine) -> io::Result<Ran> {
        let quota = Quota {
            time: self.quota.time.max(BUILD_TIME),
            memory: self.quota.memory.map(|it| it.max(Quota::DEFAULT_MEMORY)),
        };
        Watch { quota, is_log: true, ..self.watch(None) }.run(self.command(command.words())?.stdin(Stdio::null()))
    }

    /// Fails only if the command cannot be started.
    pub fn run(&self, command: &CommandLine, start: &Board, algorithm: Algorithm) -> io::Result<Ran> {
        let rows: String = start.rows().map(|row| joined(row, " ") + "\n").collect();
        let output = self.scratch.empty_folder("puzzle").and(self.scratch.empty_folder("output"))?.join("output.txt");
        let file = self.scratch.write("puzzle", "puzzle.txt", rows.as_bytes())?;
        let words = command.filled(&[
            (CommandLine::PUZZLE, self.seen("puzzle", "puzzle.txt")?.as_ref()),
            (CommandLine::OUTPUT, self.seen("output", "output.txt")?.as_ref()),
            (CommandLine::BOARD, joined(start.tiles(), " ").as_ref()),
            (CommandLine::ALGORITHM, algorithm.label().unwrap_or(algorithm.method().name()).as_ref()),
        ]);
        let has_board = command.has(CommandLine::PUZZLE) || command.has(CommandLine::BOARD);
        let stdin = if has_board { Stdio::null() } else { File::open(file)?.into() };
        self.watch(command.has(CommandLine::OUTPUT).then_some(&output)).run(self.command(&words)?.stdin(stdin))
    }
}
