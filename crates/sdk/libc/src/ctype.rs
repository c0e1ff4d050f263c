//! `<ctype.h>`

macro_rules! classes {
    ($($name:ident: $test:expr;)*) => {
        export! { $(fn $name(character: i32) -> i32 { u8::try_from(character).is_ok_and(|byte| $test(&byte)).into() })* }
    };
}

/// Unlike Rust's, C's white space includes the vertical tab.
pub fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

classes! {
    isalnum: u8::is_ascii_alphanumeric;
    isalpha: u8::is_ascii_alphabetic;
    isascii: u8::is_ascii;
    isblank: |byte| b" \t".contains(byte);
    iscntrl: u8::is_ascii_control;
    isdigit: u8::is_ascii_digit;
    isgraph: u8::is_ascii_graphic;
    islower: u8::is_ascii_lowercase;
    isprint: |byte| (b' '..=b'~').contains(byte);
    ispunct: u8::is_ascii_punctuation;
    isspace: is_space;
    isupper: u8::is_ascii_uppercase;
    isxdigit: u8::is_ascii_hexdigit;
}

export! {
    fn tolower(character: i32) -> i32 {
        u8::try_from(character).map_or(character, |byte| byte.to_ascii_lowercase().into())
    }

    fn toupper(character: i32) -> i32 {
        u8::try_from(character).map_or(character, |byte| byte.to_ascii_uppercase().into())
    }
}
