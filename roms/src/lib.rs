//! The built-in ROMs, with the sources that their debug information names.

pub mod released;

/// What a built-in ROM is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Runs without end, to be looked at and copied.
    Demo,
    /// Checks the machine, and exits with 0 if all is well.
    Test,
}

/// A ROM that ships inside the program.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// What the command line calls it.
    pub name: &'static str,
    /// What it shows, in one line.
    pub summary: &'static str,
    /// What the pad does, in one line.
    pub controls: &'static str,
    /// What it is for.
    pub kind: Kind,
    /// The ELF file.
    pub elf: &'static [u8],
}

macro_rules! built_in {
    ($($kind:ident $name:literal: $summary:literal, $controls:literal;)*) => {
        &[$(BuiltIn {
            name: $name,
            summary: $summary,
            controls: $controls,
            kind: Kind::$kind,
            elf: include_bytes!(concat!("../", $name, ".elf")),
        }),*]
    };
}

/// Every built-in ROM. The viewer opens on the first.
pub static ALL: &[BuiltIn] = built_in! {
    Demo "welcome": "A Mode 7 floor by HDMA, with blitter shapes above it",
        "Left and right steer, up and down change height, A speeds up, B stops";
    Demo "mode7-basic": "The classic tutorial: floor and ceiling from one 16x16 texture",
        "The arrows change the scale, A restores it";
    Demo "mode7-fog": "The tutorial's plane, darkened in proportion to 1/|z|",
        "The arrows change the fog";
    Demo "mode7-rotation": "The tutorial's plane, turning through 360 degrees",
        "Left and right turn, up and down move, L and R step aside, Start lets it turn by itself";
    Demo "racer": "A kart race on a Tiled map, with fog, rivals, trees and laps",
        "Start races, A drives, B brakes, left and right steer";
    Demo "platformer": "A fox's run through a streamed Tiled level of 8,192 pixels, in C",
        "Left and right run, A jumps, Start begins again";
    Demo "orientations": "One tile in all eight flips and quarter turns",
        "The arrows choose an orientation, A changes the tile";
    Demo "sway": "A side-scroller whose grass and trees sway by fractional slope",
        "Left and right run, A jumps, B calls up a gust";
    Demo "isometric": "Sheared tiles in three projections, and walls at free angles",
        "Up, down and A change the projection, left and right spin the door";
    Demo "hexagons": "Fields of textured hexagons and diamonds, two blits a cell",
        "The arrows scroll, L and R move the divider";
    Demo "triangles": "Any triangle as two trapezoids: a flat and a textured solid",
        "The arrows turn the solids, A shows the trapezoids";
    Demo "walls": "A maze with flat or textured walls between a Mode 7 floor and ceiling",
        "The arrows walk and turn, L and R step aside, A changes the walls";
    Demo "voxels": "A voxel duck in perspective, from flat-filled trapezoids",
        "Left and right turn, up and down change height, A goes to the next fixed view";
    Demo "raster": "HDMA and mid-line effects: gradient, waves, windows and mosaic",
        "Left and right spin the wheel, up and down change the waves, A shows the mosaic";
    Demo "hello-c": "The smallest Mode 7 and blitter program in C, on raw registers",
        "Left and right steer, up and down zoom";
    Demo "hello-asm": "The smallest Mode 7 and blitter program in assembly",
        "Left and right steer";
    Test "test-cpu": "Checks arithmetic, loads, jumps, control registers and exceptions",
        "No controls";
    Test "test-timing": "Checks the cycles of instructions, of the raster and of waits for the video port",
        "No controls";
    Test "test-interrupts": "Checks each cause of an interrupt, and how the CPU takes one",
        "No controls";
    Test "test-dma": "Checks what DMA moves and how long it takes",
        "No controls";
    Test "test-hdma": "Checks what HDMA writes before which line, and what it costs",
        "No controls";
    Test "test-mode7": "Checks Mode 7's registers, its matrix for each line and its share of the video port",
        "No controls";
    Test "test-blitter": "Checks the blitter's pixels, and that slanted costs no more and wide less than tall",
        "No controls";
    Test "test-triangles": "Counts the cycles that the SDK takes for a triangle",
        "No controls";
};

/// The path inside `roms/` and the text of each source file.
static SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// The program that flies over a picture or map, once `slope7-project` has added that to it.
pub static FLYOVER: &[u8] = include_bytes!("../flyover.elf");

/// The built-in ROM called `name`.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter().find(|rom| rom.name == name)
}

/// The text of a source file, by the path that a built-in ROM's debug information gives it.
pub fn source(path: &str) -> Option<&'static str> {
    let path = path.strip_prefix("/slope7/").unwrap_or(path);
    let (_, text) = match path.split_once('/')? {
        ("crates", inside) => {
            slope7_sdk::files::rust().find(|(name, _)| name.strip_prefix("slope7-") == Some(inside))?
        }
        ("roms", inside) => *SOURCES.iter().find(|(name, _)| *name == inside)?,
        _ => return None,
    };
    Some(text)
}
