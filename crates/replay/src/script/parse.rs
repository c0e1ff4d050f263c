use std::collections::BTreeMap;
use std::str::FromStr;

use slope7_machine::rom::Fingerprint;
use slope7_regs::{Buttons, Pads};

use super::{Check, Script, VERSION};

/// A line of a script that makes no sense.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct ScriptError {
    line: usize,
    problem: String,
}

/// What the lines so far have said.
#[derive(Default)]
struct Lines {
    rom: Option<Fingerprint>,
    /// What is held from each frame until the next one here.
    holds: BTreeMap<u64, u32>,
    /// The edges of the ranges: a frame, the buttons, and 1 for a start or -1 for an end.
    edges: Vec<(u64, u32, i32)>,
    checks: Vec<Check>,
    /// The last line that presses something in frame 0.
    frame_zero_line: usize,
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut lines = Lines::default();
        let text = text.replace("\r\n", "\n");
        for (line, content) in (1..).zip(text.split(['\n', '\r'])) {
            lines.take(line, content).map_err(|problem| ScriptError { line, problem })?;
        }
        let line = lines.frame_zero_line;
        let script = lines.into_script();
        if script.pads_at(0) & !script.pads_at(1) != 0 {
            let problem = "the pads are first read in frame 1, so a press in frame 0 alone would be lost; \
                           move it to frame 1";
            return Err(ScriptError { line, problem: problem.into() });
        }
        Ok(script)
    }
}

impl Lines {
    fn take(&mut self, line: usize, content: &str) -> Result<(), String> {
        let content = content.split_once('#').map_or(content, |(before, _)| before);
        if let Some(check) = Check::parse(line, content)? {
            self.checks.push(check);
            return Ok(());
        }
        let content = content.to_ascii_lowercase();
        let mut words =
            content.split(|c: char| c.is_whitespace() || ",;+|".contains(c)).filter(|w| !w.is_empty());
        match words.next().map(|first| first.trim_end_matches(':')) {
            None => {}
            Some("version") => check_version(&words.collect::<String>())?,
            Some("rom") => self.rom = Some(parse_fingerprint(&words.collect::<String>())?),
            Some(frames) => {
                let (first, last) = parse_frames(frames)?;
                let pads = words.try_fold(0, |pads, word| parse_button(word).map(|button| pads | button))?;
                if first == 0 && pads != 0 {
                    self.frame_zero_line = line;
                }
                match last {
                    Some(last) => self.edges.extend([(first, pads, 1), (last.saturating_add(1), pads, -1)]),
                    None => *self.holds.entry(first).or_default() |= pads,
                }
            }
        }
        Ok(())
    }

    fn into_script(mut self) -> Script {
        // With a step of 0 for each hold, one sweep meets every frame in which something changes.
        self.edges.extend(self.holds.iter().map(|(&frame, &pads)| (frame, pads, 0)));
        self.edges.sort_unstable();
        let mut script = Script { rom: self.rom, changes: Vec::new(), checks: self.checks };
        let mut open_ranges = [0; 32];
        let mut held = 0;
        for (frame, pads, step) in self.edges {
            if step == 0 {
                held = pads;
            }
            let mut pressed = held;
            for (bit, open) in open_ranges.iter_mut().enumerate() {
                *open += step * (pads >> bit & 1) as i32;
                pressed |= u32::from(*open > 0) << bit;
            }
            script.hold_from(frame, pressed);
        }
        script
    }
}

fn check_version(word: &str) -> Result<(), String> {
    match word.parse() {
        Ok(1..=VERSION) => Ok(()),
        Ok(newer @ 1..) => {
            Err(format!("the script is of version {newer}, and this release reads {VERSION}; update slope7"))
        }
        _ => Err(format!("`{word:.40}` is not a version; write `version {VERSION}`")),
    }
}

fn parse_fingerprint(word: &str) -> Result<Fingerprint, &'static str> {
    Fingerprint::from_hex(word)
        .ok_or("`rom` takes the ROM's SHA-256 as 64 hexadecimal digits; mend or delete the line")
}

pub(super) fn parse_frames(word: &str) -> Result<(u64, Option<u64>), String> {
    let number = |digits: &str| {
        digits.parse().map_err(|_| {
            format!("`{word:.40}` is not a frame; start the line like `30 up` or `30-59 up`, or with `#` for a comment")
        })
    };
    let Some((first, last)) = word.split_once(['-', '–']) else { return Ok((number(word)?, None)) };
    let (first, last) = (number(first)?, number(last)?);
    if last < first {
        return Err(format!("the range {first}-{last} runs backward; write {last}-{first}"));
    }
    Ok((first, Some(last)))
}

fn parse_button(word: &str) -> Result<u32, String> {
    let (pad, name) = match word.split_once([':', '.']) {
        Some(("1" | "p1", name)) => (Pads::ONE, name),
        Some(("2" | "p2", name)) => (Pads::TWO, name),
        _ => (Pads::ONE, word),
    };
    if matches!(name, "-" | "–" | "none") {
        return Ok(0);
    }
    let Some((_, button)) = Buttons::all().iter_names().find(|(known, _)| known.eq_ignore_ascii_case(name))
    else {
        let names: Vec<_> = Buttons::all().iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect();
        let hint = if word.starts_with(|c: char| c.is_ascii_digit()) {
            "write frames with no space or comma in them, like `1000-1059`, and pad 2's buttons like `2:up`"
                .into()
        } else {
            format!(
                "use {}, with `2:` before it for pad 2, or `-` for none; a check is `FRAME expect CONDITION` or `FRAME picture`",
                names.join(", ")
            )
        };
        return Err(format!("`{word:.40}` is not a button; {hint}"));
    };
    Ok(Pads::empty().with(pad, button.bits()).bits())
}
