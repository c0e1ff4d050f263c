//! The panels. Only the visible ones are drawn, so the others cost nothing.

mod code;
mod frame;
mod history;
mod registers;
mod video;

use egui::Ui;

use crate::context::PanelContext;
pub use code::focus_search;

pub trait Panel {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext);
}

macro_rules! tabs {
    ($(#[doc = $summary:literal] $tab:ident $name:literal => $panel:expr,)*) => {
        /// One of the panels.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Tab {
            $(#[doc = $summary] $tab,)*
        }

        impl Tab {
            /// Every panel.
            pub const ALL: &[Self] = &[$(Self::$tab),*];

            /// What its tab and the settings file call it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$tab => $name,)*
                }
            }

            pub(crate) fn summary(self) -> &'static str {
                match self {
                    $(Self::$tab => $summary.trim_ascii(),)*
                }
            }

            pub(crate) fn create(self) -> Box<dyn Panel> {
                match self {
                    $(Self::$tab => Box::new($panel),)*
                }
            }
        }
    };
}

tabs! {
    /// The picture and the beam. Click a pixel to explain it.
    Picture "Picture" => frame::Picture::default(),
    /// Where a pixel came from, and who wrote each part of it.
    Pixel "Pixel" => frame::Pixel::default(),
    /// Every write, interrupt and transfer on the raster, and who had the bus and the video port.
    Events "Events" => frame::Events::default(),
    /// Each line's path over the plane, and its matrix.
    Mode7 "Mode 7" => frame::Mode7::default(),
    /// The HDMA tables, decoded.
    Hdma "HDMA" => frame::Hdma::default(),
    /// The frame's shapes, their cost and their overdraw.
    Blitter "Blitter" => frame::Blitter::default(),
    /// The machine's registers, by field.
    Registers "Registers" => registers::Registers::default(),
    /// Each layer's whole plane: its tile map or bitmap.
    Maps "Maps" => video::Maps::default(),
    /// Video memory as tiles.
    Tiles "Tiles" => video::Sheet::new(true),
    /// Video memory as a bitmap.
    Bitmaps "Bitmaps" => video::Sheet::new(false),
    /// The sprite table.
    Sprites "Sprites" => video::Sprites::default(),
    /// The 1,024 colours.
    Palette "Palette" => video::Palette::default(),
    /// The program's source. Click the margin for a breakpoint.
    Source "Source" => code::SourcePanel::default(),
    /// The program's instructions. Click the margin for a breakpoint.
    Disassembly "Disassembly" => code::Disassembly::default(),
    /// The CPU's registers.
    Cpu "CPU" => code::Cpu::default(),
    /// The calls that led here. Click one for its line and its variables.
    Stack "Stack" => code::Stack,
    /// Any memory, byte by byte.
    Memory "Memory" => code::Memory::default(),
    /// The arguments, locals and globals, with their types. Right-click one for more.
    Variables "Variables" => code::Variables::default(),
    /// The CPU's cycles by function and caller, in a frame or over many.
    Functions "Functions" => history::Functions::default(),
    /// The CPU's calls against the raster, with its waits and the blitter beneath.
    Flame "Flame" => history::Flame::default(),
    /// Values over the whole history. Click a plot to go to that frame.
    Plot "Plot" => history::PlotPanel::default(),
    /// What stops a run.
    Breakpoints "Breakpoints" => code::Breakpoints::default(),
    /// Expressions and their values.
    Watch "Watch" => code::WatchPanel::default(),
    /// What is legal but almost surely a mistake.
    Warnings "Warnings" => code::Warnings,
    /// What the ROM has printed.
    Console "Console" => code::Console::default(),
}

impl Tab {
    /// Whether letters typed at the panel go into its text field, with no click on that.
    pub(crate) fn takes_letters(self) -> bool {
        matches!(self, Self::Breakpoints | Self::Plot | Self::Variables | Self::Watch)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|tab| tab.name() == name)
    }
}
