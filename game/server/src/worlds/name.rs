//! What a player calls a world, and the file that such a name stands for.

use driftlands_rules::Finding;
use std::{fmt, str::FromStr};

const DEFAULT: &str = "My world";
/// How much of a name its file shows, for someone who looks in the folder.
const READABLE_CHARS: usize = 16;
const HASH_DIGITS: usize = 12;

/// The name of a world, in any script. Names that differ only in case are of one world.
///
/// The default is the world of a game that offers no choice, `world.save`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WorldName(String);

impl WorldName {
    /// The most characters in a name.
    pub const MAX_CHARS: usize = 40;

    /// The name that a player typed, less any spare spaces.
    ///
    /// # Errors
    /// `world.name`, if it is empty or too long, or has a control character.
    pub fn new(text: &str) -> Result<Self, Box<Finding>> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let problem = if name.is_empty() {
            "Give the world a name.".to_owned()
        } else if name.chars().count() > Self::MAX_CHARS {
            format!("A world's name has at most {} characters.", Self::MAX_CHARS)
        } else if name.contains(char::is_control) {
            "A world's name cannot have control characters.".to_owned()
        } else if name.eq_ignore_ascii_case(DEFAULT) {
            return Ok(Self::default());
        } else {
            return Ok(Self(name));
        };
        Err(Box::new(Finding::error("world.name", problem)))
    }

    /// The name, as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn is_default(&self) -> bool {
        self.0 == DEFAULT
    }

    /// This name with `number` after it, cut short if need be.
    pub(super) fn numbered(&self, number: u64) -> Self {
        let number = format!(" {number}");
        let start = self.0.chars().take(Self::MAX_CHARS - number.len());
        Self(start.collect::<String>().trim_end().to_owned() + &number)
    }

    /// File systems differ in which characters, names and lengths they allow, and in which names
    /// they take to be the same. So it is a hash that tells worlds apart. Never change it.
    pub(super) fn file_name(&self) -> String {
        let lower_case = self.0.to_lowercase();
        let letters = lower_case.chars().filter(char::is_ascii_alphanumeric);
        let readable: String = letters.take(READABLE_CHARS).collect();
        let hash = blake3::hash(lower_case.as_bytes()).to_hex();
        format!("world-{readable}-{}.save", &hash[..HASH_DIGITS])
    }
}

impl Default for WorldName {
    fn default() -> Self {
        Self(DEFAULT.to_owned())
    }
}

impl FromStr for WorldName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(text).map_err(|finding| finding.message)
    }
}

impl fmt::Display for WorldName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
