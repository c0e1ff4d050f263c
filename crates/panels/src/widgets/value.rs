//! Editors for the machine's values. Each returns the new value when the user has changed it.

use std::cell::Cell;

use egui::{Color32, ComboBox, DragValue, Ui, WidgetInfo, WidgetType};
use slope7_debug::views::format_value;
use slope7_regs::{Field, Format, ONE};

use crate::context::PanelContext;
use crate::theme;

/// A whole word in hexadecimal.
pub fn hex_editor(
    ui: &mut Ui,
    context: &mut PanelContext,
    name: &str,
    value: u32,
    color: Color32,
) -> Option<u32> {
    value_editor(ui, context, name, Format::Address, value, color)
}

/// A number to drag, or to type as any expression.
pub fn value_editor(
    ui: &mut Ui,
    context: &mut PanelContext,
    name: &str,
    format: Format,
    value: u32,
    color: Color32,
) -> Option<u32> {
    let unit = if format == Format::Fixed { f64::from(ONE) } else { 1.0 };
    let word = |number: f64| (number * unit).round() as i64 as u32;
    let error = Cell::new(None);
    let parse = |text: &str| {
        // In a fixed-point register, `2` is 2.0 and not 2/65536.
        let plain =
            text.trim().parse::<f64>().ok().filter(|number| format == Format::Fixed && number.is_finite());
        let evaluated = || context.session().evaluate(text).map_err(|problem| error.set(Some(problem))).ok();
        plain.or_else(|| Some(evaluated()? as f64 / unit))
    };
    let is_signed = matches!(format, Format::Fixed | Format::Signed);
    let mut number = if is_signed { f64::from(value as i32) } else { f64::from(value) } / unit;
    let speed = match format {
        Format::Address => 0.0,
        Format::Fixed => (number.abs() / 200.0).max(0.005),
        _ => 0.2,
    };
    let editor = DragValue::new(&mut number)
        .speed(speed)
        .update_while_editing(false)
        .custom_formatter(|number, _| format_value(format, word(number)))
        .custom_parser(parse);
    let visuals = ui.visuals().clone();
    ui.visuals_mut().widgets.inactive.fg_stroke.color = color;
    ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
    let response = ui.add(editor);
    *ui.visuals_mut() = visuals;
    ui.accesskit_node_builder(response.id, |node| node.set_label(name));
    context.check(error.take().map_or(Ok(()), Err));
    Some(word(number)).filter(|&new| new != value)
}

/// One field of `word`, in the way that suits its format. It returns the whole word.
pub fn field_editor(
    ui: &mut Ui,
    context: &mut PanelContext,
    name: &str,
    field: Field,
    word: u32,
) -> Option<u32> {
    let mut value = field.get(word);
    match field.format {
        Format::Flag => {
            let response = ui.checkbox(&mut (value != 0), ());
            response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, value != 0, name));
            value ^= u32::from(response.clicked());
        }
        format @ (Format::Choice(_) | Format::Region) => {
            ComboBox::from_id_salt(name).selected_text(format_value(format, value)).show_ui(ui, |ui| {
                for choice in 0..1 << field.width {
                    ui.selectable_value(&mut value, choice, format_value(format, choice));
                }
            });
        }
        format => {
            let is_signed = format == Format::Signed;
            let shown = if is_signed { field.get_signed(word) as u32 } else { value };
            let most = (field.mask() >> field.shift >> u32::from(is_signed)) as i32;
            if let Some(new) = value_editor(ui, context, name, format, shown, theme::TEXT) {
                value = (new as i32).clamp(if is_signed { -most - 1 } else { 0 }, most) as u32;
            }
        }
    }
    Some(word & !field.mask() | field.put(value)).filter(|&new| new != word)
}
