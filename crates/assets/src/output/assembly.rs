//! Art as a file for the assembler to include. Every field of a record is one word.

use super::module::{Module, quoted};
use super::tables::{Field, Tables, Type, Value};

pub fn text(module: &Module) -> String {
    let (name, prefix) = (module.name, module.name.to_uppercase());
    let mut text = format!("/* {} */\n\n{}", module.heading, module.name_check());
    for constant in &module.constants {
        text += &format!(".equ {prefix}_{}, {} /* {} */\n", constant.name, constant.value, constant.meaning);
    }
    for array in &module.arrays {
        let lines = array.lines(if array.item_bytes == 2 { "  .half" } else { "  .word" }, "");
        text += &section(&format!("{name}_{}", array.name), array.meaning, &lines);
    }
    let parts = module.art_parts().map(|part| format!("{name}_{part}")).join(", ");
    text += &section(&format!("{name}_art"), "All of it, for the SDK.", &format!("  .word {parts}\n"));
    if let Some((_, tables)) = &module.map {
        text += &symbols(&prefix, tables);
        text += &records(name, tables);
    }
    text
}

fn section(label: &str, meaning: &str, lines: &str) -> String {
    format!(
        "\n/* {meaning} */\n.pushsection .rodata.{label}, \"a\"\n.balign 4\n{label}:\n{lines}.popsection\n"
    )
}

/// The name of each word of a record, with its comment.
fn words(tables: &Tables, fields: &[Field]) -> Vec<(String, Option<String>)> {
    let words = |field: &Field| match field.kind {
        Type::List { .. } => vec![(field.count_name(), None), (field.name.clone(), field.comment())],
        Type::Record(record) => {
            let members = words(tables, tables.fields(record)).into_iter();
            members.map(|(member, comment)| (format!("{}_{member}", field.name), comment)).collect()
        }
        _ => vec![(field.name.clone(), field.comment())],
    };
    fields.iter().flat_map(words).collect()
}

/// The variants, and each record's size and offsets.
fn symbols(prefix: &str, tables: &Tables) -> String {
    let mut text = String::new();
    for kind in &tables.enums {
        text += &format!("\n/* {} */\n", kind.meaning);
        for (value, variant) in kind.variants.iter().enumerate() {
            text +=
                &format!(".equ {prefix}_{}_{}, {value}\n", kind.name.to_uppercase(), variant.to_uppercase());
        }
    }
    for record in
        tables.records.iter().filter(|record| tables.tables.iter().any(|table| table.record == record.name))
    {
        let (name, words) = (record.name.to_uppercase(), words(tables, &record.fields));
        text += &format!("\n/* {} */\n.equ {prefix}_SIZEOF_{name}, {}\n", record.meaning, 4 * words.len());
        for (offset, (word, comment)) in (0..).step_by(4).zip(words) {
            let comment = comment.map(|comment| format!(" /* {comment} */")).unwrap_or_default();
            text += &format!(".equ {prefix}_OFS_{name}_{}, {offset}{comment}\n", word.to_uppercase());
        }
    }
    text
}

fn records(name: &str, tables: &Tables) -> String {
    let mut writer = Writer { name, tables, texts: Default::default(), text_lines: String::new() };
    let mut text = String::new();
    for table in &tables.tables {
        let line = |row| format!("  .word {}\n", writer.value(Type::Record(table.record), row));
        let lines: String = table.rows.iter().map(line).collect();
        text += &section(&format!("{name}_{}", table.name), table.meaning, &lines);
    }
    text + &section(&format!("{name}_texts"), "What the records' texts point into.", &writer.text_lines)
}

struct Writer<'a> {
    name: &'a str,
    tables: &'a Tables<'a>,
    /// The number in each text's label.
    texts: foldhash::HashMap<&'a str, usize>,
    text_lines: String,
}

impl<'a> Writer<'a> {
    fn value(&mut self, kind: Type, item: &'a Value) -> String {
        let (name, tables) = (self.name, self.tables);
        match (item, kind) {
            (Value::Number(number), _) => number.to_string(),
            (Value::Variant(place), _) => place.to_string(),
            (Value::Text(text), _) => {
                let next = self.texts.len();
                let number = *self.texts.entry(text).or_insert(next);
                if number == next {
                    self.text_lines += &format!(".L{name}_text_{number}: .asciz {}\n", quoted(text));
                }
                format!(".L{name}_text_{number}")
            }
            (Value::Record(values), Type::Record(record)) => {
                let fields = tables.fields(record).iter().zip(values);
                fields.map(|(field, item)| self.value(field.kind, item)).collect::<Vec<_>>().join(", ")
            }
            (Value::List(rows), Type::List { table, record }) if !rows.is_empty() => {
                let size = format!("{name}_SIZEOF_{record}").to_uppercase();
                format!("{}, {name}_{table} + {} * {size}", rows.len(), rows.start)
            }
            _ => "0, 0".into(),
        }
    }
}
