//! Expressions that were stored in version 1 of `debugger.json`.

use super::Operand;
use super::names::{Name, debugger_name, debugger_name_in_any_case, symbol_value};
use super::parse::is_in_name;
use crate::Program;

/// Rewrites a stored expression so that it keeps its meaning for `program`.
///
/// In version 1, a symbol stood for its address, and no variable hid the debugger's own names. Inside
/// `[…]` that still holds. Outside, such names gain a `&` or a `$`.
pub fn expression_from_version_1(text: &str, program: &Program) -> String {
    let (mut rest, mut brackets, mut new) = (text, 0_usize, String::new());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' => rest[1..].find('\'').map_or(rest.len(), |end| end + 2),
            _ if is_in_name(first) => {
                rest.find(|c| !is_in_name(c) && !".:".contains(c)).unwrap_or(rest.len())
            }
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        brackets = (brackets + usize::from(first == '[')).saturating_sub((first == ']').into());
        let is_name =
            first == '\'' || is_in_name(first) && !first.is_ascii_digit() && !after.starts_with('[');
        match (is_name && brackets == 0).then(|| rewritten(token, program)).flatten() {
            // Without the parentheses, `a&score` would become `a&&score`.
            Some(address) if address.starts_with('&') && new.ends_with('&') => new += &format!("({address})"),
            Some(name) => new += &name,
            None => new += token,
        }
        rest = after;
    }
    new
}

fn rewritten(token: &str, program: &Program) -> Option<String> {
    let quoted = token.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    let before_field = token.split('.').next().unwrap_or(token);
    let symbol = program.symbol(quoted.unwrap_or(token));
    let was_debuggers = debugger_name(before_field).is_some()
        || symbol.is_none() && debugger_name_in_any_case(before_field).is_some();
    if quoted.is_none() && was_debuggers {
        return Name::is_programs(before_field, program).then(|| format!("${token}"));
    }
    let name = quoted.unwrap_or(token);
    if matches!(symbol_value(symbol?, program), Operand::Code(_)) && !Name::is_programs(name, program) {
        // It still stands for its address, but a dot would now name a field and one letter be its code.
        return (name.contains('.') || name.len() == 1).then(|| address_of(name));
    }
    Some(address_of(name))
}

fn address_of(name: &str) -> String {
    let is_plain = name.chars().all(|c| is_in_name(c) || c == ':') && debugger_name(name).is_none();
    if is_plain { format!("&{name}") } else { format!("&'{name}'") }
}
