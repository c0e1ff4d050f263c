//! Recognises Slope7's own output, of any release, from the first bytes of a file.

use std::io::Read;

use slope7_regs::timing::{HEIGHT, WIDTH};

pub fn is_elf(head: &[u8]) -> bool {
    head.starts_with(b"\x7FELF")
}

pub fn is_state(head: &[u8]) -> bool {
    head.starts_with(b"SLOPE7ST")
}

/// A recording that was given expectations is the user's scenario.
pub fn is_recording(head: &[u8]) -> bool {
    head.starts_with(b"# Slope7 input") && !contains(head, "expect") && !contains(head, "picture")
}

pub fn is_report(head: &[u8]) -> bool {
    head.starts_with(b"{")
        && ["\"cycles\":", "\"stop\":", "\"exit_code\":"].iter().all(|key| contains(head, key))
}

pub fn is_junit(head: &[u8]) -> bool {
    head.starts_with(b"<?xml") && contains(head, "<testsuites name=\"slope7\"")
}

pub fn is_web_page(head: &[u8]) -> bool {
    contains(head, "<meta name=\"generator\" content=\"Slope7")
}

pub fn is_trace(head: &[u8]) -> bool {
    // As text, a line starts with the cycle and FRAME:LINE:DOT.
    let line = first_line(head);
    let is_text = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [cycle, beam, ..] => is_number(cycle) && beam.split(':').map(is_number).eq([true; 3]),
        _ => false,
    };
    is_text || line.starts_with("{\"cycle\":") || line.starts_with("$version Slope7 ")
}

/// A table under its heading, or lines such as `main;update 1234`.
pub fn is_profile(head: &[u8]) -> bool {
    let heading = first_line(head).to_ascii_lowercase();
    let is_table = ["own", "inclusive", "function"].iter().all(|column| heading.contains(column));
    let text = String::from_utf8_lossy(head);
    let whole_lines = text.rsplit_once('\n').map_or("", |(whole, _)| whole);
    let is_stack = |line: &str| line.rsplit_once(' ').is_some_and(|(_, cycles)| is_number(cycles));
    is_table || (whole_lines.contains(';') && whole_lines.lines().all(is_stack))
}

/// Slope7's GIFs have a size in whole screens, a black global palette of two entries, and loop for ever.
pub fn is_gif(head: &[u8]) -> bool {
    const AFTER_SIZE: &[u8] = b"\x80\0\0\0\0\0\0\0\0\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0";
    match head.strip_prefix(b"GIF89a") {
        Some([w0, w1, h0, h1, rest @ ..]) => {
            let [width, height] = [[*w0, *w1], [*h0, *h1]].map(|bytes| u16::from_le_bytes(bytes).into());
            is_whole_screens(width, height) && rest.starts_with(AFTER_SIZE)
        }
        _ => false,
    }
}

/// Slope7's PNGs are plain RGB in whole screens, with no row filters and no optional chunks, and at the
/// machine's own size they have only its colours. Editors save a picture in none of these ways.
pub fn is_picture(head: &[u8]) -> bool {
    read_picture(head).unwrap_or(false)
}

fn read_picture(head: &[u8]) -> Option<bool> {
    const RGB_8_BITS: &[u8] = &[8, 2, 0, 0, 0];
    let number = |bytes: &[u8]| Some(u32::from_be_bytes(*bytes.first_chunk()?) as usize);
    let mut rest = head.strip_prefix(b"\x89PNG\r\n\x1A\n")?;
    let (mut header, mut compressed) = (&[][..], Vec::new());
    // A chunk is its length, its name, its data and a CRC. The last may be cut off.
    while let (Some(length), Some(name)) = (number(rest), rest.get(4..8)) {
        let data = &rest[8..][..length.min(rest.len() - 8)];
        match name {
            b"IHDR" => header = data,
            b"IDAT" => compressed.extend(data),
            b"IEND" | b"acTL" | b"fcTL" | b"fdAT" => {}
            _ => return None,
        }
        rest = rest.get(length.saturating_add(12)..).unwrap_or_default();
    }
    let (width, height) = (number(header)?, number(header.get(4..)?)?);
    if !is_whole_screens(width, height) || header.get(8..)? != RGB_8_BITS {
        return None;
    }
    let mut rows = Vec::new();
    // The stream of a large picture is cut off, and the rows before that are enough.
    _ = flate2::read::ZlibDecoder::new(&compressed[..]).take(HEAD_PIXEL_BYTES).read_to_end(&mut rows);
    let is_machine_level = |level: &u8| level & 7 == level >> 5;
    let is_ours = |row: &[u8]| row[0] == 0 && (height > HEIGHT || row[1..].iter().all(is_machine_level));
    Some(!rows.is_empty() && rows.chunks(1 + 3 * width).all(is_ours))
}

/// How much of a picture is looked at.
const HEAD_PIXEL_BYTES: u64 = 1 << 20;

fn is_whole_screens(width: usize, height: usize) -> bool {
    width > 0 && width.is_multiple_of(WIDTH) && height.is_multiple_of(HEIGHT)
}

fn is_number(word: &str) -> bool {
    word.parse::<u64>().is_ok()
}

fn first_line(head: &[u8]) -> String {
    String::from_utf8_lossy(head.split(|&byte| byte == b'\n').next().unwrap_or_default()).into_owned()
}

fn contains(head: &[u8], text: &str) -> bool {
    head.windows(text.len()).any(|window| window == text.as_bytes())
}
