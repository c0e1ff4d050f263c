//! The bars and the docked panels together.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{Id, Response, RichText, Ui, WidgetInfo, WidgetText, WidgetType};
use egui_dock::{DockArea, DockState, TabViewer};
use slope7_debug::Breakpoint;

use crate::context::{PanelContext, SharedState};
use crate::layout::Layout;
use crate::panels::Panel;
use crate::settings::{RomSettings, SavedBreakpoint, Settings, SettingsError};
use crate::{Tab, Transport, bars, theme};

/// The debugger's user interface.
pub struct Debugger {
    dock: DockState<Tab>,
    /// Replaces `dock` while one panel fills the window.
    enlarged: Option<DockState<Tab>>,
    panels: HashMap<Tab, Box<dyn Panel>>,
    shared: SharedState,
    /// None after the file could not be used, which must then not be overwritten.
    file: Option<PathBuf>,
    rom: Option<String>,
    saved: (Layout, RomSettings),
}

impl Debugger {
    /// `file` keeps the layout and the breakpoints from one start to the next.
    pub fn new(file: Option<PathBuf>) -> Self {
        let mut debugger = Self {
            dock: DockState::new(Vec::new()),
            enlarged: None,
            panels: HashMap::new(),
            shared: SharedState::default(),
            file,
            rom: None,
            saved: Default::default(),
        };
        debugger.saved.0 = debugger.read_settings().layout;
        debugger.dock = debugger.saved.0.to_dock();
        debugger
    }

    /// Call this whenever a ROM has been loaded. One with another name than the last gets the
    /// breakpoints and watches that were kept under that name.
    pub fn attach(&mut self, transport: &mut Transport, name: &str) {
        if self.rom.as_deref() == Some(name) {
            return;
        }
        let kept = self.read_settings().roms.remove(name).unwrap_or_default();
        let restore = |saved: &SavedBreakpoint| {
            let mut breakpoint = Breakpoint::new(&saved.text, transport.session.program());
            breakpoint.is_enabled = saved.enabled;
            breakpoint
        };
        *transport.session.breakpoints_mut() = kept.breakpoints.iter().map(restore).collect();
        let error = self.shared.error.take();
        self.shared = SharedState { watches: kept.watches.clone(), error, ..SharedState::default() };
        self.panels.clear();
        (self.rom, self.saved.1) = (Some(name.into()), kept);
    }

    /// Brings a panel to the front, opening it if need be.
    pub fn reveal(&mut self, tab: Tab) {
        self.enlarged.take_if(|enlarged| enlarged.find_tab(&tab).is_none());
        match self.dock.find_tab(&tab) {
            Some(path) => _ = self.dock.set_active_tab(path),
            None => self.dock.push_to_focused_leaf(tab),
        }
    }

