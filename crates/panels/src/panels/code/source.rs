use std::sync::Arc;

use egui::{Align, ComboBox, Label, Layout, RichText, Sense, Ui};
use slope7_debug::{Breakpoint, Program, SourceLine, StackFrame};

use super::highlight::{self, Line};
use super::search::Search;
use super::{StopTracker, hover};
use crate::Tab;
use crate::context::PanelContext;
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{Cached, List, Row, placeholder};

#[derive(Default)]
pub struct SourcePanel {
    stops: StopTracker,
    file: Option<Arc<str>>,
    /// The line of that file that another panel asked for.
    requested: Option<u32>,
    files: Cached<Vec<Arc<str>>>,
    search: Search,
    main: Cached<Option<SourceLine>>,
    lines: Cached<Option<Vec<Line>>>,
}

/// The shortest tail of `file` that no other file has.
fn short_name<'a>(file: &'a str, files: &[Arc<str>]) -> &'a str {
    let mut tails = file.rmatch_indices('/').map(|(slash, _)| &file[slash..]);
    let unique = tails.find(|tail| files.iter().filter(|other| other.ends_with(tail)).count() == 1);
    unique.map_or(file, |tail| &tail[1..])
}

/// The line of `file` that a breakpoint shows on: the one that it names, or else the innermost.
fn line_of(breakpoint: &Breakpoint, file: &str, program: &Program) -> Option<u32> {
    let lines = program.lines_at(*breakpoint.addresses().first()?);
    let is_named =
        |line: &&SourceLine| breakpoint.text().split(' ').any(|word| word.ends_with(&line.to_string()));
    let line = lines.iter().find(is_named).or(lines.iter().rfind(|line| *line.file == *file))?;
    (*line.file == *file).then_some(line.line)
}

/// A step through the source shows where it ends. Any other pause shows the program's own code.
fn current_line<'a>(context: &PanelContext, stack: &'a [StackFrame]) -> Option<&'a SourceLine> {
    let mut lines = stack.iter().filter_map(|frame| frame.line.as_ref());
    lines.clone().find(|line| line.is_own() || context.transport.follows_code()).or(lines.next())
}

/// The first line of `main`, or of the entry point in a program without one.
fn main_line(program: &Program) -> Option<SourceLine> {
    let is_main = |name: &str| name.rsplit("::").next() == Some("main");
    // In Rust, the symbol `main` is a wrapper, into which the user's function may have been inlined.
    let symbols = program.rom().symbols().iter().filter(|symbol| is_main(&symbol.name));
    let addresses =
        symbols.flat_map(|it| (it.address..it.address.saturating_add(it.size.min(1 << 16))).step_by(4));
    let lines = addresses.flat_map(|pc| program.lines_at(pc));
    let first = lines.filter(|line| line.is_own() && is_main(&line.function)).min_by_key(|line| line.line);
    first.or(program.lines_at(program.rom().entry()).first()).cloned()
}

