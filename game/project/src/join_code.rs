//! The join code: the password of a hosted game.

use crate::{Identity, files, random_bytes};
use driftlands_rules::Finding;
use std::{collections::BTreeSet, fmt, path::Path};

/// Crockford's base 32, which has no two characters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// The characters in a random code. Each carries five bits.
const LENGTH: usize = 20;
/// The fewest different characters in a host's code. One random code in 60 billion has fewer.
const MIN_DIFFERENT: usize = 6;
/// The characters between two dashes, when a code is displayed.
const GROUP_LENGTH: usize = 5;

/// The password that a player needs to join a host, such as `7KQ2M-X0D4R-…`.
///
/// The host makes one with [`random`](Self::random) and shows it with `Display`; `Debug` hides it.
/// The code is never sent over the network: each side only proves that it knows it.
#[derive(Clone, PartialEq, Eq)]
pub struct JoinCode(String);

impl JoinCode {
    /// Makes a code of 100 random bits. For one that outlives a restart, use [`open`](Self::open).
    pub fn random() -> Self {
        let mut code = String::new();
        for byte in random_bytes::<LENGTH>() {
            let index = usize::from(byte) % ALPHABET.len();
            code.push(char::from(ALPHABET[index]));
        }
        Self(code)
    }

    /// Reads the code in the text file at `path`. If there is no such file, it first creates one
    /// with a new code. So to end every invitation, delete the file.
    ///
    /// # Errors
    /// If the file cannot be created or read, or holds anything but one code. It is never replaced.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Box<Finding>> {
        let path = path.as_ref();
        let error = |cause: String| {
            let message = format!("This cannot be used as a join code. {cause}");
            Box::new(Finding::error("code.file", message).file(path.display()))
        };
        if !path.exists() {
            files::create_secret(path, &format!("{}\n", Self::random()))
                .map_err(|cause| error(format!("It cannot be made: {cause}.")))?;
        }
        let mut text = files::read_text(path)
            .map_err(|cause| error(format!("It cannot be read: {cause}.")))?;
        // A file may have a note in another script beside its code, which must still be whole.
        text.retain(|character| character.is_ascii());
        let code = Self::typed(&text);
        if !code.is_well_formed() {
            return Err(error(format!(
                "A code has {LENGTH} Latin letters and digits, and this has {}. Delete the file for a new one.",
                code.0.len()
            )));
        }
        Ok(code)
    }

    /// Whether it has the 20 letters and digits of a [`random`](Self::random) one. A shorter code
    /// can be guessed, and `Invitation::find` finds no other.
    pub fn is_well_formed(&self) -> bool {
        self.0.is_ascii() && self.0.len() == LENGTH
    }

    /// Checks that a host may use this code. The built-in transports do so before they listen.
    ///
    /// # Errors
    /// If it has under 20 letters and digits, only a few different ones, or any of another script.
    pub fn check_strength(&self) -> Result<(), Box<Finding>> {
        let cause = if !self.0.is_ascii() {
            "it has characters other than A to Z and 0 to 9".to_owned()
        } else if self.0.len() < LENGTH {
            format!("it is too short, at {} of {LENGTH}", self.0.len())
        } else if BTreeSet::from_iter(self.0.bytes()).len() < MIN_DIFFERENT {
            "it only repeats a few characters".to_owned()
        } else {
            return Ok(());
        };
        let message = format!(
            "This join code is not safe to host with: {cause}. \
             Give {LENGTH} random Latin letters and digits, or let the game make the code."
        );
        Err(Box::new(Finding::error("code.weak", message)))
    }

    /// The secret key by which a relay knows the host that has this code. With no `owner` it is
    /// random, because every guest could work out a key that came from the code alone.
    pub fn host_key(&self, owner: Option<&Identity>) -> [u8; 32] {
        let Some(owner) = owner else {
            return random_bytes();
        };
        let mut hasher = blake3::Hasher::new_derive_key("driftlands relay host 1");
        hasher.update(&owner.0);
        hasher.update(self.0.as_bytes()).finalize().into()
    }

    /// Reads a code that a player typed or pasted.
    ///
    /// Case, dashes and spaces do not matter. `O` is read as `0`, and `I` and `L` as `1`. Any text
    /// is accepted here; a wrong code is found when the client connects, and a weak one when the
    /// host listens.
    pub fn typed(text: &str) -> Self {
        let mut code = String::new();
        for character in text.chars().filter(|c| c.is_alphanumeric()) {
            code.push(match character.to_ascii_uppercase() {
                'O' => '0',
                'I' | 'L' => '1',
                other => other,
            });
        }
        Self(code)
    }

    /// A keyed hash that only someone who knows this code can compute.
    ///
    /// It differs for each `role`, so it cannot be echoed back, and for each `session_secret`, so
    /// it is of no use on another connection.
    pub fn proof(&self, role: &str, session_secret: &[u8; 32]) -> blake3::Hash {
        let key = blake3::derive_key("driftlands join code 1", self.0.as_bytes());
        blake3::Hasher::new_keyed(&key)
            .update(session_secret)
            .update(role.as_bytes())
            .finalize()
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, character) in self.0.chars().enumerate() {
            if index > 0 && index % GROUP_LENGTH == 0 {
                f.write_str("-")?;
            }
            write!(f, "{character}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JoinCode(..)")
    }
}
