//! Makes the files that follow from the register map and from the SDK's source.

mod c_header;
mod manual;
mod sdk_header;
mod svd;

use crate::shell::root;
use anyhow::{Result, ensure};
use slope7_regs::{Field, Layout};

/// Writes the generated files, or with `--check` fails if one is stale.
pub fn run(arguments: &[String]) -> Result<()> {
    let check = arguments == ["--check"];
    ensure!(check || arguments.is_empty(), "usage: cargo xtask generate [--check]");
    for (path, text) in [
        ("crates/sdk/c/slope7_regs.h", c_header::text()?),
        ("crates/sdk/c/slope7.h", sdk_header::text()?),
        ("docs/slope7.svd", svd::text()?),
        ("docs/registers.md", manual::text()?),
    ] {
        if std::fs::read_to_string(root().join(path)).ok().as_ref() != Some(&text) {
            ensure!(!check, "{path} is stale; run `cargo xtask generate`");
            std::fs::write(root().join(path), text)?;
            eprintln!("wrote {path}");
        }
    }
    Ok(())
}

const NOTICE: &str = "Made by `cargo xtask generate`. Do not edit.";

fn fields_by_bit(layout: &Layout) -> Vec<&Field> {
    let mut fields: Vec<_> = layout.fields.iter().collect();
    fields.sort_by_key(|field| field.shift);
    fields
}

#[test]
fn generated_files_are_fresh() {
    run(&["--check".into()]).unwrap();
}
