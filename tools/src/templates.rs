//! Follows the tutorial as a user would, in each language and with each compiler.

use crate::shell::{Run, build_slope7, root};
use crate::user::User;
use anyhow::{Context, Result, bail, ensure};
use slope7_assets::Picture;
use std::fs;

/// The language, its main file, and the compiler.
const CASES: [(&str, &str, &str); 10] = [
    ("rust", "src/main.rs", ""),
    ("c", "src/main.c", "gcc"),
    ("c", "src/main.c", "zig"),
    ("c", "src/main.c", "clang"),
    ("cpp", "src/main.cpp", "gcc"),
    ("cpp", "src/main.cpp", "zig"),
    ("cpp", "src/main.cpp", "clang"),
    ("asm", "src/main.S", "gcc"),
    ("asm", "src/main.S", "zig"),
    ("asm", "src/main.S", "clang"),
];

const PURPLE: [u8; 4] = [165, 0, 255, 255];
const LIME: [u8; 4] = [165, 255, 0, 255];

/// With `--pictures`, it also takes the tutorial's pictures anew.
pub fn run(arguments: &[String]) -> Result<()> {
    let takes_pictures = match arguments {
        [] => false,
        [flag] if flag == "--pictures" => true,
        _ => bail!("usage: cargo xtask templates [--pictures]"),
    };
    let slope7 = build_slope7()?;
    for (language, main, compiler) in CASES {
        let user = User::new(&slope7, compiler)?;
        follow_tutorial(&user, language, main, takes_pictures && language == "rust")
            .and_then(|template| use_own_picture(&user, main, &template))
            .with_context(|| format!("the template for {language} {compiler}"))?;
        eprintln!("the template and the tutorial work in {language} {compiler}");
    }
    Ok(())
}

/// Returns the program as it was at first.
fn follow_tutorial(user: &User, language: &str, main: &str, takes_pictures: bool) -> Result<String> {
    let keep = |name: &str| -> Result<()> {
        let out = root().join(format!("docs/images/tutorial-{name}.png"));
        if takes_pictures {
            user.shot("game --frames 20 --scale 2")?;
            fs::copy(user.path("shot.png"), out)?;
        }
        Ok(())
    };
    user.call(&format!("new game --lang {language}"), 0)?;
    user.call("build game", 0)?;
    let shot =
        |rest: &str| user.shot(&format!("game/build/game.elf --frames {rest}")).map(|shot| shot.pixels);
    let plain = shot("20")?;
    ensure!(plain != shot("21")?, "it does not move in each frame");
    for button in ["left", "up"] {
        fs::write(user.path("pad.txt"), format!("5-15 {button}"))?;
        ensure!(plain != shot("20 --input pad.txt")?, "it does not answer {button}");
    }
    keep("new")?;
    user.call("test game", 0)?;
    // The scenario's last line is an example of a picture check.
    let scenario = fs::read_to_string(user.file("tests/turn.input"))?.replace("# 90 picture", "90 picture");
    user.write("game/tests/turn.input", &scenario)?;
    user.call("test game/tests --accept", 0)?;
    user.write("game/tests/turn.input", scenario.replace("left", "right"))?;
    user.expect(
        "test game",
        1,
        &["picture differs", "slope7 debug game --input game/tests/turn.input --frame 90"],
    )?;
    if language == "rust" {
        // Plain cargo must work in the project too.
        fs::remove_dir_all(user.file("build"))?;
        for arguments in ["fmt --check", "clippy --quiet --all-targets -- -Dwarnings"] {
            user.cargo(arguments)?.run()?;
        }
        ensure!(user.cargo("test --quiet")?.read()?.contains("1 passed"), "its test did not run");
        // The viewer's help shows that the arguments reach it, and needs no window.
        ensure!(
            user.cargo("run --quiet -- --help")?.read()?.contains("slope7 run"),
            "it does not open the viewer"
        );
    }
    let template = fs::read_to_string(user.file(main))?;

    let ship = root().join("docs/images/ship.png");
    fs::copy(&ship, user.file("art/ship.png"))?;
    for file in ["slope7.toml", main] {
        fs::write(user.file(file), apply_tutorial(file, fs::read_to_string(user.file(file))?)?)?;
    }
    let shown = user.shot("game --frames 20")?;
    for (at, pixel) in Picture::load(&ship)?.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
        let found = shown.pixels[(168 + at / 32) * shown.width + 112 + at % 32];
        ensure!(found.map(|value| value >> 3) == pixel.map(|value| value >> 3), "the ship is not shown");
    }
    keep("ship").map(|()| template)
}

