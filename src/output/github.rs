//! Annotations for GitHub Actions.

use crate::support::text::printable;

pub fn is_active() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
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
