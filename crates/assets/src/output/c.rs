//! Art as a header for C and C++. It needs no other header, and its data is weak, so that the linker
//! keeps one copy however many files include it.

use super::module::{Array, Module, quoted};
use super::names::camel_case;
use super::tables::{Tables, Type, Value};
use crate::map_data::MapData;

const PRELUDE: &str = "#ifndef S7_ART_DATA
#ifdef __cplusplus
#define S7_ART_DATA extern __attribute__((weak)) const
#define S7_ART_BOOL bool
#else
#define S7_ART_DATA __attribute__((weak)) const
#define S7_ART_BOOL _Bool
#endif
struct S7Art {
  const unsigned *info, *palette, *tiles, *map, *animated;
};
#endif

#ifdef __cplusplus
extern \"C\" {
#endif
";

pub fn text(module: &Module) -> String {
    let (name, prefix) = (module.name, module.name.to_uppercase());
    let mut text = format!("/* {} */\n#pragma once\n\n", module.heading);
    let check = module.name_check();
    // With `#else`, the compiler says nothing more than the error.
    text += &check.replace("#endif\n\n", "#else\n");
    for constant in &module.constants {
        text +=
            &format!("#define {prefix}_{} {} /* {} */\n", constant.name, constant.value, constant.meaning);
    }
    text += if check.is_empty() { "\n" } else { "#endif\n\n" };
    text += PRELUDE;
    module.arrays.iter().for_each(|items| text += &array(name, items));
    let parts = module.art_parts().map(|part| format!("{name}_{part}")).join(", ");
    text += &format!("\n/* All of it, for the SDK. */\nS7_ART_DATA struct S7Art {name}_art = {{{parts}}};\n");
    if let Some((data, tables)) = &module.map {
        let writer = Writer { name, tables };
        text += &(writer.types() + &writer.tables() + &writer.functions(data));
    }
    text + "\n#ifdef __cplusplus\n}\n#endif\n"
}

fn array(name: &str, array: &Array) -> String {
    let kind = if array.item_bytes == 2 { "unsigned short" } else { "unsigned" };
    // C has no empty arrays.
    let lines = if array.bytes.is_empty() { "  0,\n".into() } else { array.lines(" ", ",") };
    let warning = array.warning.map(|warning| format!("__attribute__((deprecated({})))\n", quoted(warning)));
    let declaration = format!("{}S7_ART_DATA {kind} {name}_{}[]", warning.unwrap_or_default(), array.name);
    format!("\n/* {} */\n{declaration} = {{\n{lines}}};\n", array.meaning)
}

struct Writer<'a> {
    name: &'a str,
    tables: &'a Tables<'a>,
}

impl Writer<'_> {
    fn type_name(&self, name: &str) -> String {
        camel_case(&format!("{}_{name}", self.name))
    }

    fn variant(&self, kind: &str, place: usize) -> String {
        format!("{}_{kind}_{}", self.name, self.tables.variant(kind, place)).to_uppercase()
    }

    fn types(&self) -> String {
        let mut text = String::new();
        for kind in &self.tables.enums {
            let variants: String = (0..kind.variants.len())
                .map(|place| format!("  {},\n", self.variant(kind.name, place)))
                .collect();
            text += &format!(
                "\n/* {} */\ntypedef enum {{\n{variants}}} {};\n",
                kind.meaning,
                self.type_name(kind.name)
            );
        }
        for record in &self.tables.records {
            text += &format!("\n/* {} */\ntypedef struct {{\n", record.meaning);
            for field in &record.fields {
                let name = &field.name;
                let declaration = match field.kind {
                    Type::Int | Type::Fixed => format!("int {name};"),
                    Type::Bool => format!("S7_ART_BOOL {name};"),
                    Type::Text => format!("const char *{name};"),
                    Type::Enum(kind) | Type::Record(kind) => format!("{} {name};", self.type_name(kind)),
                    Type::List { record, .. } => {
                        format!("int {};\n  const {} *{name};", field.count_name(), self.type_name(record))
                    }
                };
                let comment = field.comment().map(|comment| format!(" /* {comment} */")).unwrap_or_default();
                text += &format!("  {declaration}{comment}\n");
            }
            text += &format!("}} {};\n", self.type_name(record.name));
        }
        text
    }

    fn tables(&self) -> String {
        let mut text = String::new();
        for table in &self.tables.tables {
            let rows = table.rows.iter().map(|row| self.value(Type::Record(table.record), row));
            let definition = match (table.is_single, table.rows.is_empty()) {
                (true, _) => format!(" = {}", rows.collect::<String>()),
                (_, true) => "[1] = {}".into(),
                _ => format!("[] = {{\n{}}}", rows.map(|row| format!("  {row},\n")).collect::<String>()),
            };
            let (kind, name) = (self.type_name(table.record), self.name);
            text += &format!(
                "\n/* {} */\nS7_ART_DATA {kind} {name}_{}{definition};\n",
                table.meaning, table.name
            );
        }
        text
    }

    fn value(&self, kind: Type, item: &Value) -> String {
        match (item, kind) {
            (Value::Number(number), _) => number.to_string(),
            (Value::Text(text), _) => quoted(text),
            (Value::Variant(place), Type::Enum(kind)) => self.variant(kind, *place),
            (Value::Record(values), Type::Record(record)) => {
                let fields = self.tables.fields(record).iter().zip(values);
                format!(
                    "{{{}}}",
                    fields.map(|(field, item)| self.value(field.kind, item)).collect::<Vec<_>>().join(", ")
                )
            }
            (Value::List(rows), Type::List { table, .. }) if !rows.is_empty() => {
                format!("{}, {}_{table} + {}", rows.len(), self.name, rows.start)
            }
            _ => "0, 0".into(),
        }
    }

    fn functions(&self, data: &MapData) -> String {
        let (name, prefix, tile) = (self.name, self.name.to_uppercase(), self.type_name("tile"));
        let mut text = format!(
            "
/* The tile in a cell of a layer. Outside the map it is the empty one. */
static inline const {tile} *{name}_tile(int layer, int column, int row) {{
  int first = {name}_layers[layer].first_cell;
  if (first < 0 || (unsigned)column >= {prefix}_COLUMNS || (unsigned)row >= {prefix}_ROWS) return {name}_tileset;
  return &{name}_tileset[{name}_cells[first + row * {prefix}_COLUMNS + column]];
}}
"
        );
        if data.is_orthogonal {
            text += &format!(
                "
/* The tile of a layer under a pixel of the picture. */
static inline const {tile} *{name}_tile_at(int layer, int x, int y) {{
  /* As unsigned numbers, places left of the map and above it lie far past its other edges. */
  unsigned across = (unsigned)(x - {name}_layers[layer].offset_x), down = (unsigned)(y - {name}_layers[layer].offset_y);
  return {name}_tile(layer, (int)(across / {prefix}_CELL_WIDTH), (int)(down / {prefix}_CELL_HEIGHT));
}}
"
            );
        }
        text
    }
}
