//! Says how a result differs from the expected one.

use slope7_files::to_utf8;

use crate::picture::Picture;

/// How many characters of a line are quoted.
const QUOTED: usize = 120;

/// Where two pictures of one size differ.
pub fn pictures(expected: &Picture, actual: &Picture) -> Option<String> {
    if expected == actual {
        return None;
    }
    let mut differing = expected.pixels.iter().zip(&actual.pixels).enumerate().filter(|(_, (a, b))| a != b);
    let (first, (wanted, got)) = differing.next()?;
    let hex = |[r, g, b]: &[u8; 3]| format!("#{r:02x}{g:02x}{b:02x}");
    Some(format!(
        "picture differs in {} of its pixels, first on line {} at x = {}: expected {}, got {}",
        differing.count() + 1,
        first / actual.width,
        first % actual.width,
        hex(wanted),
        hex(got)
    ))
}

/// The expected picture, the actual one, and a dim copy with the differences in magenta.
pub fn side_by_side(expected: &Picture, actual: &Picture) -> Picture {
    let mut pixels = Vec::new();
    for (wanted, got) in expected.pixels.chunks(actual.width).zip(actual.pixels.chunks(actual.width)) {
        pixels.extend(wanted.iter().chain(got));
        pixels.extend(
            wanted.iter().zip(got).map(|(a, b)| if a == b { a.map(|c| c / 4) } else { [255, 0, 255] }),
        );
    }
    Picture { width: 3 * actual.width, pixels }
}

/// The first line that differs, line ends and trailing white space aside.
pub fn texts(expected: &[u8], actual: &[u8]) -> Option<String> {
    let (expected, actual) = (to_utf8(expected), to_utf8(actual));
    let (mut expected, mut actual) = (lines(&expected), lines(&actual));
    let (number, (wanted, got)) = (1u64..)
        .map(|number| (number, (expected.next(), actual.next())))
        .take_while(|(_, pair)| *pair != (None, None))
        .find(|(_, (wanted, got))| wanted != got)?;
    // A long line is quoted from a little before the difference.
    let same =
        wanted.unwrap_or_default().iter().zip(got.unwrap_or_default()).take_while(|(a, b)| a == b).count();
    let skip = if same < QUOTED { 0 } else { same - QUOTED / 2 };
    let quote = |line: Option<&[u8]>| line.map_or("the end of the text".into(), |line| quote(line, skip));
    Some(format!("first on line {number}:\n  expected {}\n  got      {}", quote(wanted), quote(got)))
}

/// The end of what a ROM printed, where a self-checking one says what went wrong.
pub fn last_lines(console: &[u8]) -> String {
    let tail: Vec<_> = lines(&console[console.len().saturating_sub(4096)..]).collect();
    let shown = tail[tail.len().saturating_sub(20)..].iter();
    shown.map(|line| format!("| {:.QUOTED$}\n", String::from_utf8_lossy(line))).collect()
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.trim_ascii_end();
    let by_line_feed = text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    by_line_feed.flat_map(|line| line.split(|&byte| byte == b'\r')).map(<[u8]>::trim_ascii_end)
}

fn quote(line: &[u8], skip: usize) -> String {
    let shown = &line[skip..line.len().min(skip + 2 * QUOTED)];
    let text = match std::str::from_utf8(shown) {
        Ok(text) => format!("{text:?}"),
        Err(_) => format!("\"{}\"", shown.escape_ascii()),
    };
    format!(
        "{}{text}{}",
        if skip > 0 { "…" } else { "" },
        if skip + shown.len() < line.len() { "…" } else { "" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_as_editors_save_it_is_equal() {
        let utf16: Vec<u8> = "\u{FEFF}é\r\n\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in
            ["é\n\nb".as_bytes(), "\u{FEFF}é \r\n\t\r\nb\r\n\r\n".as_bytes(), "é\r\rb\r".as_bytes(), &utf16]
        {
            assert_eq!(texts(saved, "é\n\nb\n".as_bytes()), None);
        }
        assert_eq!(texts(b"", b" \n"), None);
    }

    #[test]
    fn any_other_difference_is_found() {
        assert!(texts(b"a\nb\n", b"a\n b\n").unwrap().contains("line 2"));
        assert!(texts(b"a\n", b"a\n\nb").unwrap().contains("expected the end of the text"));
        assert!(texts(b"\x80", b"\x81").unwrap().contains(r"\x81"));
        let long = |end: &str| ("x".repeat(5000) + end).into_bytes();
        let message = texts(&long("one"), &long("two")).unwrap();
        assert!(message.contains("xone") && message.contains("xtwo") && message.len() < 300);
    }
}
