use quick_xml::events::Event;
use slope7_regs::{display, system};

use crate::folder::Folder;
use crate::guest::{Guest, showing};

fn red(level: u32) -> Vec<u8> {
    Guest::new().write(display::BACKDROP, level).repeat()
}

#[test]
fn the_built_in_tests_pass() {
    let printed = Folder::with_rom(&[]).call("test", 0).out;
    let tests = slope7_roms::ALL.iter().filter(|rom| rom.kind == slope7_roms::Kind::Test).count();
    assert!(printed.contains(&format!("\n{tests} passed, 0 failed")), "{printed}");
}

#[test]
fn a_rom_with_no_picture_must_exit_0() {
    let folder = Folder::with_rom(&Guest::new().print(b"all well").exit(0));
    folder.call("test rom.elf", 0);
    for (elf, named) in [
        (Guest::new().print(b"check 3 failed").exit(3), "check 3 failed"),
        (Guest::new().fault(), "fault"),
        (red(1), "did not exit within 2 frames"),
    ] {
        folder.write("rom.elf", elf);
        assert!(folder.call("test . --frames 2", 1).out.contains(named));
    }
}

#[test]
fn a_changed_picture_fails_with_a_diff_until_it_is_accepted() {
    let folder = Folder::with_rom(&red(31));
    folder.call("test . --frames 2 --accept", 0);
    assert_eq!(folder.list(""), ["rom.accepted", "rom.elf", "rom.png"]);
    assert_eq!(folder.colour("rom.png"), [255, 0, 0]);
    folder.call("test . --frames 2", 0);

    folder.write("rom.elf", red(30));
    let printed = folder.call("test rom.elf --frames 2", 1).out;
    assert!(printed.contains("57344") && printed.contains("expected #ff0000, got #f70000"), "{printed}");
    assert_eq!(folder.colour("rom.diff.png"), [255, 0, 255]);
    folder.call("test rom.elf --frames 2 --diffs out", 1);
    assert_eq!(folder.list("out"), ["rom.diff.png"]);
    folder.call("test . --frames 2 --accept", 0);
    folder.call("test . --frames 2", 0);
}

fn indexed_red_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_palette(&[255, 0, 0][..]);
    encoder.write_header().unwrap().write_image_data(&vec![0; (width * height / 8) as usize]).unwrap();
    bytes
}

#[test]
fn an_optimised_png_matches_and_the_users_art_is_never_replaced() {
    let folder = Folder::with_rom(&red(31));
    folder.write("rom.png", indexed_red_png(256, 224));
    folder.call("test . --frames 2", 0);
    folder.write("rom.png", indexed_red_png(64, 64));
    assert!(folder.call("test . --frames 2 --accept", 2).out.contains("64x64"));
    assert_eq!(folder.read("rom.png"), indexed_red_png(64, 64));
}

#[test]
fn console_and_cycles_are_compared_as_windows_saves_them() {
    let folder = Folder::with_rom(&Guest::new().exit(0));
    folder.write("a b/TWO.ELF", Guest::new().print(b"1\n2\n").exit(0));
    folder.write("a b/._TWO.ELF", "what macOS adds");
    folder.write("a b/TWO.txt", "\u{FEFF}1 \r\n2");
    folder.write("cycles.tsv", "\u{FEFF}ROM\tCycles\r\n# by hand\r\na b\\TWO.ELF\t43\r\n\r\n");
    assert!(folder.call("test .", 0).out.contains("2 passed"));

    folder.write("a b/TWO.ELF", Guest::new().print(b"1\n33\n").exit(0));
    let printed = folder.call("test .", 1).out;
    assert!(printed.contains("first on line 2") && printed.contains("ran 51 cycles"), "{printed}");
    folder.call("test . --accept", 0);
    assert_eq!(folder.text("cycles.tsv"), "ROM\tCycles\n# by hand\na b/TWO.ELF\t51\n\nrom.elf\t11\n");
    assert_eq!(folder.text("a b/TWO.txt"), "1\n33\n");
    assert_eq!(folder.text("a b/TWO.txt.old"), "\u{FEFF}1 \r\n2");

    folder.write("cycles.tsv", "rom.elf\t1.1E+1\n");
    assert!(folder.call("test .", 2).err.contains("cycles.tsv: line 1"));
}

#[test]
fn a_script_beside_the_rom_is_played() {
    let folder = Folder::with_rom(&showing(system::PAD));
    folder.write("rom.input", "1 up down left right a");
    folder.write("rom.png", indexed_red_png(256, 224));
    folder.call("test . --frames 2", 0);
}

#[test]
fn a_roms_text_stays_text_in_junit_and_on_the_terminal() {
    let folder =
        Folder::with_rom(&Guest::new().print(b"\x1b[2J\0]]></failure><a b='&\xFF\xEF\xBF\xBF").exit(1));
    folder.write("broken.elf", "not a ROM");
    folder.write("good&.elf", Guest::new().exit(0));
    assert!(!folder.call("test . --junit out.xml", 2).out.contains(['\x1b', '\0']));
    let xml = folder.text("out.xml");
    assert!(
        !xml.contains(['\x1b', '\0', '\u{FFFF}']) && xml.contains(r#"tests="3" failures="1" errors="1""#)
    );
    let mut reader = quick_xml::Reader::from_str(&xml);
    let mut elements = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(element) => elements.push(String::from_utf8(element.name().0.into()).unwrap()),
            Event::Eof => break,
            _ => {}
        }
    }
    elements.retain(|name| name != "system-out");
    assert_eq!(elements.join(" "), "testsuites testsuite testcase error testcase testcase failure");
}

