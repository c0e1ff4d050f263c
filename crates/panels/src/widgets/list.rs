//! A table of any length, of which only the visible rows are laid out.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Color32, CursorIcon, Layout, Rect, Response, ScrollArea, Sense, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::named;
use crate::theme;

pub const ROW_HEIGHT: f32 = 16.0;

/// Columns are given by their headings and their widths in characters. One of width 0 takes the rest.
pub struct List<'a> {
    columns: &'a [(&'a str, usize)],
    count: usize,
    scroll_to: Option<usize>,
    sticks_to_end: bool,
}

/// One row, which is filled from left to right.
pub struct Row<'a> {
    pub ui: &'a mut Ui,
    pub response: Response,
    /// The right edge of each cell that is still empty.
    edges: std::slice::Iter<'a, f32>,
    left: f32,
    text: String,
}

impl<'a> List<'a> {
    pub fn new(columns: &'a [(&'a str, usize)], count: usize) -> Self {
        Self { columns, count, scroll_to: None, sticks_to_end: false }
    }

    /// Brings a row to the middle, unless it is visible already.
    pub fn scroll_to(self, scroll_to: Option<usize>) -> Self {
        Self { scroll_to, ..self }
    }

    pub fn stick_to_end(self) -> Self {
        Self { sticks_to_end: true, ..self }
    }

    /// Fills the rest of `ui`, and scrolls.
    pub fn show(self, ui: &mut Ui, mut fill: impl FnMut(&mut Row, usize)) {
        let (edges, heading) = (self.edges(ui), self.allocate_heading(ui));
        let width = edges.last().map_or(0.0, |last| last.max(ui.available_width()));
        let (id, height) = (ui.id().with("rows"), ui.available_height().max(0.0));
        let mut area = ScrollArea::both()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .stick_to_bottom(self.sticks_to_end);
        if let Some(row) = self.scroll_to {
            let (top, offset) = (row as f32 * ROW_HEIGHT, ui.data(|data| data.get_temp(id)).unwrap_or(0.0));
            if !(offset + ROW_HEIGHT..offset + height - 3.0 * ROW_HEIGHT).contains(&top) {
                let rows_above = (height / 2.0 / ROW_HEIGHT) as usize;
                area = area.vertical_scroll_offset(row.saturating_sub(rows_above) as f32 * ROW_HEIGHT);
            }
        }
        let shown = area.show_viewport(ui, |ui, visible| {
            let corner = ui.max_rect().min;
            ui.set_min_size(vec2(width, self.count as f32 * ROW_HEIGHT));
            let [first, last] = [visible.top(), visible.bottom()].map(|y| (y / ROW_HEIGHT) as usize);
            for index in first..self.count.min(last + 1) {
                let top_left = corner + vec2(0.0, index as f32 * ROW_HEIGHT);
                Row::show(
                    ui,
                    Rect::from_min_size(top_left, vec2(width, ROW_HEIGHT)),
                    index,
                    &edges,
                    &mut fill,
                );
            }
        });
        ui.data_mut(|data| data.insert_temp(id, shown.state.offset.y));
        self.paint_heading(ui, heading, &edges, shown.state.offset.x);
    }

    /// Takes the room that all its rows need. `number` tells it from other lists in `ui`.
    pub fn show_whole(self, ui: &mut Ui, number: usize, mut fill: impl FnMut(&mut Row, usize)) {
        ui.push_id(number, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let (edges, heading) = (self.edges(ui), self.allocate_heading(ui));
            self.paint_heading(ui, heading, &edges, 0.0);
            for index in 0..self.count {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
                Row::show(ui, rect, index, &edges, &mut fill);
            }
        });
    }

    fn allocate_heading(&self, ui: &mut Ui) -> Option<Rect> {
        let has_heading = self.columns.iter().any(|(heading, _)| !heading.is_empty());
        has_heading.then(|| ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1)
    }

    fn paint_heading(&self, ui: &Ui, heading: Option<Rect>, edges: &[f32], scrolled: f32) {
        let Some(heading) = heading else { return };
        let names: Vec<_> = self.columns.iter().map(|(name, _)| *name).collect();
        named(ui.interact(heading, ui.id().with("heading"), Sense::hover()), &names.join(" "));
        let painter = ui.painter_at(heading);
        for (left, (text, _)) in std::iter::once(&0.0).chain(edges).zip(self.columns) {
            let at = heading.left_center() + vec2(left - scrolled, 0.0);
            painter.text(at, egui::Align2::LEFT_CENTER, text, theme::SMALL, theme::QUIET);
        }
        painter.hline(heading.x_range(), heading.bottom() - 0.5, (1.0, theme::RAISED));
    }

    fn edges(&self, ui: &Ui) -> Vec<f32> {
        let character = ui.fonts_mut(|fonts| fonts.glyph_width(&theme::MONOSPACE, '0'));
        let fixed = |characters: usize| (characters + 1) as f32 * character;
        let taken: f32 =
            self.columns.iter().filter(|column| column.1 != 0).map(|column| fixed(column.1)).sum();
        let rest = (ui.available_width() - taken - 1.0).max(fixed(8));
        let widths = self
            .columns
            .iter()
            .map(|&(_, characters)| if characters == 0 { rest } else { fixed(characters) });
        widths
            .scan(0.0, |edge, width| {
                *edge += width;
                Some(*edge)
            })
            .collect()
    }
}

