//! An XML file as a tree of bounded size, which remembers the parts that were asked for.

use crate::read::MAX_ELEMENTS;
use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};
use std::{cell::Cell, str::FromStr};

const MAX_DEPTH: usize = 100;

#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: Vec<Attribute>,
    is_read: Cell<bool>,
    children: Vec<Element>,
    /// The `<tile gid="…"/>` elements of a layer's oldest encoding are here too, as CSV.
    pub text: String,
}

struct Attribute {
    name: String,
    value: String,
    is_read: Cell<bool>,
}

impl Element {
    /// The root element of `text`.
    pub fn parse(text: &str) -> Result<Self, String> {
        // XML has one kind of line end, whichever the file was saved with.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut reader = Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        // `unescape` refuses one inside the root element. Outside it, text is not read.
        reader.config_mut().allow_dangling_amp = true;
        Self::read_tree(&mut reader).map_err(|cause| {
            let read = text.as_bytes().get(..reader.buffer_position() as usize);
            let line = read
                .unwrap_or_default()
                .split(|&byte| byte == b'\n')
                .count();
            format!("its XML is wrong at line {line}: {cause}")
        })
    }

    fn read_tree(reader: &mut Reader<&[u8]>) -> anyhow::Result<Self> {
        let mut open: Vec<Self> = Vec::new();
        let mut count = 0;
        loop {
            match reader.read_event()? {
                Event::Start(start) => {
                    anyhow::ensure!(
                        open.len() < MAX_DEPTH,
                        "it nests past the limit of {MAX_DEPTH}"
                    );
                    open.push(Self::opened_by(&start)?);
                }
                Event::Text(text) => {
                    if let Some(element) = open.last_mut() {
                        element.text += &unescape(&text.decode()?)?;
                    }
                }
                Event::GeneralRef(name) => {
                    if let Some(element) = open.last_mut() {
                        element.text += &unescape(&format!("&{};", name.decode()?))?;
                    }
                }
                Event::CData(text) => {
                    if let Some(element) = open.last_mut() {
                        element.text += &String::from_utf8_lossy(&text);
                    }
                }
                Event::End(_) => {
                    let element = open.pop().unwrap_or_default();
                    let Some(parent) = open.last_mut() else {
                        return Ok(element);
                    };
                    if element.name == "tile" && matches!(parent.name.as_str(), "data" | "chunk") {
                        parent.text += element.attribute("gid").unwrap_or("0");
                        parent.text.push(',');
                        continue;
                    }
                    count += 1;
                    anyhow::ensure!(
                        count <= MAX_ELEMENTS,
                        "it has more elements than the limit of {MAX_ELEMENTS}"
                    );
                    parent.children.push(element);
                }
                Event::Eof => anyhow::bail!("the file ends too soon"),
                _ => {}
            }
        }
    }

    fn opened_by(start: &BytesStart) -> anyhow::Result<Self> {
        /// No element of Tiled's has more.
        const MAX_ATTRIBUTES: usize = 32;
        let mut element = Self {
            name: String::from_utf8_lossy(start.name().as_ref()).into_owned(),
            ..Self::default()
        };
        for attribute in start.attributes() {
            anyhow::ensure!(
                element.attributes.len() < MAX_ATTRIBUTES,
                "an element has more attributes than the limit of {MAX_ATTRIBUTES}"
            );
            let attribute = attribute?;
            let name = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            // The library's own `normalized_value` would turn line breaks into spaces.
            let value = unescape(str::from_utf8(&attribute.value)?)?.into_owned();
            element.attributes.push(Attribute {
                name,
                value,
                is_read: Cell::new(false),
            });
        }
        Ok(element)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let attribute = self.attributes.iter().find(|own| own.name == name)?;
        attribute.is_read.set(true);
        Some(&attribute.value)
    }

    /// The attribute `name`, which is empty if it is missing.
    pub fn string(&self, name: &str) -> String {
        self.attribute(name).unwrap_or_default().to_owned()
    }

    /// The attribute `name` as a number, or `None` if it is missing or empty.
    pub fn optional<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let text = self.attribute(name).unwrap_or_default().trim();
        if text.is_empty() {
            return Ok(None);
        }
        match text.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => Err(format!("a <{}> has `{text}` for its {name}", self.name)),
        }
    }

    /// The attribute `name` as a number, or 0 if it is missing.
    pub fn number<T: FromStr + Default>(&self, name: &str) -> Result<T, String> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        Some(!matches!(self.attribute(name)?, "0" | "false"))
    }

    /// The children that have any of `names`.
    pub fn all_of<'a, const N: usize>(
        &'a self,
        names: [&'a str; N],
    ) -> impl Iterator<Item = &'a Self> {
        let children = self.children.iter();
        let named = children.filter(move |child| names.contains(&child.name.as_str()));
        named.inspect(|child| child.is_read.set(true))
    }

    pub fn child<'a>(&'a self, name: &'a str) -> Option<&'a Self> {
        self.all(name).next()
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.all_of([name])
    }

    /// The elements called `name` in the children called `list`.
    pub fn all_in<'a>(&'a self, list: &'a str, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.all(list).flat_map(move |list| list.all(name))
    }

    /// Gives `visit` each attribute and element that was never asked for, after its owner's name.
    pub fn visit_unread(&self, visit: &mut impl FnMut(&str, &str)) {
        for attribute in self.attributes.iter().filter(|own| !own.is_read.get()) {
            visit(&self.name, &attribute.name);
        }
        for child in &self.children {
            if child.is_read.get() {
                child.visit_unread(visit);
            } else {
                visit(&self.name, &child.name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Element;

    #[test]
    fn entities_are_resolved() {
        let root = Element::parse("<a b='&lt;&#10;'>x &amp;lt; &#233;&#x41; y</a>").unwrap();
        assert_eq!(root.attribute("b"), Some("<\n"));
        assert_eq!(root.text, "x &lt; éA y");
    }

    #[test]
    fn cdata_is_taken_as_it_is() {
        let root = Element::parse("<a>1<![CDATA[<&amp;>]]>2</a>").unwrap();
        assert_eq!(root.text, "1<&amp;>2");
    }

    #[test]
    fn line_breaks_are_kept_as_line_feeds() {
        let root = Element::parse("<a b='1\r\n\t2'>1\r\n2</a>").unwrap();
        assert_eq!(root.attribute("b"), Some("1\n\t2"));
        assert_eq!(root.text, "1\n2");
    }

    #[test]
    fn text_before_the_root_is_not_read() {
        assert_eq!(Element::parse("&what; & <a/>").unwrap().name, "a");
    }

    #[test]
    fn bad_xml_is_refused_with_its_line() {
        for body in [
            "&what;</a>",
            "this & that</a>",
            "&#0;</a>",
            "<b c='&what;'/></a>",
            "<b c='1' c='2'/></a>",
            "<b></c></a>",
            "<![CDATA[",
            "<b>",
        ] {
            let message = Element::parse(&format!("<a>\n{body}")).err().expect(body);
            assert!(message.contains("at line 2"), "{body}: {message}");
        }
    }
}