#[test]
fn an_accepted_test_remembers_its_length_and_its_ending() {
    let folder = Folder::with_rom(&showing(system::FRAME));
    folder.call("test . --frames 9 --accept", 0);
    folder.call("test .", 0);
    folder.call("test . --frames 8", 1);

    // Both ROMs show a black picture.
    for (first, second, named) in
        [(red(0), Guest::new().exit(0), "kept running"), (Guest::new().exit(0), red(0), "did not exit")]
    {
        folder.write("rom.elf", first);
        folder.call("test . --accept", 0);
        folder.call("test .", 0);
        folder.write("rom.elf", second);
        assert!(folder.call("test .", 1).out.contains(named));
    }
}

#[test]
fn nothing_that_a_test_writes_replaces_a_users_file() {
    let folder = Folder::with_rom(&red(3));
    let art = indexed_red_png(256, 224);
    folder.write("rom.png", &art);
    folder.write("rom.diff.png", &art);
    folder.write("other.elf", red(1));
    assert!(folder.call("test --junit other.elf rom.elf", 2).err.contains("would be overwritten"));
    assert!(folder.call("test rom.elf --frames 2", 1).out.contains("no diff picture"));
    folder.call("test rom.elf --frames 2 --accept", 2);
    folder.write("other.txt", "my notes");
    folder.call("test other.elf --frames 2 --accept", 2);
    assert_eq!(folder.list(""), ["other.elf", "other.txt", "rom.diff.png", "rom.elf", "rom.png"]);
    assert_eq!(
        ["other.elf", "other.txt", "rom.diff.png", "rom.png"].map(|file| folder.read(file)),
        [red(1), "my notes".into(), art.clone(), art]
    );
}

#[test]
fn an_expectation_that_matches_no_rom_is_reported() {
    let folder = Folder::with_rom(&Guest::new().exit(0));
    folder.write("deep/rmo.txt", "expected");
    assert!(folder.call("test .", 0).out.contains("rmo.txt belongs to no test"));
    let mut files = vec![("gone.accepted", ""), ("cycles.tsv", "rom.elf\t11\ngone.elf\t5\n")];
    // Where case does not matter, this is the right name.
    files.extend((!folder.path("ROM.elf").exists()).then_some(("Rom.txt", "expected")));
    for (file, text) in files {
        folder.write(file, text);
        assert!(folder.call("test .", 1).out.contains(file));
        std::fs::remove_file(folder.path(file)).unwrap();
    }
}

#[test]
fn a_search_finds_projects_and_skips_their_output() {
    let folder = Folder::with_rom(&Guest::new().exit(0));
    folder.write("test-cpu/game/slope7.toml", "version = 1");
    folder.write("test-cpu/game/build/game.elf", Guest::new().exit(0));
    folder.write("test-cpu/game/src/notes.txt", "");
    for path in ["test-cpu", "test-cpu/game", "test-cpu/game/slope7.toml"] {
        let printed = folder.call(&format!("test {path}"), 2).out;
        assert!(
            printed.contains("no .c") && printed.contains("0 passed, 0 failed, 1 could not"),
            "{printed}"
        );
    }
}

#[test]
fn a_failed_condition_names_its_line_its_values_and_the_way_to_the_debugger() {
    let folder = Folder::with_rom(&showing(system::PAD));
    let good = "3 up\n1-2 expect PAD == 0\n3: EXPECT(PAD == 1) # held\n70 expect FRAME == 70 && BACKDROP == 1\nend expect 1\n";
    folder.write("rom.input", good);
    folder.call("test rom.elf", 0);
    folder.call("render rom.elf --frames 1 --input rom.input", 0);

    folder.write("rom.input", format!("{good}1-9 expect FRAME < 5 || PAD == 2\n4 expect nothing\n"));
    let printed = folder.call("test rom.elf --accept", 1).out;
    for part in [
        "rom.input:6: in frame 5",
        "FRAME = 5",
        "PAD = 1",
        "slope7 debug rom.elf --input rom.input --frame 5",
        "rom.input:7",
    ] {
        assert_eq!(printed.matches(part).count(), 1, "{part} in {printed}");
    }
    assert_eq!(folder.list(""), ["rom.elf", "rom.input"]);

    folder.write("rom.elf", Guest::new().exit(0));
    folder.write("rom.input", "5 expect 1\n");
    assert!(folder.call("test rom.elf", 1).out.contains("rom.input:1: the run did not get there"));
}

#[test]
fn a_picture_line_fails_until_it_is_accepted_and_when_the_picture_changes() {
    let folder = Folder::with_rom(&showing(system::FRAME));
    folder.write("rom.input", "3 picture\n5 picture shots/Five.png\n");
    assert!(folder.call("test .", 1).out.contains("there is no ./rom-3.png"));
    folder.call("test . --frames 6 --accept", 0);
    assert_eq!([folder.colour("rom-3.png"), folder.colour("shots/Five.png")], [2, 4].map(crate::guest::rgb));
    assert!(!folder.call("test .", 0).out.contains("note"));
    folder.write("rom.input", "3 picture\n4 picture shots/Five.png\n");
    assert!(folder.call("test .", 1).out.contains("rom.input:2: in frame 4, picture differs"));
}