impl<'a> Row<'a> {
    fn show(
        ui: &'a mut Ui,
        rect: Rect,
        index: usize,
        edges: &'a [f32],
        fill: &mut impl FnMut(&mut Row, usize),
    ) {
        let response = ui.interact(rect, ui.id().with(index), Sense::CLICK);
        if response.contains_pointer() {
            ui.painter().rect_filled(rect, 2.0, theme::RAISED.gamma_multiply(0.6));
        }
        let mut row = Self { ui, response, edges: edges.iter(), left: 0.0, text: String::new() };
        fill(&mut row, index);
        named(row.response, row.text.trim());
    }

    /// Colours the background. Call it before the cells are filled.
    pub fn tint(&mut self, color: Color32) {
        self.ui.painter().rect_filled(self.response.rect, 2.0, color);
    }

    /// Takes the next cell, to paint in.
    pub fn cell(&mut self) -> Rect {
        let row = self.response.rect;
        let right = self.edges.next().copied().unwrap_or(self.left);
        let left = std::mem::replace(&mut self.left, right);
        Rect::from_x_y_ranges(row.left() + left..=row.left() + right, row.y_range())
    }

    /// Makes the next cell reach to the end of the row.
    pub fn span(&mut self) -> &mut Self {
        self.edges = self.edges.as_slice()[self.edges.len().saturating_sub(1)..].iter();
        self
    }

    pub fn text(&mut self, text: impl Into<String>, color: Color32) -> Rect {
        self.job(LayoutJob::simple_singleline(text.into(), theme::MONOSPACE, color))
    }

    /// Text in several colours. What does not fit shows on hover.
    pub fn job(&mut self, mut job: LayoutJob) -> Rect {
        let cell = self.cell();
        self.text += &job.text;
        self.text.push(' ');
        job.wrap = TextWrapping::truncate_at_width(cell.width() - 3.0);
        let galley = self.ui.painter().layout_job(job);
        if galley.elided && self.ui.rect_contains_pointer(cell) {
            self.response.clone().on_hover_text_at_pointer(galley.text());
        }
        let rect =
            Rect::from_min_size(pos2(cell.left(), cell.center().y - galley.size().y / 2.0), galley.size());
        self.ui.painter().galley(rect.min, galley, theme::TEXT);
        rect
    }

    /// Text that can be clicked by itself.
    pub fn link(&mut self, text: impl Into<String>) -> Response {
        let text = text.into();
        let rect = self.text(&text, theme::LINK);
        let response =
            self.ui.interact(rect, self.response.id.with(("cell", self.edges.len())), Sense::CLICK);
        if response.hovered() {
            self.ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, theme::LINK));
        }
        named(response, &text).on_hover_cursor(CursorIcon::PointingHand)
    }

    /// Puts widgets in the next cell.
    pub fn widgets<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let builder = UiBuilder::new().max_rect(self.cell()).layout(Layout::left_to_right(Align::Center));
        let mut ui = self.ui.new_child(builder.id(self.response.id.with(("cell", self.edges.len()))));
        ui.spacing_mut().interact_size = vec2(16.0, ROW_HEIGHT - 1.0);
        ui.spacing_mut().button_padding = Vec2::X * 3.0;
        contents(&mut ui)
    }

    /// A margin with a dot for a breakpoint, if there is one, and whether it is enabled. Returns
    /// whether it was clicked.
    pub fn breakpoint_margin(&mut self, name: &str, is_enabled: Option<bool>) -> bool {
        let cell = self.cell();
        let response = named(self.ui.interact(cell, self.response.id.with("margin"), Sense::CLICK), name);
        let painter = self.ui.painter();
        match is_enabled {
            Some(true) => _ = painter.circle_filled(cell.center(), 4.5, theme::BAD),
            Some(false) => _ = painter.circle_stroke(cell.center(), 4.0, (1.0, theme::BAD)),
            None if self.response.contains_pointer() => {
                _ = painter.circle_stroke(cell.center(), 4.0, (1.0, theme::FAINT))
            }
            None => {}
        }
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}
