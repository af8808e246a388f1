//! The grammar of Fyrox's text format, held strictly.
//!
//! Fyrox's own reader skips whatever it does not expect, stops at the first brace that seems to close
//! the file, and gives a default to each value that it then cannot find.

use super::Damage;

/// Far deeper than a scene goes. Fyrox's reader recurses, and would overflow its stack.
const MAX_DEPTH: usize = 200;
/// The base64 of the 16×16 tiles of one chunk of a tile map.
const CHUNK_LETTERS: usize = 2732;

/// Passes `bytes` that are not in the text format at all.
pub(super) fn check(bytes: &[u8]) -> Result<(), Damage> {
    if !bytes.starts_with(b"FTAX") {
        return Ok(());
    }
    let mut text = Text { bytes, at: 0 };
    text.word();
    text.expect(b':')?;
    text.word();
    text.expect(b';')?;
    text.region(0)?;
    text.skip_space();
    if text.at < bytes.len() {
        return Err(text.damage("there is more after its last brace"));
    }
    Ok(())
}

struct Text<'a> {
    bytes: &'a [u8],
    at: usize,
}

/// `name<kind:value>`. Of a list of values, it has the last.
struct Field<'a> {
    name: &'a [u8],
    kind: &'a [u8],
    value: &'a [u8],
}

/// What its parent must know of a `name[fields]{regions}`.
struct Region<'a> {
    name: &'a [u8],
    start: usize,
    /// An inheritable value is left out of the file while it is not modified.
    is_inheritable: bool,
}

impl<'a> Text<'a> {
    fn region(&mut self, depth: usize) -> Result<Region<'a>, Damage> {
        self.skip_space();
        if depth > MAX_DEPTH {
            return Err(self.damage("it is nested too deeply"));
        }
        let start = self.at;
        let name = self.name();
        self.expect(b'[')?;
        let mut fields = Vec::new();
        while !self.take(b']') {
            fields.push(self.field()?);
        }
        if let [key, tiles] = &fields[..]
            && (key.kind, tiles.name, tiles.kind) == (b"vec2i32", b"Value", b"data")
            && tiles.value.len() != CHUNK_LETTERS
        {
            return Err(self.damage("a chunk of tiles is not whole"));
        }

        self.expect(b'{')?;
        let is_emptied = matches!(self.bytes.get(self.at), Some(b'\r' | b'\n'));
        let mut children = Vec::new();
        while !self.take(b'}') {
            children.push(self.region(depth + 1)?);
        }
        children.sort_by_key(|child| child.name);
        if let Some(pair) = children
            .windows(2)
            .find(|pair| pair[0].name == pair[1].name)
        {
            self.at = pair[1].start;
            return Err(self.damage("this entry is there twice"));
        }
        if (is_emptied || !children.is_empty()) && !is_length_right(&fields, &children) {
            self.at = start;
            return Err(self.damage("this list does not have the entries that it counts"));
        }
        Ok(Region {
            name,
            start,
            is_inheritable: fields.iter().any(|field| field.name == b"Flags"),
        })
    }

    fn field(&mut self) -> Result<Field<'a>, Damage> {
        let name = self.name();
        self.expect(b'<')?;
        let kind = self.word();
        self.expect(b':')?;
        let mut value = &[][..];
        if kind == b"str" {
            self.string()?;
        } else {
            value = self.word();
            while self.take(b';') {
                value = self.word();
            }
        }
        self.expect(b'>')?;
        Ok(Field { name, kind, value })
    }

    fn string(&mut self) -> Result<(), Damage> {
        self.expect(b'"')?;
        loop {
            match &self.bytes[self.at..] {
                [b'\\', b'"', ..] => self.at += 2,
                [] | [b'\n', ..] => return Err(self.damage("a text has no closing quote")),
                [b'"', ..] => return self.expect(b'"'),
                _ => self.at += 1,
            }
        }
    }

    /// A game chooses the names of its scripts' fields, so they may hold nearly anything.
    fn name(&mut self) -> &'a [u8] {
        self.take_until(|byte| matches!(byte, b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'\n'))
            .trim_ascii_end()
    }

    fn word(&mut self) -> &'a [u8] {
        self.take_until(|byte| !matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'+' | b'-' | b'.' | b'/' | b'='))
    }

    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a [u8] {
        self.skip_space();
        let start = self.at;
        while self.at < self.bytes.len() && !is_end(self.bytes[self.at]) {
            self.at += 1;
        }
        &self.bytes[start..self.at]
    }

    fn skip_space(&mut self) {
        self.at = self.after_space();
    }

    fn after_space(&self) -> usize {
        let mut at = self.at;
        while at < self.bytes.len()
            && matches!(self.bytes[at], b'\t' | b'\n' | b'\x0c' | b'\r' | b' ')
        {
            at += 1;
        }
        at
    }

    /// Passes `sign` if it is next, and otherwise stays on the line where it is.
    fn take(&mut self, sign: u8) -> bool {
        let next = self.after_space();
        let is_next = next < self.bytes.len() && self.bytes[next] == sign;
        if is_next {
            self.at = next + 1;
        }
        is_next
    }

    fn expect(&mut self, sign: u8) -> Result<(), Damage> {
        if self.take(sign) {
            Ok(())
        } else if self.bytes[self.at..].trim_ascii().is_empty() {
            Err(self.damage("it is cut short"))
        } else {
            Err(self.damage("this is not as Fyrox writes it"))
        }
    }

    fn damage(&self, problem: &'static str) -> Damage {
        let line = self.bytes[..self.at].split(|&byte| byte == b'\n').count();
        Damage::Malformed { line, problem }
    }
}

/// If the region is a list or a map, whether it has each item that it counts, and no other.
fn is_length_right(fields: &[Field], children: &[Region]) -> bool {
    let [field] = fields else {
        return true;
    };
    let (b"Length" | b"Count", Some(length)) = (field.name, number(field.value)) else {
        return true;
    };
    let mut indices = Vec::new();
    for child in children {
        match child.name.strip_prefix(b"Item").and_then(number) {
            Some(index) if !child.is_inheritable => indices.push(index),
            _ => return true,
        }
    }
    indices.len() == length && indices.iter().all(|&index| index < length)
}

fn number(digits: &[u8]) -> Option<usize> {
    str::from_utf8(digits).ok()?.parse().ok()
}
