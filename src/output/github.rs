//! Annotations for GitHub Actions.

use std::path::{Path, PathBuf};

use crate::support::text::{printable, slashed};

pub fn is_active() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// GitHub takes a relative path to begin at the repository, wherever the command ran. `file` has its links resolved.
pub fn within_repository(file: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
    let checkout = || here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here).to_owned();
    let root = workspace.unwrap_or_else(checkout).canonicalize().ok();
    slashed(root.and_then(|root| file.strip_prefix(root).ok()).unwrap_or(file))
}

/// An error shown at a line of a file.
pub fn annotation(file: &str, line: usize, title: &str, message: &[String]) -> String {
    let data = |text: &str| printable(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let message: Vec<String> = message.iter().map(|line| data(line)).collect();
    format!("::error file={},line={line},title={}::{}\n", property(file), property(title), message.join("%0A"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_can_end_the_command_or_begin_another() {
        let line = super::annotation("a,b:c%.txt", 3, "t", &["x\n::y".to_owned(), "z".to_owned()]);
        assert_eq!(line, "::error file=a%2Cb%3Ac%25.txt,line=3,title=t::x\\n::y%0Az\n");
    }
}
