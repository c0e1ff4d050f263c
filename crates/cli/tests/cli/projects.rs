//! `new`, `build` and `convert`, as far as they need no compiler.

use slope7_assets::Picture;

use crate::folder::Folder;

const ORANGE: [u8; 4] = [255, 132, 0, 255];

fn with_picture(width: usize, height: usize) -> Folder {
    let (folder, mut picture) = (Folder::with_rom(b""), Picture::new(width, height));
    picture.pixels.fill(ORANGE);
    folder.write("Art.PNG", picture.to_png(None));
    folder
}

#[test]
fn a_picture_of_any_size_is_flown_over_with_no_compiler() {
    for (width, height) in [(1, 1), (16, 16), (300, 77), (5000, 2100)] {
        let folder = with_picture(width, height);
        let mut render = folder.command("render Art.PNG --frames 5 --out shot.png");
        assert!(render.env("PATH", "").output().unwrap().status.success());
        let shot = Picture::load(&folder.path("shot.png")).unwrap();
        assert_eq!(shot.pixels[132 * 256 + 128], ORANGE, "{width}×{height}");
        // A picture larger than a plane is scrolled through at its own size, with no sky.
        assert_eq!(shot.pixels[0] == ORANGE, width == 5000, "{width}×{height}");
    }
}

#[test]
fn convert_writes_nothing_if_the_preview_would_replace_its_source() {
    let folder = with_picture(8, 8);
    folder.call("convert Art.PNG --out out --preview Art.PNG", 2);
    assert_eq!(folder.list(""), ["Art.PNG", "rom.elf"]);
    for depth in [4, 8] {
        let printed = folder.call(&format!("convert Art.PNG --out out --bpp {depth} --preview out/p.png"), 0);
        assert!(printed.err.contains(&format!("8×8 at {depth} bpp")));
        assert_eq!(folder.read("out/art.tiles.bin").len(), 8 * depth);
    }
}

#[test]
fn new_takes_only_a_folder_with_no_work_in_it() {
    let folder = with_picture(8, 8);
    folder.write("game/.gitignore", "mine");
    folder.call("new game --lang c", 0);
    assert_eq!(
        folder.list("game"),
        [".gitignore", ".vscode", "README.md", "art", "build", "sdk", "slope7.toml", "src", "tests"]
    );
    assert_eq!(folder.text("game/.gitignore"), "mine");

    folder.write("game/src/main.c", "mine");
    assert!(folder.call("new game --lang c", 2).err.contains("already has"));
    assert!(folder.call("new Art.PNG", 2).err.contains("is a file"));
    assert_eq!(folder.text("game/src/main.c"), "mine");
    assert_eq!(folder.list(""), ["Art.PNG", "game", "rom.elf"]);
}

#[test]
fn a_missing_compiler_is_named_with_the_line_that_installs_one() {
    let folder = with_picture(8, 8);
    for (language, words) in [("c", "pipx install ziglang"), ("asm", "sudo apt install"), ("rust", "rustup")]
    {
        folder.call(&format!("new deep/{language} --lang {language}"), 0);
        let mut build = folder.command(&format!("build deep/{language}"));
        let output =
            build.env("PATH", "").env("HOME", folder.path("")).env_remove("SLOPE7_CC").output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
    }
}

#[test]
fn build_replaces_only_an_elf_file() {
    let folder = with_picture(8, 8);
    assert!(folder.call("build Art.PNG --out Art.PNG", 2).err.contains("no ELF file"));
    folder.call("build Art.PNG", 0);
    folder.call("build Art.PNG", 0);
    folder.call("render Art.elf --frames 2", 0);
    assert!(folder.call("build .", 2).err.contains("no slope7.toml"));
}

#[test]
fn no_output_replaces_a_file_that_the_rom_is_built_from() {
    let folder = with_picture(256, 224);
    let art = folder.read("Art.PNG");
    folder.write("level.png", &art);
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="level.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    folder.write("level.tmx", map);
    for call in [
        "render level.tmx --frames 1 --out level.png",
        "render level.tmx --frames 1 --report ./level.png",
        "test level.tmx --accept",
    ] {
        let printed = folder.call(call, 2);
        assert!(
            (printed.out + &printed.err).contains("level.png would be overwritten, but the ROM"),
            "{call}"
        );
        assert_eq!(folder.read("level.png"), art);
    }
}

