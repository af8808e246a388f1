//! Reading and writing the definition files.

use super::VERSION;
use crate::Finding;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};
use std::io::{self, Write};

/// Parses the bytes of the definition file `file`.
///
/// # Errors
/// A `config.*` finding that names the file, and the line and column where there are any.
pub fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Box<Finding>> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let error = |rule, message| Box::new(Finding::error(rule, message).file(file));

    // UTF-16 with no byte order mark is valid UTF-8, but no JSON has a zero byte.
    if bytes.iter().take(4).any(|&byte| byte == 0) {
        return Err(error(
            "config.json",
            "This looks like UTF-16 text. Save it as UTF-8.".into(),
        ));
    }
    let text = str::from_utf8(bytes)
        .map_err(|cause| {
            error(
                "config.json",
                format!("This is not UTF-8 text ({cause}). Save it as UTF-8."),
            )
        })?
        .trim_start_matches('\u{feff}');
    // A newer file may have fields that this build would call unknown, so its version speaks first.
    if let Ok(Versioned { version }) = serde_json::from_str(text)
        && !(1..=VERSION.into()).contains(&version)
    {
        let mend = if version == 0 {
            "Versions start at 1."
        } else {
            "Use a newer Driftlands."
        };
        return Err(error(
            "config.version",
            format!(
                "This is version {version}, and this build reads up to version {VERSION}. {mend}"
            ),
        ));
    }
    serde_json::from_str(text).map_err(|cause| match cause.is_data() {
        true => error(
            "config.field",
            format!("A field is wrong: {cause}. Correct it there."),
        ),
        false => error(
            "config.json",
            format!("This is not valid JSON: {cause}. Correct it there."),
        ),
    })
}

/// The text of a definition file: indented, with a cell or a list's entry on one line.
pub fn to_json(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let formatter = Tidy {
        pretty: PrettyFormatter::new(),
        arrays: 0,
        depth_in_entry: 0,
    };
    value
        .serialize(&mut serde_json::Serializer::with_formatter(
            &mut bytes, formatter,
        ))
        .expect("definitions have only string keys");
    String::from_utf8_lossy(&bytes).into_owned() + "\n"
}

/// Indents down to the entries of the outermost arrays, and writes each of those on one line.
struct Tidy {
    pretty: PrettyFormatter<'static>,
    arrays: u32,
    depth_in_entry: u32,
}

impl Tidy {
    fn separate<W: ?Sized + Write>(writer: &mut W, first: bool) -> io::Result<()> {
        writer.write_all(if first { b"" } else { b", " })
    }
}

impl Formatter for Tidy {
    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.arrays += 1;
        if self.arrays == 1 {
            return self.pretty.begin_array(writer);
        }
        self.depth_in_entry += 1;
        CompactFormatter.begin_array(writer)
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.arrays -= 1;
        if self.arrays == 0 {
            return self.pretty.end_array(writer);
        }
        self.depth_in_entry -= 1;
        CompactFormatter.end_array(writer)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        if self.arrays == 0 {
            return self.pretty.begin_object(writer);
        }
        self.depth_in_entry += 1;
        CompactFormatter.begin_object(writer)
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        if self.arrays == 0 {
            return self.pretty.end_object(writer);
        }
        self.depth_in_entry -= 1;
        CompactFormatter.end_object(writer)
    }

    fn begin_array_value<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        first: bool,
    ) -> io::Result<()> {
        match self.depth_in_entry {
            0 => self.pretty.begin_array_value(writer, first),
            _ => Self::separate(writer, first),
        }
    }

    fn begin_object_key<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        first: bool,
    ) -> io::Result<()> {
        match self.depth_in_entry {
            0 => self.pretty.begin_object_key(writer, first),
            _ => Self::separate(writer, first),
        }
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.pretty.begin_object_value(writer)
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.pretty.end_array_value(writer)
    }

    fn end_object_value<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.pretty.end_object_value(writer)
    }
}
