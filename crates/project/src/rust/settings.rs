//! Keeps the host's Cargo settings away from the guest.
//!
//! Flags such as `-C target-cpu=native` break its build, and a profile with `strip = true` takes its
//! source lines away. So each is set with the highest priority that Cargo has, to the project's own value.

use std::path::Path;
use std::process::Command;

use toml::{Table, Value};

use super::{Job, TARGET, cargo_home};
use crate::{BuildError, manifest};

/// Flags that the user has given for the guest's target alone.
const TARGET_FLAGS_VARIABLE: &str = "CARGO_TARGET_RISCV32IM_UNKNOWN_NONE_ELF_RUSTFLAGS";

/// Cargo's defaults for the release profile, with `debug` on.
const RELEASE: [(&str, &str); 9] = [
    ("opt-level", "3"),
    ("debug", "true"),
    ("split-debuginfo", "'off'"),
    ("strip", "false"),
    ("debug-assertions", "false"),
    ("overflow-checks", "false"),
    ("lto", "false"),
    ("incremental", "false"),
    ("codegen-units", "16"),
];

/// The SDK and other crates stay optimised, so that a game stays playable.
const DEBUG: [&str; 6] = [
    "inherits='release'",
    "opt-level=0",
    "debug=true",
    "strip=false",
    "lto='off'",
    "package.'*'.opt-level=2",
];
const DEBUG_PROFILE: &str = "slope7-debug";

/// Gives `cargo` the job's profile and flags, and no others.
pub fn isolate(cargo: &mut Command, job: &Job) -> Result<(), BuildError> {
    let own = read_config(&job.folder.join(".cargo"))?;
    let package = manifest::read_toml(&job.folder.join("Cargo.toml"))?;
    for (key, default) in RELEASE {
        let value = [&own, &package].into_iter().find_map(|table| get(table, &["profile", "release", key]));
        cargo.arg(format!(
            "--config=profile.release.{key}={}",
            value.map_or(default.into(), Value::to_string)
        ));
    }
    if job.debug {
        cargo.args(DEBUG.map(|setting| format!("--config=profile.{DEBUG_PROFILE}.{setting}")));
    }
    cargo.args(["--profile", if job.debug { DEBUG_PROFILE } else { "release" }]);

    let mut flags = Vec::new();
    let mut linker = None;
    let above = job.remap.unwrap_or(job.folder).ancestors().skip(1).map(|folder| folder.join(".cargo"));
    let mut folders: Vec<_> = above.filter(|folder| *folder != cargo_home()).chain([cargo_home()]).collect();
    folders.reverse();
    for folder in folders {
        let config = read_config(&folder)?;
        flags.extend(guest_flags(&config));
        linker = get(&config, &["target", TARGET, "linker"]).cloned().or(linker);
    }
    flags.extend(guest_flags(&own));
    flags.extend(
        std::env::var(TARGET_FLAGS_VARIABLE).unwrap_or_default().split_whitespace().map(String::from),
    );
    flags.extend(
        job.remap.map(|real| format!("--remap-path-prefix={}={}", job.folder.display(), real.display())),
    );
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    // A linker under `[target.'cfg(…)']` would apply otherwise.
    if linker.is_none() && get(&own, &["target", TARGET, "linker"]).is_none() {
        cargo.arg(format!("--config=target.{TARGET}.linker='rust-lld'"));
    }
    Ok(())
}

/// The settings in a `.cargo` folder, which need not exist.
fn read_config(folder: &Path) -> Result<Table, BuildError> {
    let file =
        ["config", "config.toml"].map(|name| folder.join(name)).into_iter().find(|file| file.is_file());
    file.map_or(Ok(Table::new()), |file| manifest::read_toml(&file))
}

/// The flags in one file of settings that are meant for the guest.
fn guest_flags(config: &Table) -> Vec<String> {
    let is_guest = |target: &str| {
        target == TARGET
            || (["riscv32", "\"none\""].iter().any(|word| target.contains(word))
                && target.starts_with("cfg(")
                && !target.contains("not("))
    };
    let targets = config.get("target").and_then(Value::as_table).into_iter().flatten();
    let mut lists: Vec<_> = targets
        .filter(|(target, _)| is_guest(target))
        .filter_map(|(_, table)| table.get("rustflags"))
        .collect();
    if lists.is_empty() && get(config, &["build", "target"]).and_then(Value::as_str) == Some(TARGET) {
        lists.extend(get(config, &["build", "rustflags"]));
    }
    let words = |list: &Value| match list {
        Value::Array(words) => words.iter().filter_map(Value::as_str).map(String::from).collect::<Vec<_>>(),
        other => other.as_str().unwrap_or_default().split_whitespace().map(String::from).collect(),
    };
    lists.into_iter().flat_map(words).collect()
}

fn get<'a>(table: &'a Table, keys: &[&str]) -> Option<&'a Value> {
    keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))
}

#[test]
fn only_flags_for_the_guest_are_taken() {
    for (config, expected) in [
        ("build.rustflags = ['-Ctarget-cpu=native']", ""),
        ("target.'cfg(all())'.rustflags = ['-Clink-arg=-fuse-ld=mold']", ""),
        ("target.'cfg(not(target_os = \"none\"))'.rustflags = ['-Ca']", ""),
        ("target.riscv32imac-unknown-none-elf.rustflags = ['-Ca']", ""),
        ("target.'cfg(target_arch = \"riscv32\")'.rustflags = ['-Ca']", "-Ca"),
        ("target.riscv32im-unknown-none-elf.rustflags = '-C a'", "-C|a"),
        ("build = { target = 'riscv32im-unknown-none-elf', rustflags = ['--cfg', 'a b'] }", "--cfg|a b"),
    ] {
        assert_eq!(guest_flags(&config.parse().unwrap()).join("|"), expected, "{config}");
    }
}
