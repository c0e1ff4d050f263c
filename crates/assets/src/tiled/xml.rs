//! Restates Tiled's XML format in its JSON format, so that one reader serves both.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value};

use super::file::Tally;

const NUMBERS: &str = "width height tilewidth tileheight hexsidelength skewx skewy firstgid margin spacing columns \
    x y id tileid opacity offsetx offsety parallaxx parallaxy gid rotation";
const FLAGS: &str = "infinite visible repeatx repeaty";
const MAX_DEPTH: usize = 60;

struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

/// The root element of `text`, with its tag as `type`.
pub fn to_json(text: &str, tally: &mut Tally) -> Result<Value, String> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader, tally).map_err(|problem| {
        let line =
            text.bytes().take(reader.buffer_position() as usize).filter(|&byte| byte == b'\n').count() + 1;
        format!("{problem} at line {line}")
    })
}

fn read_root(reader: &mut Reader<&[u8]>, tally: &mut Tally) -> Result<Value, String> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event().map_err(|cause| cause.to_string())?, open.last_mut()) {
            (Event::Start(start), parent) => {
                let is_cell = parent.is_some_and(|parent| holds_cells(parent) && start.name().0 == b"tile");
                let element = element(&start)?;
                // Attributes take memory too, but no element of Tiled's own has many.
                tally.add_elements(usize::from(!is_cell) + element.fields.len() / 8)?;
                if open.len() == MAX_DEPTH {
                    return Err(format!("elements are nested more than {MAX_DEPTH} deep"));
                }
                open.push(element);
            }
            (Event::Text(text), Some(parent)) if holds_cells(parent) => {
                parent.text += String::from_utf8_lossy(&text).trim()
            }
            (Event::CData(text), Some(parent)) if holds_cells(parent) => {
                parent.text += String::from_utf8_lossy(&text).trim()
            }
            (Event::End(_), _) => {
                let mut child = open.pop().ok_or("an element ends that never began")?;
                let Some(parent) = open.last_mut() else {
                    child.fields.insert("type".into(), child.tag.into());
                    return Ok(child.fields.into());
                };
                adopt(parent, child);
            }
            (Event::Eof, _) => return Err("the file is cut off".into()),
            _ => {}
        }
    }
}

fn holds_cells(element: &Element) -> bool {
    element.tag == "data" || element.tag == "chunk"
}

fn element(start: &BytesStart) -> Result<Element, String> {
    let mut fields = Map::new();
    for attribute in start.attributes() {
        let attribute = attribute.map_err(|cause| cause.to_string())?;
        let key = &*String::from_utf8_lossy(attribute.key.0);
        let text = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|cause| cause.to_string())?;
        let is_in = |keys: &str| keys.split(' ').any(|known| known == key);
        let value = if is_in(NUMBERS) {
            text.trim()
                .parse::<serde_json::Number>()
                .map_err(|_| format!("{key}={text:?} is not a number"))?
                .into()
        } else if is_in(FLAGS) {
            Value::Bool(!matches!(text.trim(), "0" | "false"))
        } else {
            text.into()
        };
        fields.insert(key.into(), value);
        if fields.len() > 64 {
            return Err("an element has more than 64 attributes".into());
        }
    }
    Ok(Element { tag: String::from_utf8_lossy(start.name().0).into(), fields, text: String::new() })
}

/// Puts `child` where the JSON format has it. Elements that draw nothing are left out.
fn adopt(parent: &mut Element, child: Element) {
    let Element { tag, mut fields, text } = child;
    let list = match tag.as_str() {
        "tile" if holds_cells(parent) => {
            parent.text += &format!("{},", fields.get("gid").unwrap_or(&0.into()));
            return;
        }
        "data" => {
            fields.insert("data".into(), text.into());
            return parent.fields.append(&mut fields);
        }
        "image" => {
            parent.fields.insert("image".into(), fields.remove("source").unwrap_or("".into()));
            return parent
                .fields
                .extend(fields.remove("trans").map(|color| ("transparentcolor".into(), color)));
        }
        "tileoffset" => return parent.fields.extend([(tag, fields.into())]),
        "animation" => return parent.fields.append(&mut fields),
        "layer" | "objectgroup" | "imagelayer" | "group" => {
            fields.insert("type".into(), if tag == "layer" { "tilelayer" } else { &tag }.into());
            "layers"
        }
        "chunk" => {
            fields.insert("data".into(), text.into());
            "chunks"
        }
        "tileset" => "tilesets",
        "tile" => "tiles",
        "frame" => "animation",
        "object" => "objects",
        _ => return,
    };
    if let Value::Array(items) = parent.fields.entry(list).or_insert(Value::Array(Vec::new())) {
        items.push(fields.into());
    }
}
