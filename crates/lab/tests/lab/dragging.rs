//! The lab under a pointer.

use egui::{Event, OutputCommand, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use slope7_lab::{Lab, Language};

use crate::{example, numbers, pixels};

struct Window(Harness<'static, Lab>);

impl Window {
    fn open(name: &str) -> Self {
        let show = |ui: &mut egui::Ui, lab: &mut Lab| lab.show(ui, Some("site#lab="), |_| {});
        let mut harness =
            Harness::builder().with_size(vec2(1296.0, 736.0)).build_ui_state(show, example(name));
        harness.run_steps(3);
        Self(harness)
    }

    fn place(&self, label: &str) -> Pos2 {
        self.0.get_by_label_contains(label).rect().center()
    }

    fn drag(&mut self, label: &str, by: Vec2) {
        let from = self.place(label);
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        let moves = [0.5, 1.0].map(|share| Event::PointerMoved(from + by * share));
        for event in [Event::PointerMoved(from), button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(from + by, false)])
        {
            self.0.event(event);
            self.0.step();
        }
        self.0.run_steps(2);
    }

    /// Returns what the click has copied.
    fn click(&mut self, label: &str) -> Option<String> {
        self.0.get_by_label(label).click();
        self.0.step();
        let copied = self.0.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.0.run_steps(2);
        copied
    }

    /// The last value that the copied C program gives a register, in 16.16.
    fn register(&self, name: &str) -> f32 {
        let program = self.0.state().program(Language::C);
        let (_, rest) = program.rsplit_once(&format!("REG_{name} = 0x")).expect(name);
        u32::from_str_radix(&rest[..8], 16).unwrap().cast_signed() as f32 / 65536.0
    }
}

#[test]
fn turning_the_outline_by_a_quarter_swaps_the_matrix() {
    let mut window = Window::open("One matrix");
    let before = pixels(window.0.state_mut());
    let corner = window.place("The top left corner") - window.place("The middle");
    window.drag("The top left corner", vec2(-corner.y, corner.x) - corner);
    for (name, expected) in [("A", 0.0), ("B", -0.5), ("C", 0.5), ("D", 0.0)] {
        assert!((window.register(&format!("LAYER0_{name}")) - expected).abs() < 0.01, "{name}");
    }
    assert!(pixels(window.0.state_mut()) != before);
}

#[test]
fn dragging_a_register_moves_the_outline() {
    let mut window = Window::open("One matrix");
    let before = window.place("The right edge");
    let field = window.0.get_all_by_label("C").last().unwrap().rect().center();
    window.0.drag_at(field);
    window.0.step();
    for distance in [20.0, 60.0] {
        window.0.hover_at(field + vec2(distance, 0.0));
        window.0.step();
    }
    window.0.drop_at(field + vec2(60.0, 0.0));
    window.0.run_steps(2);
    assert!(window.register("LAYER0_C") > 0.1);
    assert!(window.place("The right edge").y > before.y + 10.0);
}

#[test]
fn dragging_a_corner_sets_the_slope_and_the_rows() {
    let mut window = Window::open("Trapezoid");
    // The first row is 16 pixels wide.
    let pixel = (window.place("END (hold").x - window.place("START (hold").x) / 16.0;
    window.drag("The first edge's end", vec2(6.0, 8.0) * pixel);
    assert_eq!(window.register("BLIT_SLOPE"), -0.25, "10 columns in 40 rows");
    assert_eq!(window.register("BLIT_ROWS") * 65536.0, 40.0);
    assert_eq!(window.register("BLIT_START"), 16.0);
}

#[test]
fn stepping_draws_one_row_at_a_time_and_counts_its_slots() {
    let mut window = Window::open("Sway");
    // 4 to set up, and 2 + 32 for each of 32 rows.
    window.0.get_by_label("1092 of 1092 slots");
    window.click("One row more");
    let empty = pixels(window.0.state_mut());
    assert!(empty.iter().all(|pixel| *pixel == empty[0]));
    window.click("One row more");
    window.0.get_by_label("38 of 1092 slots");
    let drawn = pixels(window.0.state_mut()).into_iter().filter(|pixel| *pixel != empty[0]).count();
    assert_eq!(drawn, 32 * 16);
}

#[test]
fn the_buttons_choose_a_step_and_copy_it() {
    let mut window = Window::open("One matrix");
    window.click("5. Fog");
    assert_eq!(numbers(window.0.state())[0], 4);
    assert_eq!(window.click("Rust"), Some(window.0.state().program(Language::Rust)));
    assert_eq!(window.click("Copy link"), Some(format!("site#lab={}", window.0.state().settings())));
}
