//! The formats of `sscanf`.

use crate::ctype::is_space;
use crate::parse::{Cursor, Integer};
use crate::variadic::Arguments;

const EOF: i32 = -1;

/// Stores the low `size` bytes of `value`.
pub unsafe fn store_integer(to: *mut u8, size: usize, value: u64) {
    to.copy_from_nonoverlapping(value.to_le_bytes().as_ptr(), size);
}

export! {
    fn vsscanf(start: *const u8, format: *const u8, mut arguments: Arguments) -> i32 {
        let (mut text, mut format) = (Cursor::new(start), Cursor::new(format));
        let mut stored = 0;
        while let Some(byte) = format.take_if(|_| true) {
            let matched = if is_space(&byte) {
                text.take_while(is_space);
                Some(false)
            } else if byte == b'%' {
                convert(&mut text, &mut format, &mut arguments, start)
            } else {
                text.take_one_of(&[byte]).map(|_| false)
            };
            match matched {
                Some(is_stored) => stored += i32::from(is_stored),
                None if stored == 0 && text.peek() == 0 => return EOF,
                None => break,
            }
        }
        stored
    }
}

/// Does one conversion. It gives whether a value was stored, or `None` if the text does not match.
unsafe fn convert(
    text: &mut Cursor,
    format: &mut Cursor,
    arguments: &mut Arguments,
    start: *const u8,
) -> Option<bool> {
    let is_wanted = format.take_one_of(b"*").is_none();
    let width = format.count();
    let (size, modifier) = format.length_modifier();
    let letter = format.take_if(|_| true)?;
    if !matches!(letter, b'c' | b'[' | b'n') {
        text.take_while(is_space);
    }
    let mut field =
        Cursor { at: text.at, room: width.unwrap_or(if letter == b'c' { 1 } else { usize::MAX }) };
    let to = (is_wanted && letter != b'%').then(|| arguments.next::<*mut u8>());
    let store = |size, value| to.into_iter().for_each(|to| store_integer(to, size, value));
    match letter {
        b'%' => _ = field.take_one_of(b"%")?,
        b'n' => store(size, text.at.offset_from_unsigned(start) as u64),
        b'd' | b'u' | b'i' | b'o' | b'x' | b'X' | b'p' => {
            let base = match letter {
                b'd' | b'u' => 10,
                b'i' => 0,
                b'o' => 8,
                _ => 16,
            };
            let Integer { is_negative, magnitude } = field.integer(base)?;
            let magnitude = magnitude.unwrap_or(u64::MAX);
            store(size, if is_negative { magnitude.wrapping_neg() } else { magnitude });
        }
        b'c' | b's' | b'[' => {
            let taken = match letter {
                b'c' => field.take_while(|_| true),
                b's' => field.take_while(|byte| !is_space(byte)),
                _ => field.take_while(character_set(format)),
            };
            taken.first()?;
            if let Some(to) = to {
                to.copy_from_nonoverlapping(taken.as_ptr(), taken.len());
                (letter != b'c').then(|| to.add(taken.len()).write(0));
            }
        }
        _ if !b"aefg".contains(&letter.to_ascii_lowercase()) || modifier == b'L' => return None,
        _ if modifier == b'l' => store(8, field.real::<f64>()?.0.to_bits()),
        _ => store(4, field.real::<f32>()?.0.to_bits().into()),
    }
    text.at = field.at;
    Some(to.is_some() && letter != b'n')
}

/// Takes what follows `%[` in a format, such as `^a-z_]`, and gives its test.
unsafe fn character_set(format: &mut Cursor) -> impl Fn(&u8) -> bool + use<> {
    let is_inverted = format.take_one_of(b"^").is_some();
    let has_bracket = format.take_one_of(b"]").is_some();
    let members = format.take_while(|&byte| byte != b']');
    format.take_one_of(b"]");
    move |byte| {
        let (mut rest, mut is_member) = (members, has_bracket && *byte == b']');
        while let [first, b'-', last, tail @ ..] | [first @ last, tail @ ..] = rest {
            (rest, is_member) = (tail, is_member || (first..=last).contains(&byte));
        }
        is_member != is_inverted
    }
}
