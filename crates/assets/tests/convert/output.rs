use std::fs;

use slope7_assets::identifier;

use super::*;

#[test]
fn its_own_output_is_replaced_and_stale_parts_go() {
    let (folder, picture) = (Folder::new(), noise(16, 16, 9));
    let out = folder.path("new/out");
    convert_picture(&picture, "{}").write(&out, "a").unwrap();
    convert_picture(&picture, "{}").write(&out, "other").unwrap();
    let header = fs::read_to_string(out.join("a.h")).unwrap();
    fs::write(out.join("a.h"), header.replace('\n', "\r\n")).unwrap();

    let bitmap = convert_picture(&picture, r#"{"as": "bitmap"}"#);
    assert_eq!(bitmap.write(&out, "a").unwrap(), ["a.palette.bin", "a.map.bin", "a.rs", "a.h", "a.inc"]);
    assert_eq!(fs::read(out.join("a.map.bin")).unwrap(), bitmap.map);
    assert!(!out.join("a.tiles.bin").exists() && out.join("other.tiles.bin").exists());
    bitmap.write(&out, "other").unwrap();
}

#[test]
fn a_users_file_or_edit_stops_every_write() {
    let art = convert_picture(&noise(8, 8, 3), "{}");
    let folder = Folder::new();
    let mine = folder.put("a.h", "mine");
    assert!(art.write(&folder.path(""), "a").unwrap_err().to_string().contains("a.h"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);

    fs::remove_file(&mine).unwrap();
    art.write(&folder.path(""), "a").unwrap();
    folder.put("a.h", "edited");
    assert!(art.write(&folder.path(""), "a").is_err());
    assert_eq!(fs::read(&mine).unwrap(), b"edited");
}

#[test]
fn a_preview_replaces_only_an_unedited_preview() {
    let folder = Folder::new();
    let (source, preview) = (folder.put("a.png", noise(8, 8, 3).to_png(None)), folder.path("p.png"));
    let art = convert(&source, &Options::default()).unwrap();
    assert!(art.write_preview(&source).is_err());
    convert_picture(&noise(9, 9, 9), "{}").write_preview(&preview).unwrap();
    art.write_preview(&preview).unwrap();
    assert_shows(&art, &Picture::load(&preview).unwrap());
    assert!(convert(&preview, &Options::default()).unwrap().write_preview(&preview).is_err());

    // An editor keeps the comment.
    let reader = png::Decoder::new(std::io::Cursor::new(fs::read(&preview).unwrap())).read_info().unwrap();
    folder.put("p.png", noise(8, 8, 4).to_png(Some(&reader.info().uncompressed_latin1_text[0].text)));
    assert!(art.write_preview(&preview).is_err());
}

#[test]
fn any_file_name_gives_a_valid_name() {
    let cases = [
        ("My Floor (2)", "my_floor_2"),
        ("8x8", "art_8x8"),
        ("type", "art_type"),
        ("*/", "art"),
        ("絵", "u7d75"),
    ];
    assert_eq!(cases.map(|(text, _)| identifier(text)), cases.map(|(_, name)| name));
}

#[test]
fn a_name_that_would_redefine_a_macro_of_the_sdk_stops_a_c_build() {
    let defined = |header: &[u8]| -> Vec<String> {
        let text = String::from_utf8_lossy(header);
        text.lines()
            .filter_map(|line| Some(line.strip_prefix("#define ")?.split([' ', '(']).next()?.into()))
            .collect()
    };
    let headers =
        slope7_sdk::files::C.iter().filter(|(name, _)| name.starts_with("slope7") && name.ends_with(".h"));
    let sdk: Vec<String> = headers.flat_map(|(_, header)| defined(header)).collect();
    let prefixes =
        sdk.iter().flat_map(|name| name.match_indices('_').map(|(at, _)| name[..at].to_lowercase()));
    let kinds = ["{}", r#"{"frame": 8}"#].map(|json| convert_picture(&noise(8, 8, 3), json));
    let mut refused = 0;
    for name in std::collections::BTreeSet::from_iter(prefixes).into_iter().filter(|name| name != "s7") {
        for art in &kinds {
            let (_, header) = art.files(&name).into_iter().find(|(file, _)| file.ends_with(".h")).unwrap();
            let is_refused = String::from_utf8_lossy(&header).contains("#error");
            assert!(is_refused || defined(&header).iter().all(|own| !sdk.contains(own)), "{name}");
            refused += usize::from(is_refused);
        }
    }
    assert!((8..40).contains(&refused), "{refused}");
}
