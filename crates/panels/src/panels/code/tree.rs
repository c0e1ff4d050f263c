//! Values as a tree that unfolds, for Variables and Watch.

use std::collections::HashMap;
use std::hash::Hash;

use egui::text::LayoutJob;
use egui::{Key, Shape, TextEdit, TextFormat, Ui, vec2};
use slope7_debug::views::format_value;
use slope7_debug::{ExpressionError, Inspector, Value, Variable};
use slope7_regs::Format;

use crate::Tab;
use crate::context::PanelContext;
use crate::theme;
use crate::widgets::{Cached, List, Row, named};

/// An unfolded value shows this many parts at first, and ten times as many with each click on the rest.
const FIRST_PARTS: usize = 100;
const MOST_PARTS: usize = 100_000;
/// A panel narrower than this shows types only on hover.
const ROOM_FOR_TYPES: f32 = 420.0;

/// A row at the top level.
pub enum Root {
    /// A heading, with the variables under it.
    Group {
        name: &'static str,
        variables: Vec<Variable>,
        is_open_at_first: bool,
        is_local: bool,
    },
    Watch {
        text: String,
        value: Result<Value, ExpressionError>,
    },
}

enum Entry {
    Heading,
    Value(Value),
    Error(ExpressionError),
    /// This many more parts of the row above it.
    Rest(usize),
}

struct Line {
    depth: usize,
    name: String,
    /// The expression that gives its value.
    expression: String,
    /// What it is folded and unfolded under.
    key: String,
    /// How many of its parts are shown, if it has any.
    unfolded: Option<usize>,
    /// Its expression means something else in another function.
    is_local: bool,
    entry: Entry,
}

#[derive(Default)]
pub struct Tree {
    /// How many parts the user has unfolded, by key.
    unfolded: HashMap<String, usize>,
    clicks: u64,
    lines: Cached<Vec<Line>>,
    /// The key of the row being edited, the text so far, and whether the field has had the keys yet.
    editing: Option<(String, String, bool)>,
    /// The cycle that is shown, and the values on show in it and in the one shown before.
    shown: (u64, HashMap<String, String>, HashMap<String, String>),
}

/// The expression for `part` of `whole`.
fn part_expression(whole: &str, part: &str) -> String {
    let is_simple = whole.chars().all(|c| c.is_alphanumeric() || "_.:[]'".contains(c));
    match (part, whole.strip_prefix('*')) {
        ("", _) => whole.into(),
        ("*", _) if is_simple => format!("*{whole}"),
        ("*", _) => format!("*({whole})"),
        (_, Some(pointer)) if !part.starts_with('[') && !pointer.starts_with('*') => {
            format!("{pointer}.{part}")
        }
        _ => {
            let dot = if part.starts_with('[') { "" } else { "." };
            if is_simple { format!("{whole}{dot}{part}") } else { format!("({whole}){dot}{part}") }
        }
    }
}

struct Flattener<'a> {
    inspector: &'a Inspector<'a>,
    unfolded: &'a HashMap<String, usize>,
    lines: Vec<Line>,
}

impl Flattener<'_> {
    fn root(&mut self, root: Root) {
        let line = |name: &str, entry| Line {
            depth: 0,
            name: name.into(),
            expression: name.into(),
            key: name.into(),
            unfolded: None,
            is_local: false,
            entry,
        };
        match root {
            Root::Watch { text, value: Err(error) } => self.lines.push(line(&text, Entry::Error(error))),
            Root::Watch { text, value: Ok(value) } => self.value(line(&text, Entry::Heading), value),
            Root::Group { name, variables, is_open_at_first, is_local } => {
                let is_open = self.unfolded.get(name).map_or(is_open_at_first, |&count| count != 0);
                self.lines.push(Line { unfolded: Some(is_open.into()), ..line(name, Entry::Heading) });
                for Variable { name: own, value } in variables.into_iter().filter(|_| is_open) {
                    let is_plain = own.chars().all(|c| c.is_alphanumeric() || "_:".contains(c));
                    let expression = if is_plain { own.to_string() } else { format!("'{own}'") };
                    let key = format!("{name}/{own}");
                    self.value(
                        Line { depth: 1, expression, key, is_local, ..line(&own, Entry::Heading) },
                        value,
                    );
                }
            }
        }
    }

    fn value(&mut self, line: Line, value: Value) {
        let count = self.inspector.part_count(&value);
        let shown = self.unfolded.get(&line.key).copied().unwrap_or(0);
        let parts = if shown == 0 { Vec::new() } else { self.inspector.parts(&value, 0..shown) };
        let below = |name: &str, entry| Line {
            depth: line.depth + 1,
            name: if name.is_empty() { "(part)" } else { name }.into(),
            expression: part_expression(&line.expression, name),
            key: line.key.clone(),
            unfolded: None,
            is_local: line.is_local,
            entry,
        };
        let rest = (shown != 0 && count > shown)
            .then(|| Line { unfolded: Some(shown), ..below("…", Entry::Rest(count - shown)) });
        let parts = Vec::from_iter(parts.into_iter().enumerate().map(|(index, part)| {
            (Line { key: format!("{}/{index}", line.key), ..below(&part.name, Entry::Heading) }, part.value)
        }));
        self.lines.push(Line { unfolded: (count != 0).then_some(shown), entry: Entry::Value(value), ..line });
        parts.into_iter().for_each(|(line, value)| self.value(line, value));
        self.lines.extend(rest);
    }
}