#[cfg(unix)]
#[test]
fn a_conversion_that_runs_out_of_room_leaves_all_the_old_files() {
    let folder = with_picture(8, 8);
    folder.call("convert Art.PNG --out out", 0);
    let (names, palette) = (folder.list("out"), folder.read("out/art.palette.bin"));
    let mut larger = Picture::new(512, 512);
    larger.pixels.fill([0, 0, 255, 255]);
    folder.write("Art.PNG", larger.to_png(None));

    let limited = "ulimit -f 2; exec \"$0\" convert Art.PNG --out out";
    let mut shell = std::process::Command::new("sh");
    let shell = shell.args(["-c", limited, env!("CARGO_BIN_EXE_slope7")]).current_dir(folder.path(""));
    assert!(String::from_utf8_lossy(&shell.output().unwrap().stderr).contains("art.map.bin"));
    assert_eq!((folder.list("out"), folder.read("out/art.palette.bin")), (names, palette));
    folder.call("convert Art.PNG --out out", 0);
}

#[test]
fn art_that_is_no_longer_listed_leaves_no_file() {
    let folder = with_picture(8, 8);
    folder.call("new game --lang c", 0);
    folder.write("game/slope7.toml", "version = 1\nart.ground = 'art/floor.png'");
    assert!(folder.call("build game --art-only", 0).out.contains("floor.png"));
    let files = folder.list("game/build/art");
    assert!(
        files.contains(&"ground.h".into()) && !files.iter().any(|file| file.starts_with("floor")),
        "{files:?}"
    );
}

#[test]
fn conversions_into_one_folder_can_run_side_by_side() {
    let folder = with_picture(64, 64);
    for depth in [4, 8, 2] {
        let start = |name| {
            folder
                .command(&format!("convert Art.PNG --out out --bpp {depth} --name a{name}"))
                .spawn()
                .unwrap()
        };
        for mut child in (0..12).map(start).collect::<Vec<_>>() {
            assert!(child.wait().unwrap().success());
        }
    }
}

#[test]
fn an_upgrade_loses_no_edit() {
    let folder = with_picture(8, 8);
    folder.call("new game --lang c", 0);
    let (header, script) = (folder.read("game/sdk/slope7.h"), folder.read("game/sdk/slope7.ld"));
    assert!(folder.call("upgrade game", 0).err.contains("up to date"));

    // An earlier SDK, in which three files were empty, as their checksum of 0 says.
    let list = folder.text("game/sdk/checksums.txt") + "0 slope7.h\n0 slope7.ld\n0 gone.h\n";
    folder.write("game/sdk/checksums.txt", list);
    for (file, text) in [
        ("slope7.h", "edited"),
        ("slope7.ld", ""),
        ("gone.h", ""),
        ("slope7_regs.h", "edited"),
        ("own.h", "own"),
    ] {
        folder.write(&format!("game/sdk/{file}"), text);
    }
    assert!(folder.call("upgrade game", 0).err.contains("slope7.h.mine"));
    assert_eq!([folder.read("game/sdk/slope7.h"), folder.read("game/sdk/slope7.ld")], [header, script]);
    assert_eq!(
        ["slope7.h.mine", "slope7_regs.h", "own.h"].map(|file| folder.text(&format!("game/sdk/{file}"))),
        ["edited", "edited", "own"]
    );
    assert!(!folder.path("game/sdk/gone.h").exists() && !folder.path("game/sdk/slope7.ld.mine").exists());

    folder.write("game/sdk/checksums.txt", "release 99.0.0\n");
    assert!(folder.call("upgrade game", 2).err.contains("later release"));
}

#[test]
fn build_takes_the_rom_out_of_a_state_and_test_goes_on_from_one() {
    let elf = crate::guest::showing(slope7_regs::system::FRAME);
    let folder = Folder::with_rom(&elf);
    let mut machine = slope7_machine::Machine::new(&slope7_machine::Rom::parse(&elf).unwrap());
    (0..10).for_each(|_| _ = machine.run_frame());
    folder.write("saved.state", machine.save_state(b""));
    folder.call("build saved.state", 0);
    assert_eq!(folder.read("saved.elf"), elf);

    folder.write("rom.input", "12 expect BACKDROP == 11\n");
    folder.call("test rom.elf --state saved.state --frames 1", 0);
    folder.write("rom.input", "5 expect 1\n");
    assert!(folder.call("test rom.elf --state saved.state", 1).out.contains("did not get there"));
}
