//! The value of the name that the pointer is over in the source.

use egui::Rect;

use super::tree::describe;
use crate::context::PanelContext;
use crate::theme;
use crate::widgets::Row;

/// Shows a tooltip if the pointer is over a variable in `line`, which is drawn in `rect`.
pub fn show_value(row: &mut Row, context: &PanelContext, line: &str, rect: Rect) {
    let Some(pointer) = row.response.hover_pos().filter(|&pointer| rect.x_range().contains(pointer.x)) else {
        return;
    };
    let character = row.ui.fonts_mut(|fonts| fonts.glyph_width(&theme::MONOSPACE, '0'));
    let Some(expression) = expression_at(line, ((pointer.x - rect.left()) / character) as usize) else {
        return;
    };
    let inspector = context.inspector();
    // The debugger's own names, such as `line`, have no type.
    if let Some(value) =
        inspector.evaluate(expression).ok().filter(|value| !inspector.type_name(value).is_empty())
    {
        row.response.clone().on_hover_ui_at_pointer(|ui| describe(ui, &inspector, expression, &value));
    }
}

/// The name at character `column` with all that it is a part of: `things[i].kind` when over `kind`.
fn expression_at(line: &str, column: usize) -> Option<&str> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let (at, _) = line.char_indices().nth(column).filter(|&(_, c)| is_in_name(c))?;
    let end = line[at..].find(|c| !is_in_name(c)).map_or(line.len(), |length| at + length);
    let mut before = line[..at].trim_end_matches(is_in_name);
    // `0..count` is a range, and no field.
    while let Some(mut whole) = ["->", "::", "."]
        .into_iter()
        .find_map(|joint| before.strip_suffix(joint))
        .filter(|it| !it.ends_with('.'))
    {
        while whole.ends_with(']') {
            whole = &whole[..opening_bracket(whole)?];
        }
        before = whole.trim_end_matches(is_in_name);
    }
    Some(&line[before.len()..end])
}

/// Where the bracket that ends `text` was opened.
fn opening_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.rfind(|c| {
        depth += i32::from(c == ']') - i32::from(c == '[');
        depth == 0
    })
}

#[test]
fn a_name_comes_with_what_it_is_a_part_of() {
    let line = "é += things[order[i]].pos.x * p->next->y - game::LIVES + (0..count)";
    let over = |word: &str| expression_at(line, line[..line.find(word).unwrap()].chars().count());
    assert_eq!(over("things"), Some("things"));
    assert_eq!(over("i]"), Some("i"));
    assert_eq!(over("os.x"), Some("things[order[i]].pos"));
    assert_eq!(over("y -"), Some("p->next->y"));
    assert_eq!(over("LIVES"), Some("game::LIVES"));
    assert_eq!(over("count"), Some("count"));
    assert_eq!(over("+="), None);
}
