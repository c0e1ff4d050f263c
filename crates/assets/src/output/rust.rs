//! Art as a Rust module. It needs no crate, so that it builds with any version of the SDK, or none.

use super::module::Module;
use super::names::camel_case;
use super::tables::{Tables, Type, Value};
use crate::map_data::MapData;

/// A program rarely uses all of its art's items.
const ITEM: &str = "#[allow(dead_code)]\n#[rustfmt::skip]\n";

pub fn text(module: &Module) -> String {
    let mut text = format!("// {}\n\n", module.heading);
    for constant in &module.constants {
        let kind = if constant.is_index { "usize" } else { "u32" };
        let (name, value, meaning) = (&constant.name, constant.value, constant.meaning);
        text += &format!("/// {meaning}\n#[allow(dead_code)]\npub const {name}: {kind} = {value};\n");
    }
    text += "\n#[allow(dead_code)]\n#[repr(C, align(4))]\nstruct Aligned<T: ?Sized>(T);\n\n";
    for array in &module.arrays {
        let declaration = match (array.has_file, array.bytes.is_empty()) {
            (true, true) => "&[u8] = &Aligned([]).0".into(),
            (true, false) => {
                format!("&[u8] = &Aligned(*include_bytes!(\"{}.{}.bin\")).0", module.name, array.name)
            }
            (false, _) => format!("[u32; {}] = [\n{}]", array.bytes.len() / 4, array.lines("   ", ",")),
        };
        text += &format!("/// {}\n{ITEM}", array.meaning);
        text.extend(array.warning.map(|warning| format!("#[deprecated = {warning:?}]\n")));
        text += &format!("pub static {}: {declaration};\n", array.name.to_uppercase());
    }
    let parts = module.art_parts().map(str::to_uppercase).join(", ");
    text += &format!("/// All of it, for the SDK's `Sheet`, `Level` and `Animator`.\n{ITEM}");
    text += &format!(
        "#[allow(clippy::type_complexity)]\npub static ART: (&[u32], &[u8], &[u8], &[u8], &[u8]) = (&{parts});\n"
    );
    if let Some((data, tables)) = &module.map {
        text += &types(tables);
        text += &statics(tables);
        text += &functions(data);
    }
    text
}

fn types(tables: &Tables) -> String {
    let mut text = String::new();
    for kind in &tables.enums {
        let variants: String =
            kind.variants.iter().map(|name| format!("    {},\n", camel_case(name))).collect();
        text += &format!(
            "\n/// {}\n{ITEM}#[allow(clippy::enum_variant_names, clippy::upper_case_acronyms)]\n",
            kind.meaning
        );
        text += &format!(
            "#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub enum {} {{\n{variants}}}\n",
            camel_case(kind.name)
        );
    }
    for record in &tables.records {
        let (name, meaning) = (camel_case(record.name), record.meaning);
        text += &format!("\n/// {meaning}\n{ITEM}#[derive(Clone, Copy, Debug)]\npub struct {name} {{\n");
        for field in &record.fields {
            let kind = match field.kind {
                Type::Int | Type::Fixed => "i32".into(),
                Type::Bool => "bool".into(),
                Type::Text => "&'static str".into(),
                Type::Enum(name) | Type::Record(name) => camel_case(name),
                Type::List { record, .. } => format!("&'static [{}]", camel_case(record)),
            };
            text.extend(field.comment().map(|comment| format!("    /// {comment}\n")));
            text += &format!("    pub {}: {kind},\n", field.name);
        }
        text += "}\n";
    }
    text
}

fn statics(tables: &Tables) -> String {
    let mut text = String::new();
    for table in &tables.tables {
        let (name, record) = (table.name.to_uppercase(), camel_case(table.record));
        let mut rows = table.rows.iter().map(|row| value(tables, Type::Record(table.record), row));
        let declaration = match table.is_single {
            true => format!("{record} = {}", rows.next().unwrap_or_default()),
            false => format!(
                "[{record}; {}] = [\n{}]",
                rows.len(),
                rows.map(|row| format!("    {row},\n")).collect::<String>()
            ),
        };
        text += &format!("\n/// {}\n{ITEM}pub static {name}: {declaration};\n", table.meaning);
    }
    text
}

fn value(tables: &Tables, kind: Type, item: &Value) -> String {
    match (item, kind) {
        (Value::Number(number), Type::Bool) => (*number != 0).to_string(),
        (Value::Number(number), _) => number.to_string(),
        (Value::Text(text), _) => format!("\"{}\"", text.escape_default()),
        (Value::Variant(place), Type::Enum(name)) => {
            format!("{}::{}", camel_case(name), camel_case(tables.variant(name, *place)))
        }
        (Value::Record(values), Type::Record(name)) => {
            let fields = tables.fields(name).iter().zip(values);
            let fields: Vec<_> = fields
                .map(|(field, item)| format!("{}: {}", field.name, value(tables, field.kind, item)))
                .collect();
            format!("{} {{ {} }}", camel_case(name), fields.join(", "))
        }
        (Value::List(rows), Type::List { table, .. }) if !rows.is_empty() => {
            format!("{}.split_at({}).0.split_at({}).1", table.to_uppercase(), rows.end, rows.start)
        }
        _ => "&[]".into(),
    }
}

fn functions(data: &MapData) -> String {
    let mut text = format!(
        "
/// The tile in a cell of a layer. Outside the map it is the empty one.
{ITEM}#[inline]
pub fn tile(layer: usize, column: i32, row: i32) -> &'static Tile {{
    let first = LAYERS[layer].first_cell;
    if first < 0 || column as u32 >= COLUMNS || row as u32 >= ROWS {{
        return &TILESET[0];
    }}
    let at = 2 * (first + row * COLUMNS as i32 + column) as usize;
    &TILESET[u16::from_le_bytes([CELLS[at], CELLS[at + 1]]) as usize]
}}
"
    );
    if data.is_orthogonal {
        text += &format!(
            "
/// The tile of a layer under a pixel of the picture.
{ITEM}#[inline]
pub fn tile_at(layer: usize, x: i32, y: i32) -> &'static Tile {{
    let (x, y) = (x - LAYERS[layer].offset_x, y - LAYERS[layer].offset_y);
    tile(layer, x.div_euclid(CELL_WIDTH as i32), y.div_euclid(CELL_HEIGHT as i32))
}}
"
        );
    }
    text
}
