//! The fixes for newcomers' usual mistakes, which a compiler cannot know.

/// Words in a failed build's messages, and what to do about them.
const HINTS: [(&[&str], &str); 6] = [
    (
        &["undefined reference to `main'", "undefined symbol: main\n"],
        "the program needs a start: `int main(void)` in C, `.globl main` or `.globl _start` in assembly, `entry!(main);` in Rust",
    ),
    (
        &["can't find crate for `std`"],
        "start the file with `#![no_std]`, `#![no_main]` and `use slope7_sdk::prelude::*;`, and add \
         `entry!(main);`. `slope7 new` makes an example",
    ),
    (
        &["conflicts with global allocator"],
        "to use your own allocator, give slope7-sdk `default-features = false` in Cargo.toml",
    ),
    (&["stray '\\377'", "UTF-16 (", "did not contain valid UTF-8"], "save the source file as UTF-8"),
    (&["` in `art`", "` in module `art`"], UNLISTED_ART),
    (
        &["unresolved import `art`"],
        "add `mod art { include!(env!(\"SLOPE7_ART\")); }` below `#![no_main]`, and list the art in slope7.toml",
    ),
];
const OLD_SDK: &str = "this project's copy of the SDK has no C library; get one with `slope7 upgrade`";
const LIBRARY_HEADERS: [&str; 8] =
    ["assert.h", "ctype.h", "errno.h", "math.h", "stdio.h", "stdlib.h", "string.h", "time.h"];
const SYSTEM_HEADERS: [&str; 7] =
    ["fcntl.h", "locale.h", "malloc.h", "pthread.h", "signal.h", "unistd.h", "wchar.h"];
const NO_SYSTEM: &str =
    "there is no operating system, so the C library lacks this header; sdk/libc/include has the others";
const NO_CONTAINERS: &str = "of C++'s library, this compiler has only <new>, <initializer_list> and the C headers such as \
    <cstdio>; for the rest, use a gcc that comes with libstdc++";
const UNLISTED_ART: &str = "if that is a picture or map, list it under [art] in slope7.toml, or put it beside a \
    source file that has no project";

/// The likely fix for a build that failed with `messages`.
pub fn hint(messages: &str) -> Option<&'static str> {
    let is_missing = |line: &&str| {
        line.contains("error")
            && (line.ends_with(": No such file or directory") || line.ends_with("file not found"))
    };
    if let Some(line) = messages.lines().find(is_missing) {
        let file = line.rsplit("error:").next()?.split([' ', '\'', ':']).find(|word| !word.is_empty())?;
        let is_like_art = (file.ends_with(".h") || file.ends_with(".inc")) && !file.starts_with("slope7");
        return if LIBRARY_HEADERS.contains(&file) {
            Some(OLD_SDK)
        } else if file.starts_with("sys/") || SYSTEM_HEADERS.contains(&file) {
            Some(NO_SYSTEM)
        } else if !file.contains('.') {
            Some(NO_CONTAINERS)
        } else {
            is_like_art.then_some(UNLISTED_ART)
        };
    }
    HINTS.iter().find(|(signs, _)| signs.iter().any(|sign| messages.contains(sign))).map(|&(_, hint)| hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compilers_words_lead_to_the_fix() {
        for (messages, words) in [
            ("./a.c:1:10: fatal error: stdio.h: No such file or directory", "no C library"),
            ("./a.c:1:10: fatal error: 'math.h' file not found", "no C library"),
            ("./a.cpp:1:10: fatal error: 'vector' file not found", "libstdc++"),
            ("./a.c:1:10: fatal error: ship.h: No such file or directory", "[art]"),
            ("./a.S:1:10: fatal error: 'lifetime.inc' file not found", "[art]"),
            ("   |                 ^^^^ no `ship` in `art`", "[art]"),
            ("(.text.slope7_start+0x2c): undefined reference to `main'", "int main"),
            ("  = note: rust-lld: error: undefined symbol: main\n", "entry!"),
            ("error[E0432]: unresolved import `art`", "mod art"),
            ("error[E0463]: can't find crate for `std`", "no_std"),
            (r"./a.c:1:1: error: stray '\377' in program", "UTF-8"),
        ] {
            assert!(hint(messages).is_some_and(|hint| hint.contains(words)), "{messages}");
        }
        assert_eq!(hint("./a.c:1:1: error: expected ';'"), None);
        assert_eq!(hint("./a.c:1:10: fatal error: 'slope7.h' file not found"), None);
    }
}
