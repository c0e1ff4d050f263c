//! Turning the names that artists give into names that every language takes.

use foldhash::HashMap;

const RUST_KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";
/// Devices on Windows, and headers that every C program includes.
const RESERVED_FILES: &str = "aux con nul prn slope7 slope7_regs stdbool stddef stdint";
/// The keywords of C and C++ that Rust lacks, and the lower-case macros of their libraries.
const C_KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl complex concept const_cast consteval constexpr constinit \
    decltype default delete double dynamic_cast errno explicit export float friend goto inline int linux long \
    mutable namespace new noexcept noreturn not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires restrict short signed sizeof static_assert static_cast stderr stdin stdout switch \
    template this thread_local throw typedef typeid typename typeof_unqual union unix unsigned using void volatile \
    wchar_t xor xor_eq";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|word| word == name)
}

/// `text` in lower-case ASCII, with `_` between its words. It may be empty or start with a digit.
fn joined_words(text: &str) -> String {
    let spell = |letter: char| match letter.is_ascii() {
        true => letter.to_ascii_lowercase().to_string(),
        false => format!("u{:04x}", u32::from(letter)),
    };
    let words = text.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric());
    let words: Vec<String> =
        words.filter(|word| !word.is_empty()).map(|word| word.chars().map(spell).collect()).collect();
    let mut name = words.join("_");
    name.truncate(200);
    name
}

/// A name for `text` that is valid in Rust, C and assembly, and as a file name on every system.
pub fn identifier(text: &str) -> String {
    let name = joined_words(text);
    match name.chars().next() {
        None => "art".into(),
        Some('0'..='9') => format!("art_{name}"),
        Some(_) if is_in(RUST_KEYWORDS, &name) || is_in(RESERVED_FILES, &name) => format!("art_{name}"),
        Some(_) => name,
    }
}

/// As [`joined_words`], where a capital after a small letter starts a word too.
pub fn snake_case(text: &str) -> String {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in text.chars() {
        spaced.extend((previous.is_ascii_lowercase() && letter.is_ascii_uppercase()).then_some(' '));
        spaced.push(letter);
        previous = letter;
    }
    Some(joined_words(&spaced)).filter(|name| !name.is_empty()).unwrap_or("unnamed".into())
}

/// A name for a field or a variant.
pub fn member(text: &str) -> String {
    match snake_case(text) {
        name if name.starts_with(|letter: char| letter.is_ascii_digit()) => format!("n{name}"),
        name if is_in(RUST_KEYWORDS, &name) || is_in(C_KEYWORDS, &name) => name + "_",
        name => name,
    }
}

/// `TileFrame` for `tile_frame`.
pub fn camel_case(snake: &str) -> String {
    let words = snake.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// Hands out names that differ by more than their underscores, so also in camel case.
#[derive(Default)]
pub struct UniqueNames(HashMap<String, usize>);

impl UniqueNames {
    /// `name`, or if that is taken, `name` with a number.
    pub fn add(&mut self, name: String) -> String {
        let uses = self.0.entry(name.replace('_', "").to_lowercase()).or_default();
        *uses += 1;
        match *uses {
            1 => name,
            number => self.add(format!("{}_{number}", name.trim_end_matches('_'))),
        }
    }
}

/// Whether the constants of art called `name` have the names of macros in the SDK's header.
pub fn clashes_with_sdk(name: &str) -> bool {
    let unit = match name.split_once('_') {
        Some(("ofs" | "reg", unit)) => unit.trim_end_matches(['0', '1', '2', '3']),
        _ => return is_in("screen sprite layer blend ofs reg", name),
    };
    is_in("layer blit", unit)
}
