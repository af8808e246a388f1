//! Fyrox's text format, written so that each string is read back as it was.
//!
//! Fyrox escapes no backslash. It reads `\n` back as a line break, and one at the end of a string as
//! a string that never ends. Such a string is written as a region of bytes, which Fyrox also reads.

use base64::prelude::{BASE64_STANDARD, Engine};
use fyrox::core::visitor::Visitor;
use std::io::{self, Write};

const STRING_START: &[u8] = b"<str:\"";
const STRING_END: &[u8] = b"\">";

/// What `visitor` holds, in the text format. Use it in place of `save_ascii_to_string`.
pub fn exact_text(visitor: &Visitor) -> String {
    let mut writer = ExactWriter::default();
    visitor
        .save_ascii_to_memory(&mut writer)
        .expect("writing to memory cannot fail");
    String::from_utf8(writer.text).expect("names and strings are UTF-8")
}

/// Fyrox writes each byte of a string by itself, and each escape and each delimiter in one piece.
#[derive(Default)]
struct ExactWriter {
    text: Vec<u8>,
    /// The string that is being written, as it was typed.
    string: Option<Vec<u8>>,
    /// The regions that the node of the current line gets in place of fields.
    regions: Vec<String>,
    /// How far that node is indented.
    indent: String,
}

impl Write for ExactWriter {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        match (&mut self.string, piece) {
            (None, STRING_START) => self.string = Some(Vec::new()),
            (None, _) if self.regions.is_empty() => self.text.extend_from_slice(piece),
            (None, _) => self.write_before_regions(piece),
            (Some(_), STRING_END) => self.end_string(),
            (Some(string), b"\\n") => string.push(b'\n'),
            (Some(string), b"\\\"") => string.push(b'"'),
            (Some(string), _) => string.extend_from_slice(piece),
        }
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl ExactWriter {
    fn end_string(&mut self) {
        let bytes = self.string.take().unwrap_or_default();
        let string = String::from_utf8_lossy(&bytes);
        let is_plain = !bytes.contains(&b'\\') && !bytes.contains(&b'\r');
        // Git may change a carriage return.
        if is_plain || !(string.contains("\\n") || string.ends_with('\\') || string.contains('\r'))
        {
            self.text.extend_from_slice(STRING_START);
            for &byte in &bytes {
                match byte {
                    b'"' => self.text.extend_from_slice(b"\\\""),
                    b'\n' => self.text.extend_from_slice(b"\\n"),
                    _ => self.text.push(byte),
                }
            }
            self.text.extend_from_slice(STRING_END);
            return;
        }
        let before_name = self.text.iter().rposition(|byte| b"[>".contains(byte));
        let name = self.text.split_off(before_name.map_or(0, |at| at + 1));
        self.regions.push(format!(
            "{}[Length<u32:{}>Data<data:{}>]{{}}\n",
            String::from_utf8_lossy(&name),
            bytes.len(),
            BASE64_STANDARD.encode(&bytes)
        ));
        let line = self.text.rsplit(|&byte| byte == b'\n').next();
        let tabs = line
            .into_iter()
            .flatten()
            .take_while(|&&byte| byte == b'\t');
        self.indent = "\t".repeat(tabs.count());
    }

    /// Writes `piece`, and the `regions` if it starts the children of their node.
    fn write_before_regions(&mut self, piece: &[u8]) {
        let indent = &self.indent;
        let mut children = String::new();
        for region in &self.regions {
            children += &format!("{indent}\t{region}");
        }
        let text = match piece {
            b"]{}\n" => format!("]\n{indent}{{\n{children}{indent}}}\n"),
            b"{\n" => format!("{{\n{children}"),
            _ => return self.text.extend_from_slice(piece),
        };
        self.text.extend_from_slice(text.as_bytes());
        self.regions.clear();
    }
}