impl Tree {
    /// Shows what `roots` gives, which is asked again only when the moment or `key` changes. `last_cell`
    /// fills the end of a top-level row, by its name.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        key: impl Hash,
        roots: impl FnOnce(&Inspector) -> Vec<Root>,
        mut last_cell: impl FnMut(&mut Row, &str),
    ) {
        let mut cache = std::mem::take(&mut self.lines);
        let lines = cache.get((context.revision(), context.selected_frame(), self.clicks, key), || {
            let inspector = context.inspector();
            let mut flattener =
                Flattener { inspector: &inspector, unfolded: &self.unfolded, lines: Vec::new() };
            roots(&inspector).into_iter().for_each(|root| flattener.root(root));
            flattener.lines
        });
        let (cycle, now, before) = &mut self.shown;
        if std::mem::replace(cycle, context.session().cycle()) != *cycle {
            *before = std::mem::take(now);
        }
        let has_types = ui.available_width() > ROOM_FOR_TYPES;
        let name_width =
            lines.iter().map(|line| 2 * line.depth + 2 + line.name.chars().count()).max().unwrap_or(0);
        let name_width = name_width.clamp(10, if has_types { 26 } else { 16 });
        let has_buttons = lines.first().is_some_and(|line| !matches!(line.entry, Entry::Heading));
        let mut columns = vec![("", name_width), ("", 0)];
        columns.extend(has_types.then_some(("", 14)).into_iter().chain(has_buttons.then_some(("", 2))));
        List::new(&columns, lines.len()).show(ui, |row, index| {
            self.row(row, context, &lines[index], has_types);
            if lines[index].depth == 0 {
                last_cell(row, &lines[index].name);
            }
        });
        self.lines = cache;
    }

    fn row(&mut self, row: &mut Row, context: &mut PanelContext, line: &Line, has_types: bool) {
        let color = if matches!(line.entry, Entry::Value(_)) { theme::TEXT } else { theme::QUIET };
        let name = row.text(format!("{:indent$}{}", "", line.name, indent = 2 * line.depth + 2), color);
        let type_name = match &line.entry {
            Entry::Heading => {
                row.cell();
                String::new()
            }
            Entry::Rest(count) => {
                row.text(format!("{count} more"), theme::LINK);
                String::new()
            }
            Entry::Error(error) => {
                row.text(error.to_string(), if error.is_invalid() { theme::BAD } else { theme::FAINT });
                String::new()
            }
            Entry::Value(value) => self.value_cell(row, context, line, value),
        };
        if has_types {
            row.text(type_name, theme::FAINT);
        }

        let Some(shown) = line.unfolded else { return };
        if !matches!(line.entry, Entry::Rest(_)) {
            let character = row.ui.fonts_mut(|fonts| fonts.glyph_width(&theme::MONOSPACE, '0'));
            let centre = name.left_center() + vec2((2 * line.depth) as f32 * character + 6.0, 0.0);
            let corners = if shown == 0 {
                [(-2.0, -4.0), (3.0, 0.0), (-2.0, 4.0)]
            } else {
                [(-4.0, -2.0), (4.0, -2.0), (0.0, 3.0)]
            };
            let corners = corners.map(|(x, y)| centre + vec2(x, y)).into();
            row.ui.painter().add(Shape::convex_polygon(corners, theme::QUIET, egui::Stroke::NONE));
        }
        if row.response.clicked() {
            let count = match line.entry {
                Entry::Rest(_) => (10 * shown).min(MOST_PARTS),
                _ if shown == 0 => FIRST_PARTS,
                _ => 0,
            };
            self.unfolded.insert(line.key.clone(), count);
            self.clicks += 1;
            row.ui.request_repaint();
        }
    }

    /// Returns the name of the value's type.
    fn value_cell(
        &mut self,
        row: &mut Row,
        context: &mut PanelContext,
        line: &Line,
        value: &Value,
    ) -> String {
        let inspector = context.inspector();
        let (summary, type_name) = (inspector.summary(value), inspector.type_name(value));
        let plain_bits = inspector
            .integer(value)
            .ok()
            .filter(|bits| type_name.is_empty() && summary == Ok(bits.to_string()));
        let is_editable = summary.is_ok() && inspector.is_editable(value);
        row.response.clone().on_hover_ui_at_pointer(|ui| describe(ui, &inspector, &line.expression, value));
        let mut wants_edit = is_editable && row.response.double_clicked();
        row.response.context_menu(|ui| {
            wants_edit |= is_editable && ui.button("Change…").clicked();
            menu(ui, context, line, value);
        });
        match summary {
            Ok(text) if wants_edit => {
                self.editing =
                    Some((line.key.clone(), text.split(" <").next().unwrap_or(&text).into(), false));
                row.cell();
                row.ui.request_repaint();
            }
            _ if self.editing.as_ref().is_some_and(|(key, ..)| *key == line.key) => {
                self.edit(row, context, line, value)
            }
            Ok(text) => {
                let (_, now, before) = &mut self.shown;
                let has_changed = before.get(&line.key).is_some_and(|old| *old != text);
                let color = if has_changed { theme::ACCENT } else { theme::TEXT };
                let mut job = LayoutJob::simple_singleline(text.clone(), theme::MONOSPACE, color);
                // A number of no type may be an address or fixed-point.
                if let Some(bits) = plain_bits {
                    let [hexadecimal, fixed] =
                        [Format::Address, Format::Fixed].map(|it| format_value(it, bits as u32));
                    let format = TextFormat::simple(theme::MONOSPACE, theme::QUIET);
                    job.append(&format!(" {hexadecimal} {fixed}"), 6.0, format);
                }
                row.job(job);
                now.insert(line.key.clone(), text);
            }
            Err(error) => _ = row.text(error.to_string(), theme::FAINT),
        }
        type_name
    }

    fn edit(&mut self, row: &mut Row, context: &mut PanelContext, line: &Line, value: &Value) {
        let Some((_, text, has_keys)) = &mut self.editing else { return };
        let mut field = row.widgets(|ui| {
            TextEdit::singleline(text).font(theme::MONOSPACE).margin(0).desired_width(f32::INFINITY).show(ui)
        });
        let response = field.response.response.clone();
        row.ui.accesskit_node_builder(response.id, |node| {
            node.set_label(format!("New value of {}", line.expression))
        });
        if !std::mem::replace(has_keys, true) {
            response.request_focus();
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
            field.state.store(row.ui.ctx(), response.id);
        } else if response.lost_focus() {
            if row.ui.input(|input| input.key_pressed(Key::Enter)) {
                let edits = context.inspector().assignment(value, text);
                context.check(edits).into_iter().flatten().for_each(|edit| context.edit(edit));
            }
            self.editing = None;
        }
    }
}

