//! The desktop's fonts, but for Noto Emoji. It would add 270 KB, and the app's own icons need none of it.

use egui::{FontData, FontDefinitions, FontFamily, FontTweak};
use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, UBUNTU_LIGHT};

pub fn definitions() -> FontDefinitions {
    let icons = FontData::from_static(EMOJI_ICON).tweak(FontTweak { scale: 0.9, ..FontTweak::default() });
    let fonts = [
        ("code", FontData::from_static(HACK_REGULAR)),
        ("text", FontData::from_static(UBUNTU_LIGHT)),
        ("icons", icons),
    ];
    let families = [
        (FontFamily::Monospace, ["code", "text", "icons"]),
        (FontFamily::Proportional, ["text", "icons", "code"]),
    ];
    FontDefinitions {
        font_data: fonts.map(|(name, font)| (name.into(), font.into())).into(),
        families: families.map(|(family, names)| (family, names.map(String::from).into())).into(),
    }
}
