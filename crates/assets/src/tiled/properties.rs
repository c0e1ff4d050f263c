//! Reading custom properties, which either format may give as text or as values.

use foldhash::HashMap;
use serde_json::Value;

use super::model::Color;
use crate::color;
use crate::map_data::{Properties, Property};

/// Adds the properties in `list` to `properties`, in place of any with their names. `objects` has
/// each object's place by its number.
pub fn read(list: &Value, objects: &HashMap<u32, usize>, properties: &mut Properties) -> Result<(), String> {
    Reader { objects, properties }.members("", list)
}

struct Reader<'a> {
    objects: &'a HashMap<u32, usize>,
    properties: &'a mut Properties,
}

impl Reader<'_> {
    /// `members` is a list of properties with their types or, as JSON has a class's members, a table.
    fn members(&mut self, prefix: &str, members: &Value) -> Result<(), String> {
        match members {
            Value::Array(list) => list.iter().enumerate().try_for_each(|(place, member)| {
                // The items of a list have no names.
                let name = member["name"].as_str().map_or_else(|| place.to_string(), str::to_owned);
                self.property(
                    format!("{prefix}{name}"),
                    member["type"].as_str().unwrap_or("string"),
                    &member["value"],
                )
            }),
            Value::Object(table) => {
                table.iter().try_for_each(|(name, value)| self.property(format!("{prefix}{name}"), "", value))
            }
            _ => Ok(()),
        }
    }

    fn property(&mut self, name: String, kind: &str, value: &Value) -> Result<(), String> {
        const MAX_NAME_BYTES: usize = 1024;
        if name.len() > MAX_NAME_BYTES {
            return Err(format!(
                "the property \"{name:.20}…\" has a name past the limit of {MAX_NAME_BYTES} bytes"
            ));
        }
        let (kind, text) = match (kind, value) {
            (_, Value::Array(_) | Value::Object(_)) | ("class" | "list", _) => {
                return self.members(&format!("{name}."), value);
            }
            (_, Value::Null) => return Ok(()),
            ("", Value::Bool(_)) => ("bool", value.to_string()),
            ("", Value::Number(number)) => (if number.is_i64() { "int" } else { "float" }, value.to_string()),
            (_, Value::String(text)) => (kind, text.clone()),
            _ => (kind, value.to_string()),
        };
        let word = text.trim();
        let number = || word.parse::<f64>().ok().filter(|number| number.is_finite());
        let whole =
            || number().filter(|&number| number == f64::from(number as i32)).map(|number| number as i32);
        let property = match kind {
            "bool" => match word.to_ascii_lowercase().as_str() {
                "true" | "1" => Some(Property::Bool(true)),
                "false" | "0" | "" => Some(Property::Bool(false)),
                _ => None,
            },
            "int" => whole().map(Property::Int),
            "float" => number().map(Property::Float),
            "object" => whole().map(|id| Property::Object(self.objects.get(&(id as u32)).copied())),
            "color" if word.is_empty() => Some(Property::Color(0)),
            "color" => Color::try_from(text.clone()).ok().map(|Color([red, green, blue, _])| {
                Property::Color(color::from_rgba([red, green, blue, 255]))
            }),
            _ => Some(Property::Text(text.clone())),
        };
        let wrong =
            || format!("the property {name:?} is \"{text:.20}\", which is no {kind}; set it again in Tiled");
        let property = property.ok_or_else(wrong)?;
        self.properties.insert(name, property);
        Ok(())
    }
}
