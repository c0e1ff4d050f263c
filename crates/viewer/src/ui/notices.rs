//! Messages over the picture: toasts that go by themselves, and an error that stays.

use std::time::Duration;

use egui::{Align2, Area, Frame, Id, Label, Rect, RichText, ScrollArea, Sides, Stroke, Ui, vec2};
use slope7_files::printable;

use super::theme;

const TOAST_TIME: Duration = Duration::from_secs(4);
const WARNING_TIME: Duration = Duration::from_secs(10);
const MOST_TOASTS: usize = 4;
/// The window shows this many characters of a text; the log gets all of it.
const MOST_ERROR_CHARACTERS: usize = 20_000;
const MOST_TOAST_CHARACTERS: usize = 1000;
const INSET: f32 = 20.0;

#[derive(Default)]
pub struct Notices {
    /// Each text, and when it goes.
    toasts: Vec<(String, Duration)>,
    /// A title and the details.
    error: Option<(&'static str, String)>,
}

impl Notices {
    /// Shows `text` for a few seconds.
    pub fn tell(&mut self, text: &str, now: Duration) {
        self.post(text, now + TOAST_TIME);
    }

    /// Shows it for longer, since a warning takes some reading.
    pub fn warn(&mut self, text: &str, now: Duration) {
        self.post(text, now + WARNING_TIME);
    }

    fn post(&mut self, text: &str, until: Duration) {
        let text = format!("{:.MOST_TOAST_CHARACTERS$}", printable(text));
        self.toasts.retain(|(other, _)| *other != text);
        self.toasts.drain(..self.toasts.len().saturating_sub(MOST_TOASTS - 1));
        self.toasts.push((text, until));
    }

    /// Shows `error` until it is dismissed.
    pub fn fail(&mut self, title: &'static str, error: &str) {
        self.error = Some((title, format!("{:.MOST_ERROR_CHARACTERS$}", printable(error.trim_end()))));
    }

    pub fn clear_toasts(&mut self) {
        self.toasts.clear();
    }

    /// Takes the error away. Returns whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.error.take().is_some()
    }

    /// Draws over `stage`. `lasting` is a toast that stays for as long as it is passed.
    pub fn show(&mut self, ui: &Ui, now: Duration, stage: Rect, lasting: Option<RichText>) {
        self.toasts.retain(|(_, until)| *until > now);
        if let Some(until) = self.toasts.iter().map(|(_, until)| until).min() {
            ui.request_repaint_after(*until - now);
        }
        let hint = ui.input(|input| !input.raw.hovered_files.is_empty()).then(|| "Drop it to open it".into());
        // Text of several lines is a compiler's, which lines things up.
        let styled =
            |text: &str| if text.contains('\n') { RichText::new(text).monospace() } else { text.into() };
        let toasts = self.toasts.iter().map(|(text, _)| styled(text.trim_end())).chain(lasting).chain(hint);
        let width = (stage.width() - 4.0 * INSET).max(INSET);
        let mut top = stage.center_top() + vec2(0.0, INSET);
        for text in toasts {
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
