//! `cycles.tsv`: on each line, a ROM's path from that file's folder, a tab, and the cycles it runs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::locate;
use crate::Error;

const FILE_NAME: &str = "cycles.tsv";
const MAX_FILE_BYTES: u64 = 16 << 20;

/// The tables above some ROMs, by their folders.
pub struct Tables(HashMap<PathBuf, Option<Table>>);

struct Table {
    path: PathBuf,
    lines: Vec<String>,
    /// For each ROM, the index of its line and its count.
    rows: HashMap<String, (usize, u64)>,
    /// The counts to write, by ROM.
    new_counts: Vec<(String, u64)>,
}

impl Tables {
    pub fn above<'a>(roms: impl Iterator<Item = &'a Path>) -> Result<Self, Error> {
        let mut tables = HashMap::new();
        for rom in roms {
            for folder in locate(rom).ancestors().skip(1) {
                if tables.contains_key(folder) {
                    break;
                }
                let path = folder.join(FILE_NAME);
                tables.insert(folder.to_owned(), path.is_file().then(|| Table::read(path)).transpose()?);
            }
        }
        Ok(Self(tables))
    }

    /// The nearest table that lists `rom`, or else the nearest of all, and what it calls the ROM.
    fn find(&self, rom: &Path) -> Option<(&Table, String)> {
        let rom = locate(rom);
        let above = rom.ancestors().skip(1).filter_map(|folder| {
            Some((self.0.get(folder)?.as_ref()?, key(&rom.strip_prefix(folder).ok()?.to_string_lossy())))
        });
        above.min_by_key(|(table, key)| !table.rows.contains_key(key))
    }

    /// The count for `rom`, and the file that gives it.
    pub fn expected(&self, rom: &Path) -> Option<(&Path, u64)> {
        let (table, key) = self.find(rom)?;
        Some((&table.path, table.rows.get(&key)?.1))
    }

    /// The file that accepting `cycles` for `rom` would change.
    pub fn outdated_by(&self, rom: &Path, cycles: u64) -> Option<&Path> {
        let (table, key) = self.find(rom)?;
        table.rows.get(&key).is_none_or(|row| row.1 != cycles).then_some(&table.path)
    }

    /// Writes new counts into the tables, and keeps their other lines.
    pub fn accept(&mut self, counts: &[(&Path, u64)]) -> Result<(), Error> {
        for &(rom, cycles) in counts {
            if let Some((folder, key)) =
                self.find(rom).map(|(table, key)| (table.path.with_file_name(""), key))
                && let Some(Some(table)) = self.0.get_mut(&folder)
            {
                table.new_counts.push((key, cycles));
            }
        }
        for table in self.0.values().flatten().filter(|table| !table.new_counts.is_empty()) {
            // The file as it is now, since the user or another run may have changed it.
            slope7_files::edit(&table.path, MAX_FILE_BYTES, |text| {
                let mut current = Table::parse(table.path.clone(), text.unwrap_or_default())?;
                table.new_counts.iter().for_each(|(key, cycles)| current.set(key, *cycles));
                Ok::<_, Error>(current.lines.join("\n") + "\n")
            })?;
        }
        Ok(())
    }

    /// A table and a reason for each line that names a missing ROM below one of `folders`.
    pub fn rows_without_rom(&self, folders: &[PathBuf]) -> Vec<(PathBuf, String)> {
        let folders: Vec<_> = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        let mut missing = Vec::new();
        for table in self.0.values().flatten() {
            for (key, (index, _)) in &table.rows {
                let rom = table.path.with_file_name(key);
                if folders.iter().any(|folder| rom.starts_with(folder)) && !rom.exists() {
                    missing.push((&table.path, index + 1, key));
                }
            }
        }
        missing.sort();
        let reason =
            |line, key| format!("line {line} is for {key}, which is not there; mend or delete the line");
        missing.into_iter().map(|(table, line, key)| (table.clone(), reason(line, key))).collect()
    }
}

fn key(name: &str) -> String {
    name.trim().trim_matches('"').replace('\\', "/").trim_start_matches("./").into()
}

impl Table {
    fn read(path: PathBuf) -> Result<Self, Error> {
        let text = slope7_files::read_text(&path, MAX_FILE_BYTES)?;
        Self::parse(path, &text)
    }

    fn parse(path: PathBuf, text: &str) -> Result<Self, Error> {
        let text = text.replace("\r\n", "\n");
        let lines: Vec<String> = text.split_terminator(['\n', '\r']).map(String::from).collect();
        let mut rows = HashMap::new();
        for (index, line) in lines.iter().map(|line| line.trim()).enumerate() {
            let (name, count) = line.split_once('\t').or_else(|| line.rsplit_once(' ')).unwrap_or((line, ""));
            let count = count.trim().trim_matches('"');
            let is_heading = rows.is_empty() && count.eq_ignore_ascii_case("cycles");
            if line.is_empty() || line.starts_with('#') || is_heading {
                continue;
            }
            let problem = match count.parse() {
                Ok(count) if rows.insert(key(name), (index, count)).is_none_or(|(_, old)| old == count) => {
                    continue;
                }
                Ok(_) => format!("`{name:.80}` is listed with another count before; keep one line"),
                Err(_) => {
                    format!("`{line:.80}` should be a ROM's path, a tab and its cycles in plain digits")
                }
            };
            return Err(Error::in_file(&path, format!("line {}: {problem}", index + 1)));
        }
        Ok(Self { path, lines, rows, new_counts: Vec::new() })
    }

    fn set(&mut self, key: &str, cycles: u64) {
        let line = format!("{key}\t{cycles}");
        match self.rows.get(key) {
            Some(&(index, _)) => self.lines[index] = line,
            None => self.lines.push(line),
        }
    }
}