/// A value with its type, its bits and its place, as in a tooltip.
pub fn describe(ui: &mut Ui, inspector: &Inspector, expression: &str, value: &Value) {
    theme::compact(ui);
    ui.set_max_width(480.0);
    let summary = inspector.summary(value).unwrap_or_else(|error| error.to_string());
    ui.monospace(format!("{expression} = {summary}"));
    let is_single = inspector.part_count(value) == 0;
    let bits = inspector.integer(value).ok().filter(|_| is_single).map(|bits| match i32::try_from(bits) {
        Ok(word) => format!("{word:#x}, or {} in fixed point", format_value(Format::Fixed, word as u32)),
        Err(_) => format!("{bits:#x}"),
    });
    let place = inspector.addresses(value).map(|addresses| format!("at {:#010x}", addresses.start));
    let details = [Some(inspector.type_name(value)).filter(|name| !name.is_empty()), bits, place];
    ui.weak(Vec::from_iter(details.into_iter().flatten()).join("; "));
}

fn menu(ui: &mut Ui, context: &mut PanelContext, line: &Line, value: &Value) {
    let inspector = context.inspector();
    let (addresses, is_number) = (inspector.addresses(value), inspector.integer(value).is_ok());
    if named(ui.button("Watch"), "Add to Watch").clicked() {
        add_once(&mut context.shared.watches, &line.expression);
        context.shared.reveal.push(Tab::Watch);
    }
    if is_number && ui.button("Plot over the history").clicked() {
        add_once(&mut context.shared.plots, &line.expression);
        context.shared.reveal.push(Tab::Plot);
    }
    let Some(addresses) = addresses else { return };
    // A name lasts through a rebuild, and an address does not.
    let range = format!("{:#x}..{:#x}", addresses.start, addresses.end);
    let is_named = !line.is_local
        && context.session().evaluate_address(&format!("&{}", line.expression)) == Ok(addresses.start);
    for verb in ["write", "read"] {
        if ui.button(format!("Break on {verb}")).clicked() {
            context.add_breakpoint(&format!("{verb} {}", if is_named { &line.expression } else { &range }));
        }
    }
    if ui.button("Go to the last write").clicked() {
        context.go_to_last_write(addresses.clone(), context.session().cycle());
    }
    if ui.button("Show in Memory").clicked() {
        context.show_memory(addresses.start);
    }
}

pub fn add_once(list: &mut Vec<String>, expression: &str) {
    if list.iter().all(|other| other != expression) {
        list.push(expression.into());
    }
}

#[test]
fn parts_have_expressions_that_read_well() {
    for (whole, part, expected) in [
        ("hero", "x", "hero.x"),
        ("things", "[3]", "things[3]"),
        ("p", "*", "*p"),
        ("*p", "next", "p.next"),
        ("*p", "[1]", "(*p)[1]"),
        ("p + 1", "*", "*(p + 1)"),
        ("*(p + 1)", "x", "(p + 1).x"),
        ("hero", "", "hero"),
    ] {
        assert_eq!(part_expression(whole, part), expected);
    }
}
