//! The secret that lets a player in.

use std::fmt;

/// Crockford's base 32, which has no two characters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// Of five bits each.
const CHARACTERS: usize = 20;

/// A join code, such as `7KQ2M-X0D4R-…`. It never travels: each side only proves that it knows it.
#[derive(Clone, PartialEq, Eq)]
pub struct JoinCode(String);

impl JoinCode {
    /// A new one, of 100 random bits.
    pub fn random() -> Self {
        Self(
            super::random::<CHARACTERS>()
                .map(|byte| char::from(ALPHABET[usize::from(byte % 32)]))
                .iter()
                .collect(),
        )
    }

    /// One as someone typed it: case, dashes and spaces do not matter, nor O for 0, nor I or L for 1.
    pub fn typed(text: &str) -> Self {
        let characters = text
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|character| match character.to_ascii_uppercase() {
                'O' => '0',
                'I' | 'L' => '1',
                other => other,
            });
        Self(characters.collect())
    }

    /// What only a holder of this code can say as `role`, on the one connection that `binding` is of.
    pub(super) fn proof(&self, role: &str, binding: &[u8; 32]) -> blake3::Hash {
        let key = blake3::derive_key("driftlands join code 1", self.0.as_bytes());
        blake3::Hasher::new_keyed(&key)
            .update(binding)
            .update(role.as_bytes())
            .finalize()
    }
}

impl fmt::Display for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<_> = self
            .0
            .as_bytes()
            .chunks(5)
            .map(String::from_utf8_lossy)
            .collect();
        f.write_str(&groups.join("-"))
    }
}

impl fmt::Debug for JoinCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JoinCode(..)")
    }
}
