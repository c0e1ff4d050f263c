use std::borrow::Cow;

/// `text` with every character that could control a terminal spelled out, as in `\u{1b}`.
/// Tabs and line ends stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(controls_terminal) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if controls_terminal(c) { safe.extend(c.escape_unicode()) } else { safe.push(c) }
    }
    safe.into()
}

/// `word` as a shell needs it, for a command that the user is to copy.
pub fn quoted(word: &str) -> String {
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || "/._-:".contains(letter) || letter == std::path::MAIN_SEPARATOR
    };
    if word.chars().all(is_plain) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

fn controls_terminal(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let forbidden_in_xml = matches!(c, '\u{FFFE}' | '\u{FFFF}');
    (c.is_control() && !matches!(c, '\n' | '\r' | '\t')) || reorders_text || forbidden_in_xml
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_controls_are_spelled_out() {
        assert_eq!(printable("é\t日本\r\n"), "é\t日本\r\n");
        assert_eq!(printable("\x1b[2J\x07\u{9b}\u{202e}"), r"\u{1b}[2J\u{7}\u{9b}\u{202e}");
    }
}