impl Panel for SourcePanel {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let (stack, run) = (context.session().stack(), context.transport.run_id());
        let current = current_line(context, &stack);
        let files = self.files.get(run, || {
            let mut files = context.session().program().files();
            files.sort_by_key(|file| {
                !SourceLine { file: file.clone(), line: 0, function: "".into() }.is_own()
            });
            files
        });
        if files.is_empty() {
            return placeholder(
                ui,
                "This ROM has no debug information. Build it with -g, or see Disassembly.",
            );
        }
        let has_moved = self.stops.has_moved(context, stack.len());
        let mut target = current.filter(|_| has_moved).cloned();
        // Until the program's own code runs, the start-up code is of no interest.
        let is_starting = context.session().cycle() == 0 && !current.is_some_and(SourceLine::is_own);
        if self.file.is_none() && target.is_none() || is_starting && has_moved {
            target.clone_from(self.main.get(run, || main_line(context.session().program())));
        }
        // A rebuilt ROM may have other files.
        self.file.take_if(|file| !files.contains(file));
        let mut found = None;
        let file = self.file.get_or_insert_with(|| files[0].clone());
        ui.horizontal(|ui| {
            ComboBox::from_id_salt("file").height(400.0).selected_text(short_name(file, files)).show_ui(
                ui,
                |ui| {
                    for other in files {
                        if ui
                            .selectable_value(file, other.clone(), short_name(other, files))
                            .on_hover_text(&**other)
                            .changed()
                        {
                            self.requested = None;
                        }
                    }
                },
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                found = self.search.show(ui, context.session().program(), (run, files), file);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if current.is_some_and(|current| current_line_link(ui, current)) {
                        target = current.cloned();
                    }
                });
            });
        });
        let asked = context.shared.source.take().or(found);
        if let Some(line) = asked.as_ref().or(target.as_ref()) {
            (*file, self.requested) = (line.file.clone(), asked.as_ref().map(|line| line.line));
        }
        let program = context.session().program();
        let Some(lines) =
            self.lines.get((run, &*file), || program.source(file).map(|text| highlight::lines(&text)))
        else {
            return placeholder(
                ui,
                format!("{file} was not found. Put it beside the ROM, or see Disassembly."),
            );
        };

        let marks: Vec<_> = context
            .session()
            .breakpoints()
            .iter()
            .map(|it| (line_of(it, file, program), it.is_enabled))
            .collect();
        let widest = lines.iter().map(|line| line.text.len()).max().unwrap_or(0);
        let scroll_to = asked.or(target).map(|line| line.line.saturating_sub(1) as usize);
        let (name, digits) = (short_name(file, files), lines.len().to_string().len());
        List::new(&[("", 1), ("", digits), ("", widest + 1)], lines.len()).scroll_to(scroll_to).show(
            ui,
            |row, index| {
                let number = index as u32 + 1;
                let is_here = |line: &SourceLine| line.line == number && line.file == *file;
                if context.transport.is_paused() && current.is_some_and(is_here) {
                    row.tint(theme::CHOSEN);
                } else if self.requested == Some(number) {
                    row.tint(theme::LINK.gamma_multiply(0.25));
                }
                let place = format!("{name}:{number}");
                margin(row, context, &place, number, &marks);
                row.text(format!("{number:digits$}"), theme::FAINT);
                let text = row.job(lines[index].job(&self.search.ranges(&lines[index].text)));
                hover::show_value(row, context, &lines[index].text, text);
                row.response.context_menu(|ui| menu(ui, context, &place, (file, number)));
            },
        );
    }
}

/// Returns whether it was clicked.
fn current_line_link(ui: &mut Ui, current: &SourceLine) -> bool {
    let text = RichText::new(format!("at {current} {}", current.function)).color(theme::LINK);
    ui.add(Label::new(text).truncate().sense(Sense::CLICK)).on_hover_text("Show where the CPU is").clicked()
}

/// `marks` has the line of each breakpoint, and whether it is enabled.
fn margin(
    row: &mut Row,
    context: &mut PanelContext,
    place: &str,
    number: u32,
    marks: &[(Option<u32>, bool)],
) {
    let mark =
        marks.iter().filter(|(line, _)| *line == Some(number)).map(|&(_, is_enabled)| is_enabled).max();
    if !row.breakpoint_margin(&format!("Break at {place}"), mark) {
        return;
    }
    if mark.is_some() {
        let mut marks = marks.iter();
        context
            .session_mut()
            .breakpoints_mut()
            .retain(|_| marks.next().is_none_or(|(line, _)| *line != Some(number)));
    } else {
        context.add_breakpoint(place);
    }
}

fn menu(ui: &mut Ui, context: &mut PanelContext, place: &str, (file, number): (&str, u32)) {
    ui.weak(place);
    if ui.button("Run to here").clicked() {
        context.run_to(place);
    }
    if ui.button("Show the instructions").clicked() {
        let first = context.session().program().line_starts(file, number).into_iter().min();
        context.shared.code = context.check(first.ok_or("that line has no code"));
        context.shared.reveal.extend(first.map(|_| Tab::Disassembly));
    }
}
