//! A download becomes submissions. Each course system has a file, with its download's names and its roster's.

mod archive;
mod blackboard;
mod brightspace;
mod canvas;
mod download;
mod gradescope;
mod moodle;
mod plain;
mod submission;
mod typed;

pub use download::{Download, Found};
pub use submission::{Identity, Submission};

use super::matching::Matcher;
use crate::batch::{Error, Log};
use crate::support::names::named_enum;
use crate::support::text::{counted, line_start, shown};
use submission::Placed;

named_enum! {
    /// How a class's submissions are named and arranged.
    #[non_exhaustive]
    pub enum Layout as "layout" {
        /// Canvas's download.
        Canvas = "canvas",
        /// Moodle's download, with folders or without.
        Moodle = "moodle",
        /// Blackboard's download.
        Blackboard = "blackboard",
        /// Brightspace's download.
        Brightspace = "brightspace" | "d2l",
        /// Gradescope's export.
        Gradescope = "gradescope",
        /// Files named `student_puzzle.txt`.
        Flat = "flat",
        /// A folder for each student.
        Folders = "folders" | "folder",
    }
}

/// Says whose each file of a download is.
trait Source {
    /// `None` for a path that this layout never has.
    fn place(&self, path: &str) -> Option<Placed>;
}

impl<F: Fn(&str) -> Option<Placed>> Source for F {
    fn place(&self, path: &str) -> Option<Placed> {
        self(path)
    }
}

/// A system's roster, which is also the form of its import.
pub struct RosterFormat {
    /// Headers that together tell it from any other.
    pub signature: &'static [&'static str],
    /// The column that holds the ids in its download's names.
    pub id_column: Option<&'static str>,
    /// The columns that an import keeps beside the assignment's; `None` for all.
    pub kept: Option<&'static [&'static str]>,
    /// The title of a column that takes marks.
    pub assignment: fn(header: &str) -> Option<&str>,
    pub maximum: Maximum,
    /// Whether a row is for no student.
    pub is_filler: fn(row: &[String]) -> bool,
}

/// Where a roster gives an assignment's maximum.
#[derive(Clone, Copy)]
pub enum Maximum {
    /// In its header, after this text.
    InHeader(&'static str),
    /// In the row that begins with this.
    InRow(&'static str),
    /// In this column, for each student. A higher mark is refused.
    InColumn(&'static str),
}

impl Layout {
    pub(super) fn roster_format(self) -> Option<&'static RosterFormat> {
        match self {
            Self::Canvas => Some(&canvas::ROSTER),
            Self::Moodle => Some(&moodle::ROSTER),
            Self::Blackboard => Some(&blackboard::ROSTER),
            Self::Brightspace => Some(&brightspace::ROSTER),
            Self::Gradescope | Self::Flat | Self::Folders => None,
        }
    }

    pub(super) fn is_a_system(self) -> bool {
        !matches!(self, Self::Flat | Self::Folders)
    }

    /// `top` is the folder of the download that the layout begins in.
    fn source<'a>(
        self,
        download: &'a Download,
        top: &str,
        matcher: &'a Matcher,
    ) -> Result<Box<dyn Source + 'a>, String> {
        Ok(match self {
            Self::Canvas => Box::new(|path: &str| canvas::place(path, matcher)),
            Self::Moodle => Box::new(moodle::place),
            Self::Blackboard => Box::new(blackboard::Blackboard::new(download, top)),
            Self::Brightspace => Box::new(brightspace::place),
            Self::Gradescope => Box::new(gradescope::Gradescope::new(download, top)?),
            Self::Flat => Box::new(plain::Flat::new(download.paths_in(top).map(|(_, path)| path), matcher)),
            Self::Folders => Box::new(plain::place_in_folder),
        })
    }
}

/// The layout that names most of what lies in `top`. A folder for each student is never recognised, as anything fits it.
fn recognise(
    download: &Download,
    top: &str,
    matcher: &Matcher,
    asked: Option<Layout>,
) -> Result<Option<Layout>, String> {
    let mut firsts: Vec<&str> =
        download.paths_in(top).map(|(_, path)| path).filter(|path| !is_the_systems_own(path)).collect();
    firsts.dedup_by_key(|path| path.split('/').next());
    for &layout in
        Layout::ALL.iter().filter(|&&layout| asked.map_or(layout != Layout::Folders, |asked| asked == layout))
    {
        let source = layout.source(download, top, matcher)?;
        let is_telling = |path: &&&str| layout != Layout::Flat || !path.contains('/');
        let placed = firsts.iter().filter(is_telling).filter(|path| source.place(path).is_some()).count();
        if 2 * placed > firsts.len() || placed > 0 && asked.is_some() {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}

fn is_the_systems_own(path: &str) -> bool {
    ["index.html", gradescope::METADATA, "submission_metadata.csv"].contains(&path)
}

/// The submissions in a download, under the layout that is asked for or else recognised.
pub fn submissions(
    download: &Download,
    asked: Option<Layout>,
    matcher: &Matcher,
    log: &Log,
) -> Result<(Layout, Vec<Submission>), Error> {
    let title = shown(download.path());
    let failed = |cause: String| Error::input(format!("{title}: {cause}"));
    // Zipping or unpacking often wraps everything in one more folder. But on disk, one folder is one student.
    let tops: Vec<&str> = std::iter::successors(Some(""), |top| download.only_folder_in(top)).take(3).collect();
    let mut chosen = None;
    for &top in tops.iter().filter(|_| asked != Some(Layout::Folders)) {
        let fits = |layout: &Layout| top.is_empty() || layout.is_a_system() || download.is_zip() || asked.is_some();
        chosen = chosen.or(if chosen.is_none() {
            recognise(download, top, matcher, asked).map_err(failed)?.filter(fits).map(|it| (it, top))
        } else {
            None
        });
    }
    let holds_folders = |top: &&&str| download.is_zip() && download.paths_in(top).any(|(_, path)| path.contains('/'));
    let (layout, top) = match (chosen, asked) {
        (Some(chosen), _) => chosen,
        (None, None | Some(Layout::Folders)) => {
            (Layout::Folders, tops[..tops.len().min(2)].iter().rfind(holds_folders).copied().unwrap_or(""))
        }
        (None, Some(asked)) => {
            return Err(failed(format!("no name here is one that the layout `{asked}` has; leave out --layout")));
        }
    };

    let (source, mut placed) = (layout.source(download, top, matcher).map_err(failed)?, Vec::new());
    for (entry, path) in download.paths_in(top).filter(|(_, path)| !is_the_systems_own(path)) {
        match source.place(path) {
            Some(found) => placed.push((entry, found)),
            None if path.ends_with('/') => {}
            None => {
                log.note(format_args!("unmatched: {title}/{} is no student's; rename or move it", line_start(path)))
            }
        }
    }
    let submissions = submission::gather(placed);
    log.note(format_args!("{title}: {} in the layout `{layout}`", counted(submissions.len(), "submission")));
    Ok((layout, submissions))
}

/// The first name of a path, and what follows it.
fn split_top(path: &str) -> (&str, &str) {
    path.split_once('/').unwrap_or((path, ""))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
