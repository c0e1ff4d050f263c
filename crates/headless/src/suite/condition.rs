//! The condition of an `expect` line, and the values that explain its failure.

use slope7_debug::Inspector;

/// From the loosest to the tightest. The sides of each are worth showing.
const OPERATORS: [&[&str]; 4] = [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"]];
/// Operators that start like one of those.
const OTHER_OPERATORS: [&str; 3] = ["<<", ">>", "->"];
const MOST_VALUES: usize = 20;

/// Why `condition` does not hold now, if it does not.
pub fn failure(inspector: &Inspector, condition: &str) -> Option<String> {
    match inspector.evaluate(condition).and_then(|value| inspector.integer(&value)) {
        Ok(0) => {}
        Ok(_) => return None,
        Err(error) => return Some(format!("`{condition:.200}` cannot be worked out: {error}")),
    }
    let mut shown = operands(condition);
    shown.retain(|operand| {
        !operand.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
            || operand.contains(' ')
    });
    let mut text = format!("`{condition:.200}` is false");
    for (index, operand) in shown.iter().enumerate().take(MOST_VALUES) {
        let summary = inspector.evaluate(operand).and_then(|value| inspector.summary(&value));
        // A variant's name stands for itself.
        if let Some(value) = summary.ok().filter(|value| {
            !shown[..index].contains(operand) && !operand.ends_with(&format!("::{value}")) && value != operand
        }) {
            text += &format!("\n  {operand:.200} = {value}");
        }
    }
    Some(text)
}

/// What the comparisons and logical operators in `condition` work on, in order.
fn operands(condition: &str) -> Vec<&str> {
    let (mut waiting, mut operands) = (vec![condition], Vec::new());
    while let Some(text) = waiting.pop().filter(|_| operands.len() < 4 * MOST_VALUES).map(str::trim) {
        if let Some((left, right)) = OPERATORS.iter().find_map(|operators| split(text, operators)) {
            waiting.extend([right, left]);
        } else if let Some(inner) =
            text.strip_prefix('!').filter(|inner| split(inner, &[" "]).is_none()).or_else(|| unwrapped(text))
        {
            waiting.push(inner);
        } else {
            operands.push(text);
        }
    }
    operands
}

/// The two sides of the first of `operators` outside any brackets.
fn split<'a>(text: &'a str, operators: &[&str]) -> Option<(&'a str, &'a str)> {
    let (mut depth, mut letters) = (0, text.char_indices());
    while let Some((at, letter)) = letters.next() {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        if OTHER_OPERATORS.iter().any(|other| text[at..].starts_with(other)) {
            letters.next();
        } else if let Some(right) =
            operators.iter().find_map(|operator| text[at..].strip_prefix(operator)).filter(|_| depth == 0)
        {
            return Some((&text[..at], right));
        }
    }
    None
}

/// What is inside a pair of parentheses around all of `text`.
fn unwrapped(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('(')?;
    let mut depth = 1;
    let closes = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    };
    inner.split_once(closes).filter(|(_, rest)| rest.is_empty()).map(|(inside, _)| inside)
}

#[test]
fn the_sides_of_each_comparison_are_found() {
    let condition = "p->x >> 1 <= 3 && (!done || pixel(a < 2, 3) != (b) + (c)) && things[i > 0].kind";
    assert_eq!(
        operands(condition),
        ["p->x >> 1", "3", "done", "pixel(a < 2, 3)", "(b) + (c)", "things[i > 0].kind"]
    );
}
