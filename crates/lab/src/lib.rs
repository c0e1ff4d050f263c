//! The lab: the real accelerator with no CPU, and registers to drag.
//!
//! Each bench turns its settings into a `Scene`. The accelerator draws that, and "Copy as" writes the
//! same scene as a program. It touches no file, thread or clock.

mod art;
mod controls;
mod link;
mod mode7;
mod program;
mod scene;
mod trapezoid;

use std::path::Path;

use egui::{Align, CentralPanel, Frame, Layout, Panel, RichText, Ui};
use slope7_machine::ppu::Ppu;
use slope7_panels::theme;

use art::Art;
pub use link::BadLink;
use mode7::Mode7Bench;
pub use program::Language;
use scene::{Drawn, Scene};
use trapezoid::TrapezoidBench;

const CONTROLS_WIDTH: f32 = 264.0;
/// How long a message stays, in seconds.
const MESSAGE_TIME: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bench {
    Mode7,
    Trapezoid,
}

/// The lab's settings and its user interface.
pub struct Lab {
    bench: Bench,
    mode7: Mode7Bench,
    trapezoid: TrapezoidBench,
    ppu: Ppu,
    /// The scene that was drawn last, and what came of it.
    drawn: Option<(Scene, Drawn)>,
    /// What was last copied, and when.
    copied: Option<(&'static str, f64)>,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            bench: Bench::Mode7,
            mode7: Mode7Bench::default(),
            trapezoid: TrapezoidBench::default(),
            ppu: Ppu::new(),
            drawn: None,
            copied: None,
        }
    }
}

impl Lab {
    /// A lab at each of its steps and presets, with their names.
    pub fn examples() -> impl Iterator<Item = (&'static str, Self)> {
        let steps = mode7::Step::ALL
            .map(|step| (step.name(), Self { mode7: Mode7Bench::at(step), ..Self::default() }));
        let presets = trapezoid::PRESETS.iter().enumerate().map(|(index, preset)| {
            (
                preset.name,
                Self {
                    bench: Bench::Trapezoid,
                    trapezoid: TrapezoidBench::with_preset(index),
                    ..Self::default()
                },
            )
        });
        steps.into_iter().chain(presets)
    }

    fn scene(&self) -> Scene {
        match self.bench {
            Bench::Mode7 => self.mode7.scene(),
            Bench::Trapezoid => self.trapezoid.scene(),
        }
    }

    /// Draws the scene again if it has changed.
    fn redraw(&mut self) {
        let scene = self.scene();
        if self.drawn.as_ref().is_none_or(|(last, _)| *last != scene) {
            let revision = self.drawn.as_ref().map_or(0, |(_, drawn)| drawn.revision + 1);
            let drawn = scene.draw(&mut self.ppu, revision);
            self.drawn = Some((scene, drawn));
        }
    }

    /// What the accelerator shows: 256×224 pixels of red, green, blue and alpha bytes.
    pub fn picture(&mut self) -> &[u8] {
        self.redraw();
        self.ppu.picture()
    }

    /// A whole program that shows the same picture.
    pub fn program(&self, language: Language) -> String {
        program::write(&self.scene(), language)
    }

    /// Takes a picture file as the plane or the texture of the bench in use. Returns what converting it changed.
    pub fn use_picture(&mut self, name: &Path, file: Vec<u8>) -> Result<Vec<String>, slope7_assets::Error> {
        let (art, notes) = match self.bench {
            Bench::Mode7 => Art::plane_from(name, file)?,
            Bench::Trapezoid => Art::texture_from(name, file)?,
        };
        match self.bench {
            Bench::Mode7 => self.mode7.use_plane(art),
            Bench::Trapezoid => self.trapezoid.texture = art,
        }
        Ok(notes)
    }

    /// Does the slow part of [`Lab::use_picture`] with no lab at hand. Returns a picture file that is no
    /// larger than the lab needs, and what was lost on the way.
    pub fn shrink_picture(
        name: &Path,
        file: Vec<u8>,
    ) -> Result<(Vec<u8>, Vec<String>), slope7_assets::Error> {
        art::shrink(name, file)
    }

    /// Takes a picture file as both the plane and the texture.
    pub fn use_picture_everywhere(
        &mut self,
        name: &Path,
        file: Vec<u8>,
    ) -> Result<Vec<String>, slope7_assets::Error> {
        self.trapezoid.texture = Art::texture_from(name, file.clone())?.0;
        let (plane, notes) = Art::plane_from(name, file)?;
        self.mode7.use_plane(plane);
        Ok(notes)
    }

    /// Fills `ui`. `link_start` is a web address that [`Lab::settings`] can be appended to, if there is one.
    /// `end` puts the host's own buttons at the end of the top bar.
    pub fn show(&mut self, ui: &mut Ui, link_start: Option<&str>, end: impl FnOnce(&mut Ui)) {
        let frame = Frame::new().fill(theme::PANEL).inner_margin(8);
        Panel::top("lab bar").frame(frame).show(ui, |ui| self.top_bar(ui, link_start, end));
        Panel::left("lab controls").exact_size(CONTROLS_WIDTH).resizable(false).frame(frame).show(ui, |ui| {
            theme::compact(ui);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.bench {
                Bench::Mode7 => self.mode7.controls(ui),
                Bench::Trapezoid => self.trapezoid.controls(ui),
            });
        });
        self.redraw();
        let Some((scene, drawn)) = &self.drawn else { return };
        CentralPanel::default().frame(frame).show(ui, |ui| {
            theme::compact(ui);
            match self.bench {
                Bench::Mode7 => self.mode7.stage(ui, &self.ppu, drawn),
                Bench::Trapezoid => self.trapezoid.stage(ui, &self.ppu, drawn),
            }
        });
        // A drag on the stage has changed the settings after they were drawn.
        if *scene != self.scene() {
            ui.request_repaint();
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, link_start: Option<&str>, end: impl FnOnce(&mut Ui)) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.bench, Bench::Mode7, RichText::new("Mode 7").strong());
            ui.selectable_value(&mut self.bench, Bench::Trapezoid, RichText::new("Trapezoid").strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                end(ui);
                self.copy_buttons(ui, link_start);
            });
        });
        ui.separator();
        let sentence = ui.horizontal_wrapped(|ui| match self.bench {
            Bench::Mode7 => self.mode7.choose_step(ui),
            Bench::Trapezoid => self.trapezoid.choose_preset(ui),
        });
        ui.add(egui::Label::new(RichText::new(sentence.inner).color(theme::ACCENT)).wrap());
    }

    fn copy_buttons(&mut self, ui: &mut Ui, link_start: Option<&str>) {
        let now = ui.input(|input| input.time);
        if let Some(start) = link_start
            && ui.button("Copy link").clicked()
        {
            ui.copy_text(format!("{start}{}", self.settings()));
            self.copied =
                Some(("The link is copied. It holds the settings, but no picture of your own.", now));
        }
        for language in Language::ALL.into_iter().rev() {
            if ui
                .button(language.name())
                .on_hover_text("Copies a whole program that shows this picture")
                .clicked()
            {
                ui.copy_text(self.program(language));
                self.copied = Some((language.advice(), now));
            }
        }
        ui.weak("Copy as");
        if let Some((message, since)) = self.copied.filter(|&(_, since)| now < since + MESSAGE_TIME) {
            ui.add(egui::Label::new(RichText::new(message).color(theme::GOOD)).truncate());
            ui.request_repaint_after_secs((since + MESSAGE_TIME - now) as f32);
        }
    }
}
