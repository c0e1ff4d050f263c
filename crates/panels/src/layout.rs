//! Where the panels are, in a form that does not depend on the docking library's.

use egui::{Rect, vec2};
use egui_dock::{DockState, Node, NodeIndex, Split, SurfaceIndex, Tree};
use serde::{Deserialize, Serialize};

use crate::Tab;

/// The docking library's memory doubles with each level.
const DEEPEST: usize = 12;

/// A part of the window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Area {
    /// The panels' names, and which is in front.
    Tabs(Vec<String>, usize),
    /// The first part's share of the width, and the two parts.
    Beside(f32, Box<[Area; 2]>),
    /// The same for the height.
    Above(f32, Box<[Area; 2]>),
}

/// The docked panels, and the floating windows with their left, top, width and height.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    docked: Option<Area>,
    floating: Vec<([f32; 4], Area)>,
}

impl Default for Layout {
    /// On a monitor of 1366×768 the picture still has twice its size.
    fn default() -> Self {
        use Tab::*;
        let tabs = |tabs: &[Tab]| Area::Tabs(tabs.iter().map(|tab| tab.name().into()).collect(), 0);
        let left = [tabs(&[Picture]), tabs(&[Breakpoints, Warnings, Console, Stack, Watch])];
        let code = [tabs(&[Source, Disassembly, Memory, Functions]), tabs(&[Variables, Registers, Cpu])];
        let video =
            tabs(&[Events, Pixel, Flame, Plot, Mode7, Hdma, Blitter, Maps, Tiles, Bitmaps, Sprites, Palette]);
        let right = [Area::Beside(0.62, code.into()), video];
        let halves = [Area::Above(0.81, left.into()), Area::Above(0.44, right.into())];
        Self { docked: Some(Area::Beside(0.41, halves.into())), floating: Vec::new() }
    }
}

impl Layout {
    pub fn of(dock: &DockState<Tab>, context: &egui::Context) -> Self {
        let windows = dock.iter_surfaces_indexed().skip(1).filter_map(|(index, surface)| {
            let area = Area::of(surface.node_tree()?, NodeIndex::root())?;
            let rect = context.memory(|memory| memory.area_rect(format!("window {index:?}")));
            let rect = rect.unwrap_or(Rect::from_min_size([80.0, 80.0].into(), vec2(480.0, 320.0)));
            Some(([rect.left(), rect.top(), rect.width(), rect.height()], area))
        });
        Self { docked: Area::of(dock.main_surface(), NodeIndex::root()), floating: windows.collect() }
    }

    /// Panels that are unknown or come twice are left out.
    pub fn to_dock(&self) -> DockState<Tab> {
        let mut unplaced = Tab::ALL.to_vec();
        let mut dock = DockState::new(Vec::new());
        if let Some(area) = self.docked.as_ref().and_then(|area| area.cleaned(&mut unplaced, DEEPEST)) {
            area.build(&mut dock[SurfaceIndex::main()], NodeIndex::root());
        }
        for &([x, y, width, height], ref area) in &self.floating {
            let Some(area) = area.cleaned(&mut unplaced, DEEPEST) else { continue };
            let index = dock.add_window(vec![Tab::Picture]);
            area.build(&mut dock[index], NodeIndex::root());
            if let Some(window) = dock.get_window_state_mut(index) {
                let size = vec2(width, height).clamp(vec2(60.0, 60.0), vec2(4000.0, 4000.0));
                window.set_position([x.clamp(0.0, 8000.0), y.clamp(0.0, 8000.0)].into()).set_size(size);
            }
        }
        dock
    }
}

impl Area {
    fn of(tree: &Tree<Tab>, index: NodeIndex) -> Option<Self> {
        let parts = || Some(Box::new([Self::of(tree, index.left())?, Self::of(tree, index.right())?]));
        match tree.iter().nth(index.0)? {
            Node::Empty => None,
            Node::Leaf(leaf) => {
                Some(Self::Tabs(leaf.tabs.iter().map(|tab| tab.name().into()).collect(), leaf.active.0))
            }
            Node::Horizontal(split) => Some(Self::Beside(split.fraction, parts()?)),
            Node::Vertical(split) => Some(Self::Above(split.fraction, parts()?)),
        }
    }

    /// Keeps only the panels in `unplaced`, removing them from that list, and drops empty parts.
    fn cleaned(&self, unplaced: &mut Vec<Tab>, levels: usize) -> Option<Self> {
        match self {
            Self::Tabs(names, front) => {
                let mut names = names.clone();
                names.retain(|name| unplaced.extract_if(.., |tab| tab.name() == name).count() != 0);
                let front = names.len().checked_sub(1)?.min(*front);
                Some(Self::Tabs(names, front))
            }
            Self::Beside(share, parts) | Self::Above(share, parts) => {
                let levels = levels.checked_sub(1)?;
                let split = if let Self::Beside(..) = self { Self::Beside } else { Self::Above };
                match parts.each_ref().map(|part| part.cleaned(unplaced, levels)) {
                    [Some(first), Some(second)] => {
                        Some(split(share.clamp(0.02, 0.98), [first, second].into()))
                    }
                    [first, second] => first.or(second),
                }
            }
        }
    }

    fn build(&self, tree: &mut Tree<Tab>, index: NodeIndex) {
        match self {
            Self::Tabs(names, front) => {
                tree[index] = Node::leaf_with(names.iter().filter_map(|name| Tab::named(name)).collect());
                _ = tree.set_active_tab(index, *front);
            }
            Self::Beside(share, parts) | Self::Above(share, parts) => {
                let side = if let Self::Beside(..) = self { Split::Right } else { Split::Below };
                let halves = tree.split(index, side, *share, Node::leaf(Tab::Picture));
                parts.iter().zip(halves).for_each(|(part, half)| part.build(tree, half));
            }
        }
    }
}
