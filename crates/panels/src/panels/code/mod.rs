//! The panels about the program.

mod breakpoints;
mod cpu;
mod disassembly;
mod highlight;
mod hover;
mod memory;
mod messages;
mod search;
mod source;
mod tree;
mod variables;
mod watch;

use egui::{Event, Id, Key, Ui};
use slope7_debug::StackFrame;

pub use breakpoints::Breakpoints;
pub use cpu::{Cpu, Stack};
pub use disassembly::Disassembly;
pub use memory::Memory;
pub use messages::{Console, Warnings};
pub use search::focus_search;
pub use source::SourcePanel;
pub(super) use tree::add_once;
pub use variables::Variables;
pub use watch::WatchPanel;

use crate::Tab;
use crate::context::PanelContext;
use crate::widgets::text_field;

/// A line of text that fills the rest of the row. Returns whether Enter was pressed on some text.
pub(super) fn entry(ui: &mut Ui, text: &mut String, hint: &str) -> bool {
    let response = text_field(ui, text, hint, f32::INFINITY);
    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !text.trim().is_empty()
}

/// Sends a letter that is typed while the panel `tab` is in use to its field, which `hint` names.
/// Digits stay the debugger's steps.
pub(super) fn catch_letters(ui: &Ui, context: &PanelContext, tab: Tab, hint: &str) {
    let is_letter =
        |event: &Event| matches!(event, Event::Text(text) if text.starts_with(char::is_alphabetic));
    if context.shared.keyboard_panel == Some(tab)
        && !ui.text_edit_focused()
        && ui.input(|input| input.events.iter().any(is_letter))
    {
        ui.memory_mut(|memory| memory.request_focus(Id::new(hint)));
    }
}

/// A field for an expression, which gives its value as an address when Enter is pressed.
fn address_entry(ui: &mut Ui, context: &mut PanelContext, text: &mut String, hint: &str) -> Option<u32> {
    let value = entry(ui, text, hint).then(|| context.session().evaluate_address(text))?;
    let address = context.check(value)?;
    let region = slope7_regs::memory::region_of(address);
    context.check(region.map(|_| address).ok_or(format!("there is no memory at {address:#010x}")))
}

/// A frame's function, or else its symbol or its address.
fn frame_name(frame: &StackFrame) -> String {
    let function = frame.line.as_ref().map(|line| line.function.to_string()).filter(|name| !name.is_empty());
    function.or(frame.symbol.clone()).unwrap_or_else(|| format!("{:#010x}", frame.pc))
}

/// Detects that the machine has paused somewhere new, so that a panel can scroll to the code there.
#[derive(Default)]
struct StopTracker(Option<(u64, u64, usize)>);

impl StopTracker {
    fn has_moved(&mut self, context: &PanelContext, depth: usize) -> bool {
        let now = (context.transport.run_id(), context.session().cycle(), depth);
        let is_due = context.transport.is_paused() || self.0.is_none_or(|(run, ..)| run != now.0);
        is_due && self.0.replace(now) != Some(now)
    }
}
