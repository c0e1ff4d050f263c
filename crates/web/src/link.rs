//! What a link to the site can name, such as `?rom=racer&frame=600&panel=mode7`.

use slope7_hd::Quality;
use slope7_replay::Script;
use slope7_viewer::{Lab, Moment, Tab};

/// What the settings of the lab follow, after the page's address.
pub const LAB_START: &str = "#lab=";

/// A link's parameters. They may stand after `?` or after `#`.
#[derive(Default)]
pub struct Link {
    /// A built-in ROM's name, or the path of a file on the site.
    pub rom: Option<String>,
    /// The paths of files that go with it, such as sources and tilesets.
    pub with: Vec<String>,
    /// The path of an input script.
    pub input: Option<String>,
    /// An input script in the link itself.
    pub pads: Option<Script>,
    /// How many pictures are complete at the start.
    pub frame: Option<u64>,
    /// The debugger's panel to bring to the front.
    pub panel: Option<Tab>,
    /// The HD to start in.
    pub hd: Option<Quality>,
    /// The lab to open on.
    pub lab: Option<Lab>,
}

/// A parameter with a value that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("the link's `{name}` is not understood: {problem}")]
pub struct LinkError {
    name: String,
    problem: String,
}

impl Link {
    /// Reads an address's query and fragment. Other parameters are ignored, since sites add their own.
    pub fn parse(query: &str, fragment: &str) -> Result<Self, LinkError> {
        let mut link = Self::default();
        let parts = [query.trim_start_matches('?'), fragment.trim_start_matches('#')];
        for (name, value) in parts.into_iter().flat_map(|part| form_urlencoded::parse(part.as_bytes())) {
            link.set(&name, value.trim()).map_err(|problem| LinkError { name: name.into(), problem })?;
        }
        Ok(link)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        match name {
            "rom" => self.rom = Some(value.into()),
            "with" => self.with.push(value.into()),
            "input" => self.input = Some(value.into()),
            "pads" => self.pads = Some(value.parse().map_err(|error| format!("{error}"))?),
            "frame" => self.frame = Some(whole_number(value, 0, slope7_headless::MAX_FRAMES)?),
            "panel" => self.panel = Some(panel_named(value)?),
            "hd" => self.hd = Some(Quality::new(whole_number(value, 1, 8)? as usize, false)),
            "lab" if value.is_empty() => self.lab = Some(Lab::default()),
            "lab" => self.lab = Some(Lab::from_settings(value).map_err(|error| error.to_string())?),
            _ => {}
        }
        Ok(())
    }
}

/// What follows the page's address in a link to `moment`, whose ROM is `rom` and comes `with` those files.
pub fn to_moment(rom: &str, with: &[String], moment: &Moment) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("rom", rom).extend_pairs(with.iter().map(|path| ("with", path)));
    query.append_pair("frame", &moment.frame.to_string());
    query.extend_pairs(moment.panel.map(|panel| ("panel", plain(panel.name()))));
    let Some(script) = &moment.pads else { return format!("?{}", query.finish()) };
    // A fragment is not sent to the server, which would refuse a long one.
    let text = script.to_string();
    let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')));
    let pads = String::from_iter(form_urlencoded::byte_serialize(lines.join("\n").as_bytes()));
    format!("?{}#pads={pads}", query.finish())
}

fn whole_number(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("write a whole number from {least} to {most}"))
}

fn panel_named(name: &str) -> Result<Tab, String> {
    Tab::ALL.iter().copied().find(|tab| plain(tab.name()) == plain(name)).ok_or_else(|| {
        format!("choose from {}", Vec::from_iter(Tab::ALL.iter().map(|tab| plain(tab.name()))).join(", "))
    })
}

/// A panel's name in lower case, with no spaces or dashes.
fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_are_read_from_both_parts_and_others_are_ignored() {
        let link = Link::parse("?rom=a%20b/c.elf&with=x.c&with=y.c&utm_source=z", "#frame=60&panel=Mode+7");
        let link = link.unwrap();
        assert_eq!((link.rom.as_deref(), link.frame), (Some("a b/c.elf"), Some(60)));
        assert_eq!((link.with, link.panel), (vec!["x.c".into(), "y.c".into()], Some(Tab::Mode7)));
    }

    #[test]
    fn a_bad_value_names_its_parameter_and_the_fix() {
        for (query, expected) in [
            ("frame=-1", "`frame` is not understood: write a whole number from 0"),
            ("hd=9", "from 1 to 8"),
            ("panel=oam", "choose from picture, pixel, events, mode7"),
            ("lab=9_mode7", "newer release"),
            ("pads=5+jump", "jump"),
        ] {
            let message = Link::parse(query, "").err().unwrap().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn a_link_to_a_moment_reads_back() {
        let rom = slope7_viewer::RomInfo::built_in(&slope7_roms::ALL[0]);
        let pads = Some(Script::from_changes(&rom.rom, &[(3, 0x11), (9, 0)]));
        let text =
            to_moment("a&b.elf", &["a.c".into()], &Moment { rom, frame: 12, panel: Some(Tab::Hdma), pads });
        let (query, fragment) = text.split_once('#').unwrap();
        assert_eq!(query, "?rom=a%26b.elf&with=a.c&frame=12&panel=hdma");
        let script = Link::parse(query, fragment).unwrap().pads.unwrap();
        assert_eq!([2, 3, 9].map(|frame| script.pads_at(frame)), [0, 0x11, 0]);
    }
}
