//! The bars and the docked panels together.

use std::collections::HashMap;
use std::rc::Rc;

use egui::{Id, Key, Modifiers, Response, RichText, Ui, WidgetInfo, WidgetText, WidgetType};
use egui_dock::{DockArea, DockState, TabViewer};
use slope7_debug::Breakpoint;

use crate::context::{PanelContext, SharedState};
use crate::focus::Focus;
use crate::layout::Layout;
use crate::panels::{Panel, focus_search};
use crate::settings::{RomSettings, SavedBreakpoint, Settings};
use crate::{PlatformError, Storage, Stored, Tab, Transport, bars, theme};

/// The debugger's user interface.
pub struct Debugger {
    dock: DockState<Tab>,
    /// Replaces `dock` while one panel fills the window.
    enlarged: Option<DockState<Tab>>,
    panels: HashMap<Tab, Box<dyn Panel>>,
    shared: SharedState,
    focus: Focus,
    storage: Rc<dyn Storage>,
    rom: Option<String>,
    /// What was last read or written, to tell what this window has changed since.
    saved: (Layout, RomSettings),
}

impl Debugger {
    /// `storage` keeps the layout and the breakpoints from one start to the next.
    pub fn new(storage: Rc<dyn Storage>) -> Self {
        let mut debugger = Self {
            dock: DockState::new(Vec::new()),
            enlarged: None,
            panels: HashMap::new(),
            shared: SharedState::default(),
            focus: Focus::default(),
            storage,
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
        let stored = self.read_settings().roms.remove(name).unwrap_or_default();
        let kept = stored.migrated(transport.session.program());
        let restore = |saved: &SavedBreakpoint| {
            let mut breakpoint = Breakpoint::new(&saved.text, transport.session.program());
            breakpoint.is_enabled = saved.enabled;
            breakpoint
        };
        *transport.session.breakpoints_mut() = kept.breakpoints.iter().map(restore).collect();
        let error = self.shared.error.take();
        self.shared =
            SharedState { watches: kept.watches, plots: kept.plots, error, ..SharedState::default() };
        self.panels.clear();
        (self.rom, self.saved.1) = (Some(name.into()), stored);
    }

    /// Brings a panel to the front, opening it if need be.
    pub fn reveal(&mut self, tab: Tab) {
        self.enlarged.take_if(|enlarged| enlarged.find_tab(&tab).is_none());
        match self.dock.find_tab(&tab) {
            Some(path) => _ = self.dock.set_active_tab(path),
            None => self.dock.push_to_focused_leaf(tab),
        }
    }

    /// The panel that was last clicked, unless that is the picture.
    pub fn panel_in_use(&self) -> Option<Tab> {
        self.focus.panel()
    }

    /// Whether a panel other than the picture is in use, so that plain keys are its own.
    pub fn has_keyboard(&self) -> bool {
        self.focus.panel().is_some()
    }

    /// Gives the keys back to the game and the viewer.
    pub fn release_keyboard(&mut self) {
        self.focus.give_to(Tab::Picture);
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
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
            self.reveal(Tab::Source);
            self.focus.give_to(Tab::Source);
            focus_search(ui);
        }
        self.shared.keyboard_panel = self.focus.panel();
        let mut wants_default_layout = false;
        let mut context = PanelContext { transport, shared: &mut self.shared };
        theme::compact(ui);
        bars::toolbar(ui, &mut context, start, |ui, context| {
            wants_default_layout = panels_menu(ui, &mut self.dock, context);
            end(ui);
        });
        bars::status(ui, &mut context);

        let mut tabs = Tabs { context, panels: &mut self.panels, focus: &mut self.focus, toggled: None };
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
        self.focus.follow_run(transport.is_playing());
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
        Settings::load(&*self.storage).inspect_err(|error| self.report(error)).unwrap_or_default()
    }

    fn report(&mut self, error: &PlatformError) {
        self.shared.error = Some(format!("The layout and breakpoints are not kept: {error}"));
    }

    fn save(&mut self, ui: &Ui, transport: &Transport) {
        let Some(name) = &self.rom else { return };
        let lasting = transport
            .session
            .breakpoints()
            .iter()
            .filter(|it| Some(it.text()) != transport.temporary_breakpoint());
        let breakpoints =
            lasting.map(|it| SavedBreakpoint { text: it.text().into(), enabled: it.is_enabled });
        let rom = RomSettings {
            breakpoints: breakpoints.collect(),
            watches: self.shared.watches.clone(),
            plots: self.shared.plots.clone(),
            has_version_1_expressions: false,
        };
        let now = (Layout::of(&self.dock, ui.ctx()), rom);
        if now == self.saved {
            return;
        }
        // Only what this window has changed is written, since another may have changed the rest.
        let result = Settings::update(&*self.storage, |settings| {
            if now.0 != self.saved.0 {
                settings.layout = now.0.clone();
            }
            settings.roms.entry(name.clone()).or_default().merge(&self.saved.1, &now.1);
            settings.roms.retain(|_, rom| *rom != RomSettings::default());
        });
        self.saved = now;
        if let Err(error) = result {
            self.report(&error);
        }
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
    focus: &'a mut Focus,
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
            self.focus.enter_panel(ui, *tab);
            self.panels.entry(*tab).or_insert_with(|| tab.create()).show(ui, &mut self.context);
        }
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &Response) {
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{} tab", tab.name())));
        response.clone().on_hover_text(format!(
            "{}\nDouble-click to fill the window, and again to go back.",
            tab.summary()
        ));
        if response.clicked() {
            self.focus.give_to(*tab);
        }
        if response.double_clicked() {
            self.toggled = Some(*tab);
        }
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
