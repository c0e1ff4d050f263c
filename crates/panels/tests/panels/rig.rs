//! The debugger in a window that is never drawn.

use std::rc::Rc;
use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use slope7_debug::{Edit, Session};
use slope7_machine::Rom;
use slope7_machine::rom::write_elf;
use slope7_panels::{Debugger, MemoryStorage, Tab, Transport};
use slope7_regs::memory::{REGISTERS, ROM};
use slope7_regs::timing::Beam;

/// Counts in t1 and shows the count as the backdrop: 3 cycles, then 13 a turn.
pub const COUNTER: &[u32] = &[
    0x1000_02B7, // lui  t0, 0x10000
    0x0013_0313, // addi t1, t1, 1
    0x1062_A423, // sw   t1, BACKDROP(t0)
    0xFE00_0CE3, // beqz zero, -8
];
/// Sleeps for ever.
pub const IDLE: &[u32] = &[0x1050_0073];

pub struct Rig(pub Harness<'static, (Debugger, Transport)>);

pub fn rom_of(code: &[u32]) -> Rom {
    let bytes: Vec<_> = code.iter().flat_map(|word| word.to_le_bytes()).collect();
    Rom::parse(&write_elf(ROM.base, &[(ROM.base, &bytes)])).unwrap()
}

impl Rig {
    pub fn new(code: &[u32]) -> Self {
        Self::with_storage(&rom_of(code), "game", Rc::default())
    }

    pub fn built_in(name: &str) -> Self {
        Self::with_storage(&Rom::parse(slope7_roms::find(name).unwrap().elf).unwrap(), name, Rc::default())
    }

    pub fn with_storage(rom: &Rom, name: &str, storage: Rc<MemoryStorage>) -> Self {
        let (mut debugger, mut transport) = (Debugger::new(storage), Transport::new(Session::new(rom)));
        transport.is_debugging = true;
        transport.session.find_sources(Arc::new(|file| slope7_roms::source(file).map(Into::into)));
        debugger.attach(&mut transport, name);
        let show = |ui: &mut egui::Ui, (debugger, transport): &mut (Debugger, Transport)| {
            debugger.show(ui, transport, |_| {}, |_| {});
        };
        // The harness keeps a margin of 8 around the 1280×720.
        let builder = Harness::builder().with_size(vec2(1296.0, 736.0)).with_step_dt(0.1).with_max_steps(20);
        let mut rig = Self(builder.build_ui_state(show, (debugger, transport)));
        rig.settle();
        rig
    }

    /// Lets any motion end. It fails if the window then keeps asking to be drawn.
    pub fn settle(&mut self) {
        self.0.step();
        for _ in 0..100 {
            self.transport().advance();
        }
        assert!(self.transport().is_paused());
        self.0.run();
    }

    pub fn transport(&mut self) -> &mut Transport {
        &mut self.0.state_mut().1
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.transport().session
    }

    pub fn value(&mut self, expression: &str) -> i64 {
        self.session().evaluate(expression).unwrap()
    }

    pub fn beam(&mut self) -> (u64, u32, u32) {
        let Beam { frame, line, dot } = Beam::at(self.session().cycle());
        (frame, line, dot)
    }

    pub fn poke(&mut self, address: u32, words: &[u32]) {
        let bytes = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        assert!(self.session().edit(Edit::Memory { address, bytes }));
    }

    pub fn set(&mut self, register: u32, words: &[u32]) {
        self.poke(REGISTERS.base + register, words);
    }

    pub fn play(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.transport().play_frame());
        self.settle();
    }

    pub fn reveal(&mut self, tab: Tab) {
        self.0.state_mut().0.reveal(tab);
        self.settle();
    }

    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.0.get_all_by_label(label).last().unwrap()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.0.query_all_by_label_contains(part).next().is_some()
    }

    /// Fails with all that is on show, unless `part` is.
    #[track_caller]
    pub fn expect(&self, part: &str) {
        _ = self.0.get_all_by_label_contains(part);
    }

    pub fn click(&mut self, label: &str) {
        self.node(label).click();
        self.settle();
    }

    /// Clicks near the left end of the first row that has `part` in it.
    pub fn click_row(&mut self, part: &str, button: PointerButton) {
        self.click_at(self.rect_of(part).left_center() + vec2(30.0, 0.0), button);
    }

    /// Where the first thing is that has `part` in it.
    pub fn rect_of(&self, part: &str) -> egui::Rect {
        self.0.get_all_by_label_contains(part).next().unwrap().rect()
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.0.hover_at(pos);
        for pressed in [true, false] {
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.settle();
    }

    /// Where a pixel is, on the canvas `label` that shows a picture of `size` at a whole scale.
    pub fn pixel(&self, label: &str, size: [f32; 2], [x, y]: [f32; 2]) -> Pos2 {
        let (room, size) = (self.node(label).rect(), Vec2::from(size));
        room.center() + (vec2(x + 0.5, y + 0.5) - size / 2.0) * (room.size() / size).min_elem().floor()
    }

    pub fn hover(&mut self, pos: Pos2) {
        self.0.hover_at(pos);
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces what is in the field whose label starts so, and presses Enter.
    pub fn enter(&mut self, label: &str, text: &str) {
        let is_field =
            |node: &Node| matches!(node.accesskit_node().role(), Role::TextInput | Role::SpinButton);
        self.0.get_all_by_label_contains(label).find(is_field).unwrap().click();
        self.settle();
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.event(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }
}