    /// Fills `ui`. `start` and `end` put the host's own buttons at the two ends of the toolbar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        transport: &mut Transport,
        start: impl FnOnce(&mut Ui),
        end: impl FnOnce(&mut Ui),
    ) {
        let before = (transport.session.revision(), transport.is_paused(), self.shared.highlights);
        if ui.input(|input| input.pointer.any_pressed()) {
            self.shared.error = None;
        }
        if std::mem::replace(&mut self.shared.run_id, transport.run_id()) != transport.run_id() {
            self.shared.pixel = None;
        }
        let mut wants_default_layout = false;
        let mut context = PanelContext { transport, shared: &mut self.shared };
        theme::compact(ui);
        bars::toolbar(ui, &mut context, start, |ui, context| {
            wants_default_layout = panels_menu(ui, &mut self.dock, context);
            end(ui);
        });
        bars::status(ui, &mut context);

        let mut tabs = Tabs { context, panels: &mut self.panels, toggled: None };
        let is_enlarged = self.enlarged.is_some();
        DockArea::new(self.enlarged.as_mut().unwrap_or(&mut self.dock))
            .style(theme::dock(ui))
            .draggable_tabs(!is_enlarged)
            .tab_context_menus(!is_enlarged)
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut tabs);
        let toggled = tabs.toggled;
        if let Some(tab) = toggled {
            self.enlarged = (!is_enlarged).then(|| DockState::new(vec![tab]));
        }
        if wants_default_layout {
            (self.dock, self.enlarged) = (Layout::default().to_dock(), None);
        }
        let revealed = std::mem::take(&mut self.shared.reveal);
        revealed.iter().for_each(|&tab| self.reveal(tab));
        self.shared.highlights = std::mem::take(&mut self.shared.next_highlights);
        let after = (transport.session.revision(), transport.is_paused(), self.shared.highlights);
        if after != before || !revealed.is_empty() || toggled.is_some() {
            ui.request_repaint();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.save(ui, transport);
        }
    }

    fn read_settings(&mut self) -> Settings {
        let read = self.file.as_deref().map(Settings::read).transpose();
        read.unwrap_or_else(|error| {
            self.give_up_file(&error);
            None
        })
        .unwrap_or_default()
    }

    fn give_up_file(&mut self, error: &SettingsError) {
        self.shared.error = Some(format!("The layout and breakpoints are not kept: {error}"));
        self.file = None;
    }

    fn save(&mut self, ui: &Ui, transport: &Transport) {
        let (Some(file), Some(name)) = (&self.file, &self.rom) else { return };
        let lasting = transport
            .session
            .breakpoints()
            .iter()
            .filter(|it| Some(it.text()) != transport.temporary_breakpoint());
        let breakpoints =
            lasting.map(|it| SavedBreakpoint { text: it.text().into(), enabled: it.is_enabled });
        let rom = RomSettings { breakpoints: breakpoints.collect(), watches: self.shared.watches.clone() };
        let now = (Layout::of(&self.dock, ui.ctx()), rom);
        if now == self.saved {
            return;
        }
        let result = Settings::change(file, |settings| {
            settings.layout = now.0.clone();
            if now.1 != self.saved.1 {
                settings.roms.insert(name.clone(), now.1.clone());
            }
        });
        self.saved = now;
        result.unwrap_or_else(|error| self.give_up_file(&error));
    }
}

/// Returns whether the default layout was asked for.
fn panels_menu(ui: &mut Ui, dock: &mut DockState<Tab>, context: &mut PanelContext) -> bool {
    let menu = ui.menu_button("Panels", |ui| {
        theme::compact(ui);
        for &tab in Tab::ALL {
            let place = dock.find_tab(&tab);
            if ui.checkbox(&mut place.is_some(), tab.name()).on_hover_text(tab.summary()).clicked() {
                match place {
                    Some(place) => _ = dock.remove_tab(place),
                    None => context.shared.reveal.push(tab),
                }
            }
        }
        ui.separator();
        ui.button("Default layout").clicked()
    });
    menu.inner == Some(true)
}

struct Tabs<'a> {
    context: PanelContext<'a>,
    panels: &'a mut HashMap<Tab, Box<dyn Panel>>,
    /// The tab that was double-clicked, to enlarge or restore it.
    toggled: Option<Tab>,
}

impl TabViewer for Tabs<'_> {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match self.context.session().warnings().len() {
            count @ 1.. if *tab == Tab::Warnings => {
                RichText::new(format!("Warnings ({count})")).color(theme::BAD).into()
            }
            _ => tab.name().into(),
        }
    }

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::new(*tab)
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        theme::compact(ui);
        if ui.available_size().min_elem() > 0.0 {
            self.panels.entry(*tab).or_insert_with(|| tab.create()).show(ui, &mut self.context);
        }
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &Response) {
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{} tab", tab.name())));
        response.clone().on_hover_text(format!(
            "{}\nDouble-click to fill the window, and again to go back.",
            tab.summary()
        ));
        if response.double_clicked() {
            self.toggled = Some(*tab);
        }
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
