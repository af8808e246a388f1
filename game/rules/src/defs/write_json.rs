//! Writes a definition file in a layout that is easy to read and to diff.

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter, Serializer};
use std::io::{self, Write};

/// The text of a definition file: indented JSON, with each entry of a list on one line.
pub fn to_json(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let mut serializer = Serializer::with_formatter(&mut bytes, EntryPerLine::default());
    value
        .serialize(&mut serializer)
        .expect("definitions have only string keys");
    String::from_utf8_lossy(&bytes).into_owned() + "\n"
}

/// Indents down to the entries of the outermost arrays, and writes each of those on one line.
#[derive(Default)]
struct EntryPerLine {
    /// Writes all that is not inside an entry.
    pretty: PrettyFormatter<'static>,
    /// How many arrays have begun and not ended.
    open_arrays: u32,
    /// How many arrays and objects are open on the current entry's line.
    depth_in_entry: u32,
}

/// Writes what goes before a value or a key within an entry's line.
fn write_separator<W: ?Sized + Write>(writer: &mut W, first: bool) -> io::Result<()> {
    if first {
        return Ok(());
    }
    writer.write_all(b", ")
}

impl Formatter for EntryPerLine {
    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_arrays += 1;
        if self.open_arrays == 1 {
            return self.pretty.begin_array(writer);
        }
        self.depth_in_entry += 1;
        CompactFormatter.begin_array(writer)
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_arrays -= 1;
        if self.open_arrays == 0 {
            return self.pretty.end_array(writer);
        }
        self.depth_in_entry -= 1;
        CompactFormatter.end_array(writer)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        if self.open_arrays == 0 {
            return self.pretty.begin_object(writer);
        }
        self.depth_in_entry += 1;
        CompactFormatter.begin_object(writer)
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        if self.open_arrays == 0 {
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
        if self.depth_in_entry == 0 {
            return self.pretty.begin_array_value(writer, first);
        }
        write_separator(writer, first)
    }

    fn begin_object_key<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        first: bool,
    ) -> io::Result<()> {
        if self.depth_in_entry == 0 {
            return self.pretty.begin_object_key(writer, first);
        }
        write_separator(writer, first)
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