/// `text` with the changes that the tutorial's diff for `file` makes.
fn apply_tutorial(file: &str, mut text: String) -> Result<String> {
    let tutorial = fs::read_to_string(root().join("docs/tutorial.md"))?;
    let (_, rest) =
        tutorial.split_once(&format!("```diff\n--- {file}\n")).context("the tutorial has no diff")?;
    for hunk in rest.split("```").next().unwrap_or_default().split("@@\n") {
        let without = |sign| {
            hunk.lines()
                .filter(|line| !line.starts_with(sign))
                .map(|line| format!("{}\n", &line[1..]))
                .collect()
        };
        let (old, new): (String, String) = (without('+'), without('-'));
        ensure!(text.matches(&old).count() == 1, "the tutorial does not fit {file} at:\n{old}");
        text = text.replace(&old, &new);
    }
    Ok(text)
}

fn use_own_picture(user: &User, main: &str, template: &str) -> Result<()> {
    let mut large = Picture::new(5000, 3000);
    large.pixels.fill(PURPLE);
    fs::write(user.file("art/floor.png"), large.to_png(None))?;
    user.expect("build game", 0, &["larger than a plane"])?;

    // Tiny, of an odd size, with too many tiles, and nearly the largest plane.
    for (width, height) in [(2, 2), (301, 203), (500, 500), (4000, 2000)] {
        let (mut picture, mut random) = (Picture::new(width, height), fastrand::Rng::with_seed(1));
        for (at, pixel) in picture.pixels.iter_mut().enumerate() {
            let is_speck = width == 500 && random.u8(..8) == 0;
            *pixel = if (at % width < width / 2) != is_speck { PURPLE } else { LIME };
        }
        fs::write(user.file("art/floor.png"), picture.to_png(None))?;
        ensure_shows_halves(&user.shot("game --frames 5")?)
            .with_context(|| format!("at {width}×{height}"))?;
    }

    let lone = main.replace("src/main", "lone");
    fs::write(user.path(&lone), template)?;
    fs::rename(user.file("art"), user.path("art"))?;
    ensure_shows_halves(&user.shot(&format!("{lone} --frames 5"))?).context("as a lone file")?;

    if main.ends_with(".S") {
        // Plain assembly, as Windows saves it.
        let text = "\u{FEFF}.include \"floor.inc\"\r\n.text\r\n.globl main\r\nmain: li a0, FLOOR_BPP + 40\r\nret\r\n";
        fs::write(user.path("plain.s"), text)?;
        user.call("render plain.s --frames 1", 42)?;
        fs::write(user.path("plain.s"), text.replace(".include", "#include"))?;
        user.call("render plain.s --frames 1", 42)?;
    }

    fs::write(user.path(&lone), "a mistake")?;
    let words = user.call(&format!("build {lone}"), 2)?;
    ensure!(words.contains(&format!("{lone}:1")), "a mistake is not shown with its line:\n{words}");
    if main.ends_with(".c") { make_usual_mistakes(user, &lone) } else { Ok(()) }
}

fn make_usual_mistakes(user: &User, file: &str) -> Result<()> {
    for (program, code, expected) in [
        ("#include \"hero.h\"", 2, "under [art]"),
        ("int x;", 2, "int main(void)"),
        ("int main(void) {\n  return *(volatile int *)0x30000000;\n}", 125, "at lone.c:2"),
    ] {
        fs::write(user.path(file), program)?;
        let words = user.call(&format!("render {file} --frames 1"), code)?;
        ensure!(words.contains(expected), "`{program}` does not lead to `{expected}`:\n{words}");
    }
    Ok(())
}

/// The camera starts below the picture's middle and looks up it.
fn ensure_shows_halves(shot: &Picture) -> Result<()> {
    let count = |left: usize, color| {
        (140..160).flat_map(|y| &shot.pixels[y * 256 + left..][..40]).filter(|&&pixel| pixel == color).count()
    };
    ensure!(count(70, PURPLE) > 600 && count(146, LIME) > 600, "the user's picture is not shown");
    let horizon = &shot.pixels[56 * 256..60 * 256];
    ensure!(horizon.iter().all(|pixel| pixel[0] > 100), "the haze has holes at the horizon");
    Ok(())
}
