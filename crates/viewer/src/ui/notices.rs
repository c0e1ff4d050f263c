//! Messages over the picture: news that fades, and an error that stays.

use std::fmt::Display;
use std::io::Write;
use std::time::{Duration, Instant};

use egui::{Align2, Area, Frame, Id, Label, Rect, RichText, ScrollArea, Sides, Stroke, Ui, vec2};
use slope7_files::printable;

use super::theme;

const NEWS_TIME: Duration = Duration::from_secs(4);
const WARNING_TIME: Duration = Duration::from_secs(10);
const MOST_NEWS: usize = 4;
/// The window shows this many characters of a text; standard error gets all of it.
const MOST_ERROR_CHARACTERS: usize = 20_000;
const MOST_NEWS_CHARACTERS: usize = 300;
const INSET: f32 = 20.0;

#[derive(Default)]
pub struct Notices {
    /// Each text, and when it goes.
    news: Vec<(String, Instant)>,
    /// A title and the details.
    error: Option<(&'static str, String)>,
}

/// Writes a line to standard error, if that is still open.
pub fn log(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{}", printable(&line.to_string()));
}

impl Notices {
    /// Shows `text` for a few seconds.
    pub fn tell(&mut self, text: String) {
        self.post(&text, NEWS_TIME);
    }

    /// The same for longer, since a warning takes some reading.
    pub fn warn(&mut self, text: String) {
        self.post(&text, WARNING_TIME);
    }

    fn post(&mut self, text: &str, time: Duration) {
        self.news.drain(..self.news.len().saturating_sub(MOST_NEWS - 1));
        self.news.push((format!("{:.MOST_NEWS_CHARACTERS$}", printable(text)), Instant::now() + time));
    }

    /// Shows `error` until it is dismissed, and writes it to standard error.
    pub fn fail(&mut self, title: &'static str, error: &dyn Display) {
        log(format_args!("error: {error}"));
        self.error =
            Some((title, format!("{:.MOST_ERROR_CHARACTERS$}", printable(error.to_string().trim_end()))));
    }

    /// Takes the error away. Returns whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.error.take().is_some()
    }

    /// Draws over `stage`. `lasting` is news that stays for as long as it is passed.
    pub fn show(&mut self, ui: &Ui, stage: Rect, lasting: Option<RichText>) {
        let now = Instant::now();
        self.news.retain(|(_, until)| *until > now);
        if let Some(until) = self.news.iter().map(|(_, until)| until).min() {
            ui.request_repaint_after(*until - now);
        }
        let hint = ui.input(|input| !input.raw.hovered_files.is_empty()).then(|| "Drop it to open it".into());
        // Text of several lines is a compiler's, which lines things up.
        let styled =
            |text: &str| if text.contains('\n') { RichText::new(text).monospace() } else { text.into() };
        let news = self.news.iter().map(|(text, _)| styled(text.trim_end())).chain(lasting).chain(hint);
        let width = (stage.width() - 4.0 * INSET).max(INSET);
        let mut top = stage.center_top() + vec2(0.0, INSET);
        for text in news {
            let area =
                Area::new(Id::new((text.text(), top.y as i32))).pivot(Align2::CENTER_TOP).fixed_pos(top);
            let shown = area.interactable(false).show(ui.ctx(), |ui| {
                ui.set_max_width(width);
                card(ui).show(ui, |ui| ui.label(text));
            });
            top.y += shown.response.rect.height() + 6.0;
        }
        self.show_error(ui, stage, width);
    }

    fn show_error(&mut self, ui: &Ui, stage: Rect, width: f32) {
        let Some((title, details)) = &self.error else { return };
        let mut closed = false;
        let area = Area::new(Id::new(("error", details))).pivot(Align2::CENTER_BOTTOM);
        area.fixed_pos(stage.center_bottom() - vec2(0.0, INSET)).show(ui.ctx(), |ui| {
            card(ui).stroke(Stroke::new(1.0, theme::BAD)).show(ui, |ui| {
                ui.set_width(width);
                let title = |ui: &mut Ui| ui.colored_label(theme::BAD, *title);
                closed = Sides::new().show(ui, title, |ui| ui.button("Close").clicked()).1;
                let height = (stage.height() / 2.0).max(0.0);
                ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
                    ui.add(Label::new(RichText::new(details).monospace()).wrap().selectable(true));
                });
            });
        });
        if closed {
            self.dismiss();
        }
    }
}

fn card(ui: &Ui) -> Frame {
    Frame::popup(ui.style()).fill(theme::PANEL.gamma_multiply(0.96)).inner_margin(10)
}
