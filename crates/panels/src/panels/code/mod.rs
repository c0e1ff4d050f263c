//! The panels about the program.

mod breakpoints;
mod cpu;
mod disassembly;
mod functions;
mod highlight;
mod memory;
mod messages;
mod source;
mod watch;

use egui::{Key, Ui};

pub use breakpoints::Breakpoints;
pub use cpu::{Cpu, Stack};
pub use disassembly::Disassembly;
pub use functions::Functions;
pub use memory::Memory;
pub use messages::{Console, Warnings};
pub use source::Source;
pub use watch::Watch;

use crate::desk::Desk;
use crate::widgets::text_field;

/// A line of text that fills the rest of the row. Returns whether Enter was pressed on some text.
fn entry(ui: &mut Ui, text: &mut String, hint: &str) -> bool {
    let response = text_field(ui, text, hint, f32::INFINITY);
    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !text.trim().is_empty()
}

/// A field for an expression, which gives its value as an address when Enter is pressed.
fn address_entry(ui: &mut Ui, desk: &mut Desk, text: &mut String, hint: &str) -> Option<u32> {
    let value = entry(ui, text, hint).then(|| desk.session().evaluate(text))?;
    let address = desk.check(value)? as u32;
    let region = slope7_regs::memory::region_of(address);
    desk.check(region.map(|_| address).ok_or(format!("there is no memory at {address:#010x}")))
}

/// Notices when the machine has come to rest at another moment, for a panel to show the code there.
#[derive(Default)]
struct Follower(Option<(u64, u64, usize)>);

impl Follower {
    fn has_moved(&mut self, desk: &Desk, depth: usize) -> bool {
        let now = (desk.transport.runs(), desk.session().cycle(), depth);
        let is_due = desk.transport.is_paused() || self.0.is_none_or(|(run, ..)| run != now.0);
        is_due && self.0.replace(now) != Some(now)
    }
}
