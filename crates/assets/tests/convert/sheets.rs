//! Cutting sheets into frames, and what the SDK makes of them.

use slope7_assets::Layout;
use slope7_regs::SpriteAttributes;
use slope7_sdk::{Animation, Animator, Art};

use super::*;

fn frames(art: &Converted) -> &[SpriteAttributes] {
    let Layout::Sprites { frames, .. } = &art.layout else { panic!("{art}") };
    frames
}

/// The parts as a program has them.
fn sdk_art(art: &Converted) -> Art {
    let [info, parts @ ..] = art.sdk_parts();
    let info: Vec<u32> = info.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let [palette, tiles, _, animated] = parts.map(|part| &*part.leak());
    // Sprites have no map, but even an empty one must be aligned.
    (info.leak(), palette, tiles, &tiles[..0], animated)
}

#[test]
fn margin_and_spacing_with_or_without_their_last_part() {
    for (margin, spacing, after) in [(1, 1, 1), (2, 0, 0), (0, 3, 3), (3, 1, 3), (20, 2, 20)] {
        let size = |count: usize| margin + count * (12 + spacing) - spacing + after;
        let place = |at: usize, count| {
            let at = at.checked_sub(margin)?;
            (at % (12 + spacing) < 12 && at / (12 + spacing) < count)
                .then_some((at / (12 + spacing), at % (12 + spacing)))
        };
        let sheet = |gap: Rgba| {
            paint(size(3), size(2), |x, y| match place(x, 3).zip(place(y, 2)) {
                Some(((column, x), (row, _))) => {
                    if x == 0 {
                        CLEAR
                    } else {
                        shade(1 + row * 3 + column)
                    }
                }
                None => gap,
            })
        };
        let json = format!(r#"{{"frame": 12, "margin": {margin}, "spacing": {spacing}"#);
        let art = convert_picture(&sheet(shade(0x7C1F)), &(json.clone() + "}"));
        assert_shows(&art, &sheet(CLEAR));
        assert_eq!((frames(&art).len(), art.palette.len(), art.notes.len()), (6, 8, 0));
        let packed = paint(36, 24, |x, y| if x % 12 == 0 { CLEAR } else { shade(1 + y / 12 * 3 + x / 12) });
        assert_shows(&convert_picture(&sheet(shade(0x7C1F)), &(json + r#", "as": "bitmap"}"#)), &packed);
    }
}

#[test]
fn a_padded_frame_flips_in_place() {
    let picture = noise(24, 16, 9);
    let mut art = convert_picture(&picture, r#"{"as": "sprites"}"#);
    let Layout::Sprites { frames, .. } = &mut art.layout else { panic!("{art}") };
    frames[0] ^= SpriteAttributes::FLIP_X;
    let shown = machine::shown(&art, (0, 0));
    assert_eq!(paint(24, 16, |x, y| shown[y * 256 + 23 - x]).pixels, picture.pixels);
}

#[test]
fn a_colour_key_makes_pixels_transparent_and_an_opaque_sheet_asks_for_one() {
    let sheet = |behind: Rgba| paint(16, 8, |x, _| if x % 4 == 0 { behind } else { shade(31) });
    let opaque = convert_picture(&sheet(shade(0x7C1F)), r#"{"frame": 8}"#);
    assert_noted(&opaque, "`--transparent ff00ff`");
    for json in [r#"{"frame": 8, "transparent": "ff00ff"}"#, r#"{"transparent": "0xFF00FF"}"#] {
        let art = convert_picture(&sheet(shade(0x7C1F)), json);
        assert_shows(&art, &sheet(CLEAR));
        assert_eq!(art.notes, [""; 0]);
    }
    assert_noted(
        &convert_picture(&sheet(CLEAR), r#"{"transparent": "00ff00"}"#),
        "no pixel has the colour 00ff00",
    );
}

#[test]
fn options_that_do_not_suit_the_sheet_are_named() {
    let file = noise(32, 8, 3).to_png(None);
    for (json, words) in [
        (r#"{"margin": 1}"#, "give `frame` too"),
        (r#"{"frame": 8, "margin": 4}"#, "leaves nothing"),
        (r#"{"frame": 8, "tags": "run=2-4"}"#, "its frames are 0 to 3"),
        (r#"{"tags": "run=0"}"#, "a tag needs frames"),
        (r#"{"palette": "gone.png"}"#, "gone.png"),
    ] {
        let message = in_memory(&[("hero.png", &file)], json).unwrap_err().to_string();
        assert!(message.contains("hero.png") && message.contains(words), "{message}");
    }
}

#[test]
fn the_sdk_plays_tags_at_60_ticks_a_second() {
    let art = sdk_art(&convert_bytes(&aseprite::sample(), r#"{"tags": ["hop=2-1:33:once"]}"#));
    let played =
        |tag| (0..40).map(|tick| Animation::new(art, tag).frame(tick).to_string()).collect::<String>();
    // The frames last 3, 6 and 9 ticks.
    assert_eq!(played(0), "0001111112222222220001111112222222220001");
    assert_eq!(played(1), played(0));
    assert_eq!(played(2), "2222222221111110000000000000000000000000");
    assert_eq!(played(3), "0001111112222222221111110000000000000000");
    assert_eq!(played(4), "2211111111111111111111111111111111111111");

    let mut animator = Animator::default();
    let steps = [0, 0, 0, 0, 4, 4, 4, 4, 0].map(|tag| (animator.play(art, tag), animator.is_over));
    assert_eq!(steps.map(|(frame, _)| frame), [0, 0, 0, 1, 2, 2, 1, 1, 0]);
    assert_eq!(steps.iter().position(|&(_, is_over)| is_over), Some(7));
}
