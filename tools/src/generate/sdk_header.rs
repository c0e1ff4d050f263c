//! The SDK's header, from its `c_api` module.

use super::NOTICE;
use crate::shell::root;
use anyhow::Result;
use cbindgen::{Builder, Config, DocumentationStyle, ItemType, Language, RenameRule};

const BEFORE: &str = r#"   The Slope7 SDK for C and assembly. Link slope7.o with slope7.ld and --gc-sections. */
#ifndef SLOPE7_H
#define SLOPE7_H

#include "slope7_regs.h"

#ifndef __ASSEMBLER__
#include <stdbool.h>
#include <stddef.h>

/* A constant as a fixed-point number, a whole number as one, and an angle in degrees. */
#define S7_FX(value) ((S7Fixed)((value) * 65536.0 + ((value) < 0 ? -0.5 : 0.5)))
#define S7_INT(value) ((S7Fixed)((value) * 65536))
#define S7_DEGREES(value) ((S7Angle)((value) * 65536 / 360))

/* A piece of converted art, as in `&hero_art`. Its own header defines it. */
typedef struct S7Art S7Art;

/* The three kinds of paint: a palette index, or a pointer to an image. */
#define S7_COLOR(index) ((S7Paint){.tag = S7_PAINT_COLOR, .color = (index)})
#define S7_PATTERN(image) ((S7Paint){.tag = S7_PAINT_PATTERN, .pattern = (image)})
#define S7_TEXTURE(image) ((S7Paint){.tag = S7_PAINT_TEXTURE, .texture = (image)})

#define S7_TEXT_OF(token) #token
#define S7_LINE_TEXT(line) S7_TEXT_OF(line)
/* Panics, naming the place, unless the condition holds. */
#define S7_ASSERT(condition) \
  ((condition) ? (void)0 : s7_panic(__FILE__ ":" S7_LINE_TEXT(__LINE__) ": assertion failed: " #condition))"#;

const AFTER: &str = "/* The compiler's own helpers, which slope7.o also has. */
#ifndef __cplusplus
void *memcpy(void *to, const void *from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);
void *memset(void *to, int value, size_t bytes);
int memcmp(const void *a, const void *b, size_t bytes);
#endif

#endif /* __ASSEMBLER__ */
#endif";

pub fn text() -> Result<String> {
    let mut config = Config {
        language: Language::C,
        cpp_compat: true,
        header: Some(format!("/* {NOTICE}\n{BEFORE}")),
        trailer: Some(AFTER.into()),
        no_includes: true,
        line_length: 110,
        documentation_style: DocumentationStyle::C99,
        ..Config::default()
    };
    config.function.no_return = Some("__attribute__((noreturn))".into());
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config.export.prefix = Some("S7".into());
    config.export.rename.insert("Surface".into(), "Canvas".into());
    config.export.rename.insert("ConvertedArt".into(), "Art".into());
    config.export.item_types =
        vec![ItemType::Enums, ItemType::Structs, ItemType::Typedefs, ItemType::Functions];

    let mut header = Vec::new();
    Builder::new()
        .with_config(config)
        .with_src(root().join("crates/sdk/src/lib.rs"))
        .generate()?
        .write(&mut header);
    Ok(String::from_utf8(header)?)
}
