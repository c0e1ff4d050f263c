//! What every panel is given: the session, and the state through which panels link to each other.

use std::fmt::Display;
use std::ops::Range;

use egui::{Rect, Response, Ui};
use slope7_debug::views::address_name;
use slope7_debug::{Edit, Inspector, Place, Session, SourceLine, StackFrame, Writer};
use slope7_machine::Machine;
use slope7_regs::memory::ROM;

use crate::{Tab, Transport};

/// While the machine runs, costly views are recomputed once in this many frames.
const FRAMES_BETWEEN_REFRESHES: u64 = 6;

/// What the pointer is over, for other panels to highlight.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Highlights {
    pub line: Option<u32>,
    /// A part of the picture.
    pub area: Option<Rect>,
}

/// State that the panels share. The first five fields are requests, which the panel concerned takes.
#[derive(Default)]
pub struct SharedState {
    /// The line for Source to show.
    pub source: Option<SourceLine>,
    /// The address for Disassembly to show.
    pub code: Option<u32>,
    /// The address for Memory to show.
    pub memory: Option<u32>,
    /// The pixel for Pixel to explain.
    pub explain: Option<(u8, u8)>,
    /// The shape for Blitter to select, by its first cycle.
    pub blit: Option<u64>,
    /// The pixel that is explained, until another run begins.
    pub pixel: Option<(u8, u8)>,
    /// The [`Transport::run_id`] that `pixel` belongs to.
    pub run_id: u64,
    /// The panels to bring to the front.
    pub reveal: Vec<Tab>,
    pub highlights: Highlights,
    /// Collected while the panels are drawn, to be `highlights` the next time.
    pub next_highlights: Highlights,
    /// The panel in use, which gets the keys.
    pub keyboard_panel: Option<Tab>,
    pub watches: Vec<String>,
    pub plots: Vec<String>,
    /// The stack frame that the user has chosen, with the run and the cycle that it was chosen in.
    pub frame: Option<(usize, (u64, u64))>,
    /// Why the user's last action failed, for the status bar.
    pub error: Option<String>,
}

/// A panel's access to the session and to the other panels.
pub struct PanelContext<'a> {
    pub transport: &'a mut Transport,
    pub shared: &'a mut SharedState,
}

impl PanelContext<'_> {
    pub fn session(&self) -> &Session {
        &self.transport.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.transport.session
    }

    pub fn machine(&self) -> &Machine {
        self.session().machine()
    }

    fn moment(&self) -> (u64, u64) {
        (self.transport.run_id(), self.session().cycle())
    }

    /// The stack frame that the user has chosen since the machine last moved.
    pub fn selected_frame(&self) -> Option<usize> {
        self.shared.frame.filter(|&(_, moment)| moment == self.moment()).map(|(index, _)| index)
    }

    /// Chooses the frame at `index` of the stack, and shows its code.
    pub fn select_frame(&mut self, index: usize, frame: &StackFrame) {
        self.shared.frame = Some((index, self.moment()));
        self.show_code(Some(frame.pc), frame.line.as_ref());
    }

    /// Reads variables in the selected frame.
    pub fn inspector(&self) -> Inspector<'_> {
        self.session().inspector().in_frame(self.selected_frame())
    }

    /// Changes whenever anything that is shown may have, also from one session to another.
    pub fn revision(&self) -> u64 {
        self.transport.revision()
    }

    /// Like the revision, but it changes less often while the machine runs.
    pub fn throttled_revision(&self) -> (bool, u64, u64) {
        let is_paused = self.transport.is_paused() || self.machine().stop().is_some();
        let count =
            if is_paused { self.revision() } else { self.machine().frames() / FRAMES_BETWEEN_REFRESHES };
        (is_paused, self.transport.run_id(), count)
    }

    /// Shows the error of `result`, if any, in the status bar.
    pub fn check<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.shared.error = Some(error.to_string())).ok()
    }

    pub fn edit(&mut self, edit: Edit) {
        if !self.session_mut().edit(edit) {
            self.shared.error = Some("that place cannot be written".into());
        }
    }

    pub fn add_breakpoint(&mut self, text: &str) -> bool {
        let result = self.session_mut().add_breakpoint(text);
        self.shared.reveal.push(Tab::Breakpoints);
        self.check(result).is_some()
    }

    pub fn run_to(&mut self, text: &str) {
        let result = self.transport.run_to(text);
        self.check(result);
    }

    pub fn show_memory(&mut self, address: u32) {
        self.shared.memory = Some(address);
        self.shared.reveal.push(Tab::Memory);
    }

    /// Shows the source line or, failing that, the instruction.
    pub fn show_code(&mut self, pc: Option<u32>, line: Option<&SourceLine>) {
        let line = line.filter(|line| self.session().program().source(&line.file).is_some());
        (self.shared.code, self.shared.source) = (pc, line.cloned());
        self.shared.reveal.extend(line.map(|_| Tab::Source).or(pc.map(|_| Tab::Disassembly)));
    }

    pub fn show_place(&mut self, place: &Place) {
        self.show_code(place.pc, place.line.as_ref());
    }

    /// Goes to just before a write, and shows the code behind it.
    pub fn go_to_write(&mut self, writer: &Writer) {
        match writer.cycle() {
            Some(cycle) => self.transport.jump(cycle),
            None => self.shared.error = Some(format!("that was {writer}")),
        }
        if let Writer::Guest(write) = writer {
            self.show_place(&write.place);
        }
    }

    /// Does [`Self::go_to_write`] for the last write to any of `addresses` before a cycle.
    pub fn go_to_last_write(&mut self, addresses: Range<u32>, before: u64) {
        match self.session_mut().last_writer_among(addresses, before) {
            Some(writer) => self.go_to_write(&writer),
            None => self.shared.error = Some("that is in ROM, which is never written".into()),
        }
    }

    /// Gives `response` a menu for the address and size that it was over when it was right-clicked.
    pub fn address_menu(&mut self, response: &Response, under_pointer: Option<(u32, u32)>) {
        let id = egui::Id::new("address menu");
        if response.secondary_clicked() {
            response.ctx.data_mut(|data| data.insert_temp(id, under_pointer));
        }
        if let Some((address, bytes)) =
            response.ctx.data(|data| data.get_temp::<Option<(u32, u32)>>(id)).flatten()
        {
            response.context_menu(|ui| self.address_choices(ui, address, bytes));
        }
    }

    fn address_choices(&mut self, ui: &mut Ui, address: u32, bytes: u32) {
        let name = address_name(address);
        ui.weak(&name);
        let is_register = name.starts_with(char::is_uppercase);
        let range = if is_register { name } else { format!("{address:#x}..{:#x}", address + bytes) };
        for verb in ["write", "read"] {
            if ui.button(format!("Break on {verb}")).clicked() {
                self.add_breakpoint(&format!("{verb} {range}"));
            }
        }
        if !ROM.contains(address) && ui.button("Go to the last write").clicked() {
            self.go_to_last_write(address..address + bytes, self.session().cycle());
        }
        if ui.button("Show in Memory").clicked() {
            self.show_memory(address);
        }
    }
}

/// The shortest name for a place: its line, else its symbol, else its address.
pub fn short_place(place: &Place) -> String {
    let address = || place.pc.map(|pc| format!("{pc:#010x}"));
    place
        .line
        .as_ref()
        .map(SourceLine::to_string)
        .or(place.symbol.clone())
        .or_else(address)
        .unwrap_or_default()
}
