//! Amounts of memory or disk, as people write them.

use std::fmt;
use std::str::FromStr;

use super::text::quoted;

pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

/// A number of bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size(pub u64);

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refusal = || format!("{} is not a size; write one like `512 MiB` or `2 GiB`", quoted(text));
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let scale: u64 = match unit.trim().to_ascii_lowercase().as_str() {
            // A bare `2` is far more likely to be a forgotten unit than two bytes.
            "" if number.trim().parse().is_ok_and(|bytes: f64| bytes > 0.0 && bytes < 65536.0) => return Err(refusal()),
            "" | "b" => 1,
            "k" | "kib" => 1 << 10,
            "m" | "mib" => MIB,
            "g" | "gib" => GIB,
            "t" | "tib" => 1 << 40,
            "kb" => 1_000,
            "mb" => 1_000_000,
            "gb" => 1_000_000_000,
            "tb" => 1_000_000_000_000,
            _ => return Err(refusal()),
        };
        match number.trim().parse::<f64>() {
            Ok(number) if number >= 0.0 => Ok(Self((number * scale as f64) as u64)),
            _ => Err(refusal()),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(GIB, "GiB"), (MIB, "MiB"), (1 << 10, "KiB")];
        let (scale, unit) = units.into_iter().find(|&(scale, _)| self.0 >= scale).unwrap_or((1, "B"));
        let tenths = (self.0 as f64 / scale as f64 * 10.0).round();
        f.pad(&format!("{} {unit}", tenths / 10.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_shown() {
        assert_eq!("2 GiB".parse(), Ok(Size(2 * GIB)));
        assert_eq!("1.5mb".parse(), Ok(Size(1_500_000)));
        assert!("-1 GiB".parse::<Size>().is_err());
        assert!("2".parse::<Size>().is_err());
        assert!("lots".parse::<Size>().is_err());
        assert_eq!(Size(3 * GIB / 2).to_string(), "1.5 GiB");
    }
}
