use egui::{Color32, DragValue, Label, RichText, ScrollArea, Ui};
use slope7_debug::views::shape_summary;
use slope7_debug::{PixelInput, PixelOrigin, Write, Writer};
use slope7_regs::timing::{Beam, HEIGHT};

use super::picture::SOURCES;
use crate::Tab;
use crate::context::{PanelContext, short_place};
use crate::panels::Panel;
use crate::theme;
use crate::widgets::{List, Row, placeholder, swatch};

const COLUMNS: [(&str, usize); 5] =
    [("", 20), ("value", 0), ("last written by", 14), ("at frame, line, dot", 14), ("code", 16)];

/// The explanation stays as it is while the user goes to the moments that it names.
#[derive(Default)]
pub struct Pixel {
    origin: Option<PixelOrigin>,
    late: Vec<PixelInput>,
    /// The revision that it was computed in.
    explained_in: u64,
}

impl Panel for Pixel {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.origin.take_if(|_| context.shared.pixel.is_none());
        if let Some((x, y)) = context.shared.explain.take() {
            self.origin = context.session_mut().pixel_origin(x, y);
            self.late =
                self.origin.iter().flat_map(|origin| context.session_mut().late_writes(origin)).collect();
            (self.explained_in, context.shared.pixel) = (context.revision(), Some((x, y)));
            ui.request_repaint();
        }
        let Some(origin) = &self.origin else {
            let text = match context.shared.pixel {
                Some(_) => "That pixel has not been drawn since the history began. Step a frame first.",
                None => "Click a pixel of the picture to see where it came from.",
            };
            return placeholder(ui, text);
        };
        heading(ui, context, origin, self.explained_in != context.revision());
        self.late.iter().for_each(|late| late_write(ui, context, late));
        let area = ScrollArea::vertical().id_salt((origin.x, origin.y)).auto_shrink(false);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            for (index, group) in origin.inputs.chunk_by(|a, b| a.source == b.source).enumerate() {
                source_summary(ui, origin, group[0].source);
                let columns = COLUMNS.map(|(heading, width)| (if index == 0 { heading } else { "" }, width));
                let rows =
                    Vec::from_iter(group.iter().flat_map(|input| writers(input).map(move |it| (input, it))));
                List::new(&columns, rows.len()).show_whole(ui, index, |row, index| {
                    let (input, (from, writer)) = rows[index];
                    input_cells(row, context, input, from, writer);
                    writer_cells(row, context, writer);
                });
                ui.add_space(4.0);
            }
        });
    }
}

/// One line on what a source contributed or, for `None`, on how the sources were combined.
fn source_summary(ui: &mut Ui, origin: &PixelOrigin, source: Option<usize>) {
    let pixel = origin.dot.main.iter().chain(&origin.dot.sub).find(|pixel| Some(pixel.source) == source);
    let has_won = source == origin.winner().map(|winner| winner.source);
    let text = RichText::new(origin.account(source)).color(if has_won { theme::ACCENT } else { theme::TEXT });
    ui.horizontal(|ui| {
        swatch(ui, pixel.map_or(Color32::TRANSPARENT, |pixel| theme::color_of(pixel.color)));
        ui.add(Label::new(text).wrap());
    });
}

fn late_write(ui: &mut Ui, context: &mut PanelContext, PixelInput { name, source, writer, .. }: &PixelInput) {
    let (Writer::Guest(write), Some(source)) = (writer, source) else { return };
    let (Beam { line, dot, .. }, owner) = (Beam::at(write.access.cycle), SOURCES[*source]);
    let text =
        format!("⚠ {owner}: this {name} is written at line {line}, dot {dot}, after the beam has passed it.");
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(theme::BAD, text);
        if ui.link("Go to that write").on_hover_text(writer.to_string()).clicked() {
            go_after_write(context, write);
        }
    });
}

/// Goes to just after a write, and shows its code and its shape.
fn go_after_write(context: &mut PanelContext, write: &Write) {
    context.transport.jump(write.access.cycle + 1);
    context.show_place(&write.place);
    context.shared.blit = write.blit.map(|blit| blit.start);
    context.shared.reveal.extend(write.blit.map(|_| Tab::Blitter));
}

fn heading(ui: &mut Ui, context: &mut PanelContext, origin: &PixelOrigin, is_stale: bool) {
    ui.horizontal_wrapped(|ui| {
        let [red, green, blue, _] = origin.dot.composition.rgba;
        swatch(ui, Color32::from_rgb(red, green, blue));
        ui.label(origin.headline());
    });
    ui.horizontal_wrapped(|ui| {
        let (mut x, mut y) = (origin.x, origin.y);
        ui.add(DragValue::new(&mut x).prefix("x ").speed(0.1).update_while_editing(false));
        ui.add(
            DragValue::new(&mut y).prefix("y ").speed(0.1).range(0..=HEIGHT - 1).update_while_editing(false),
        );
        if ui.button("Go to when it was drawn").clicked() {
            context.transport.jump(origin.cycle + 1);
        }
        let again = is_stale && ui.button("Explain it as it is now").clicked();
        if again || (x, y) != (origin.x, origin.y) {
            context.shared.explain = Some((x, y));
            ui.request_repaint();
        }
    });
}

/// Who wrote an input, then who wrote each place that its value was copied from, with that place.
fn writers(input: &PixelInput) -> impl Iterator<Item = (Option<u32>, &Writer)> {
    std::iter::successors(Some((None, &input.writer)), |(_, writer)| match writer {
        Writer::Guest(write) => Some((write.from, write.copied.as_ref()?)),
        _ => None,
    })
}

fn input_cells(
    row: &mut Row,
    context: &mut PanelContext,
    input: &PixelInput,
    from: Option<u32>,
    writer: &Writer,
) {
    let PixelInput { name, address, value, .. } = input;
    let address = from.unwrap_or(*address);
    match from {
        None => {
            row.text(format!("  {name}"), theme::QUIET);
            row.text(value, theme::TEXT);
        }
        Some(from) => {
            let symbol = context.machine().rom().symbol_at(from).map(|symbol| symbol.to_string());
            row.text("    copied from", theme::FAINT);
            row.text(symbol.unwrap_or_else(|| format!("{from:#010x}")), theme::QUIET);
        }
    }
    row.response.clone().on_hover_text(format!("{name} at {address:#010x} = {value}\n{writer}"));
    context.address_menu(&row.response, Some((address, 1)));
}

fn writer_cells(row: &mut Row, context: &mut PanelContext, writer: &Writer) {
    let write = match writer {
        Writer::Guest(write) => Some(write),
        Writer::Edit(_) => None,
        Writer::Nobody | Writer::Forgotten => {
            row.span().text(writer.to_string(), theme::FAINT);
            return;
        }
    };
    match write.map(|write| (write, write.blit)) {
        Some((write, Some(blit))) => {
            if row.link("a blit").on_hover_text(shape_summary(&blit.shape)).clicked() {
                go_after_write(context, write);
            }
        }
        Some((write, None)) => _ = row.text(write.access.agent.to_string(), theme::TEXT),
        None => _ = row.text("an edit", theme::TEXT),
    }
    let Beam { frame, line, dot } = Beam::at(writer.cycle().unwrap_or(0));
    if row.link(format!("{frame}, {line}, {dot}")).on_hover_text("Go to that moment").clicked() {
        context.go_to_write(writer);
    }
    if let Some(write) = write
        && row.link(short_place(&write.place)).on_hover_text(write.place.to_string()).clicked()
    {
        context.show_place(&write.place);
    }
}
