//! Custom properties as records: a field for each name, of a type that holds all its values.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{self, UniqueNames};
use super::tables::{Field, Record, Type, Value};
use crate::limits;
use crate::map_data::{MapData, Object, Properties, Property};
use crate::tiled::data::too_much_data;

/// The properties that any of the things of one kind has, each with a type that holds all its values.
pub struct PropertySet<'a> {
    record: &'static str,
    /// By their names in Tiled: the type, and the value for a thing that lacks the property.
    columns: BTreeMap<&'a str, (Type, i32)>,
}

impl<'a> PropertySet<'a> {
    pub fn new(record: &'static str, all: impl Iterator<Item = &'a Properties>) -> Self {
        const WIDENING: [Type; 4] = [Type::Bool, Type::Int, Type::Fixed, Type::Text];
        let mut columns = BTreeMap::new();
        for (name, property) in all.flatten() {
            let default = if matches!(property, Property::Object(_)) { -1 } else { 0 };
            let (kind, _) = columns.entry(name.as_str()).or_insert((Type::Bool, default));
            *kind = WIDENING
                .into_iter()
                .rfind(|&wide| wide == *kind || wide == type_of(property))
                .unwrap_or(*kind);
        }
        Self { record, columns }
    }

    pub fn record(&self) -> Option<Record> {
        let mut names = UniqueNames::default();
        let field = |(name, &(kind, _)): (&&str, _)| Field {
            name: names.add(names::member(name)),
            kind,
            meaning: "",
        };
        let meaning = "Custom properties. One that is not set is 0, false or empty, or for an object -1.";
        let fields: Vec<Field> = self.columns.iter().map(field).collect();
        (!fields.is_empty()).then_some(Record { name: self.record, meaning, fields })
    }

    pub fn field(&self) -> Option<(&'static str, Type, &'static str)> {
        (!self.columns.is_empty()).then_some(("properties", Type::Record(self.record), ""))
    }

    pub fn value(&self, properties: &'a Properties) -> Option<Value<'a>> {
        let value = |(&name, &(kind, default)): (&&str, &(Type, i32))| match (kind, properties.get(name)) {
            (_, Some(Property::Text(text))) => Value::Text(text.into()),
            (Type::Text, Some(Property::Bool(flag))) => Value::Text(flag.to_string().into()),
            (Type::Text, property) => {
                Value::Text(property.map_or("".into(), |other| number(other).to_string().into()))
            }
            (Type::Fixed, property) => fixed(property.map_or(default.into(), number)),
            (_, property) => Value::Number(property.map_or(default, |whole| number(whole) as i32)),
        };
        (!self.columns.is_empty()).then(|| Value::Record(self.columns.iter().map(value).collect()))
    }
}

fn type_of(property: &Property) -> Type {
    match property {
        Property::Bool(_) => Type::Bool,
        Property::Int(_) | Property::Color(_) | Property::Object(_) => Type::Int,
        Property::Float(_) => Type::Fixed,
        Property::Text(_) => Type::Text,
    }
}

fn number(property: &Property) -> f64 {
    match *property {
        Property::Bool(flag) => flag.into(),
        Property::Int(number) => number.into(),
        Property::Float(number) => number,
        Property::Color(color) => color.into(),
        Property::Object(place) => place.map_or(-1.0, |place| place as f64),
        Property::Text(_) => 0.0,
    }
}

pub fn fixed(number: f64) -> Value<'static> {
    Value::Number((number * 65536.0).round() as i32)
}

pub fn all_objects(data: &MapData) -> impl Iterator<Item = &Object> {
    data.objects.iter().chain(data.tiles.iter().flat_map(|tile| &tile.shapes))
}

/// The properties of the objects, of the tiles, of the layers and of the map.
pub fn owners(data: &MapData) -> [(&'static str, Vec<&Properties>); 4] {
    [
        ("object_properties", all_objects(data).map(|object| &object.properties).collect()),
        ("tile_properties", data.tiles.iter().map(|tile| &tile.properties).collect()),
        ("layer_properties", data.layers.iter().map(|layer| &layer.properties).collect()),
        ("map_properties", vec![&data.properties]),
    ]
}

/// Refuses data whose tables would be too large, and notes each property that they change.
pub fn check(data: &MapData, notes: &mut Vec<String>) -> Result<(), String> {
    let mut words = 0u64;
    for (record, all) in owners(data) {
        let set = PropertySet::new(record, all.iter().copied());
        words += all.len() as u64 * set.columns.len() as u64;
        let change = |(name, property): (&String, &Property)| match set.columns[name.as_str()].0 {
            Type::Text if type_of(property) != Type::Text => {
                Some(format!("the property {name:?} is text in some places, so it is given as text in all"))
            }
            Type::Fixed if !(-32768.0..32768.0).contains(&number(property)) => {
                Some(format!("the property {name:?} is cut to ±32768, since floats are given as fixed-point"))
            }
            _ => None,
        };
        notes.extend(BTreeSet::from_iter(all.into_iter().flatten().filter_map(change)));
    }
    if 4 * words > limits::DATA_BYTES as u64 { Err(too_much_data()) } else { Ok(()) }
}
