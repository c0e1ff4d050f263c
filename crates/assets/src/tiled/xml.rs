//! Restates Tiled's XML format in its JSON format, so that one reader serves both.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use super::file::Budget;

const NUMBERS: &str = "width height tilewidth tileheight hexsidelength skewx skewy firstgid margin spacing columns \
    x y id tileid opacity offsetx offsety parallaxx parallaxy gid rotation duration";
const FLAGS: &str = "infinite visible repeatx repeaty";
const MAX_DEPTH: usize = 60;

struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

/// The root element of `text`, with its tag as `type`.
pub fn to_json(text: &str, budget: &mut Budget) -> Result<Value, String> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader, budget).map_err(|problem| {
        let line =
            text.bytes().take(reader.buffer_position() as usize).filter(|&byte| byte == b'\n').count() + 1;
        format!("{problem} at line {line}")
    })
}

fn read_root(reader: &mut Reader<&[u8]>, budget: &mut Budget) -> Result<Value, String> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event().map_err(|cause| cause.to_string())?, open.last_mut()) {
            (Event::Start(start), parent) => {
                let is_cell = parent.is_some_and(|parent| holds_cells(parent) && start.name().0 == "tile");
                let element = element(&start)?;
                // Attributes take memory too, but no element of Tiled's own has many.
                budget.add_elements(usize::from(!is_cell) + element.fields.len() / 8)?;
                if open.len() == MAX_DEPTH {
                    return Err(format!("elements are nested more than {MAX_DEPTH} deep"));
                }
                open.push(element);
            }
            (Event::Text(text), Some(parent)) if holds_cells(parent) => parent.text += text.trim(),
            (Event::CData(text), Some(parent)) if holds_cells(parent) => parent.text += text.trim(),
            (Event::Text(text), Some(parent)) if holds_text(parent) => parent.text += &text.xml10_content(),
            (Event::CData(text), Some(parent)) if holds_text(parent) => parent.text += &text.xml10_content(),
            (Event::GeneralRef(name), Some(parent)) if holds_text(parent) => {
                parent.text.extend(name.resolve_char_ref().map_err(|cause| cause.to_string())?);
                parent.text.extend(resolve_predefined_entity(&name));
            }
            (Event::End(_), _) => {
                let mut child = open.pop().ok_or("an element ends that never began")?;
                let Some(parent) = open.last_mut() else {
                    child.fields.insert("type".into(), child.tag.into());
                    return Ok(child.fields.into());
                };
                add_child(parent, child, budget)?;
            }
            (Event::Eof, _) => return Err("the file is cut off".into()),
            _ => {}
        }
    }
}

fn holds_cells(element: &Element) -> bool {
    element.tag == "data" || element.tag == "chunk"
}

fn holds_text(element: &Element) -> bool {
    element.tag == "property" || element.tag == "text"
}

fn element(start: &BytesStart) -> Result<Element, String> {
    let mut fields = Map::new();
    for attribute in start.attributes() {
        let attribute = attribute.map_err(|cause| cause.to_string())?;
        let key = attribute.key.0;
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
    Ok(Element { tag: start.name().0.into(), fields, text: String::new() })
}

/// Puts `child` where the JSON format has it. Elements that are not needed are left out.
fn add_child(parent: &mut Element, child: Element, budget: &mut Budget) -> Result<(), String> {
    let Element { tag, mut fields, text } = child;
    let own = &mut parent.fields;
    let mut push = |list: &str, fields: Map<String, Value>| {
        if let Value::Array(items) = own.entry(list).or_insert(Value::Array(Vec::new())) {
            items.push(fields.into());
        }
    };
    match (parent.tag.as_str(), tag.as_str()) {
        ("data" | "chunk", "tile") => parent.text += &format!("{},", fields.get("gid").unwrap_or(&0.into())),
        ("template", "tileset" | "object") | ("tile", "objectgroup") | (_, "tileoffset") => {
            own.insert(tag, fields.into());
        }
        (_, "data") => {
            fields.insert("data".into(), text.into());
            own.append(&mut fields);
        }
        (_, "image") => {
            own.insert("image".into(), fields.remove("source").unwrap_or("".into()));
            own.extend(fields.remove("trans").map(|color| ("transparentcolor".into(), color)));
        }
        (_, "animation" | "properties") => own.append(&mut fields),
        (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
            fields.insert("type".into(), if tag == "layer" { "tilelayer" } else { &tag }.into());
            push("layers", fields);
        }
        (_, "chunk") => {
            fields.insert("data".into(), text.into());
            push("chunks", fields);
        }
        (_, "property" | "item") => {
            // A class has members and a list has items. Text of several lines is the element's content.
            let value = fields.remove("properties").unwrap_or(text.into());
            fields.entry("value").or_insert(value);
            push("properties", fields);
        }
        (_, "ellipse" | "capsule" | "point") => _ = own.insert(tag, true.into()),
        (_, "polygon" | "polyline") => {
            let points = fields.get("points").and_then(Value::as_str).unwrap_or_default();
            budget.add_elements(points.split_whitespace().count())?;
            own.insert(tag, points.split_whitespace().map(point).collect::<Result<_, _>>()?);
        }
        (_, "text") => _ = own.insert(tag, json!({ "text": text })),
        (_, "tileset") => push("tilesets", fields),
        (_, "tile") => push("tiles", fields),
        (_, "frame") => push("animation", fields),
        (_, "object") => push("objects", fields),
        _ => {}
    }
    Ok(())
}

fn point(text: &str) -> Result<Value, String> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let point = text.split_once(',').and_then(|(x, y)| Some(json!({ "x": number(x)?, "y": number(y)? })));
    point.ok_or_else(|| format!("\"{text:.20}\" is not a point such as 8,16"))
}
