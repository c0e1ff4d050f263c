//! What lies behind the events: the picture, or who had the bus or the video port.

use egui::Color32;
use slope7_debug::views::{Image, paused_picture};
use slope7_debug::{BusOwner, FrameRecord, PortOwner};
use slope7_machine::Machine;
use slope7_regs::timing::{DOT_CYCLES, FRAME_CYCLES, FRAME_LINES, LINE_CYCLES, LINE_DOTS, WIDTH};

use crate::theme;

const IDLE: Color32 = Color32::from_rgb(0x1C, 0x1E, 0x28);
const DISPLAY: Color32 = Color32::from_rgb(0x60, 0x68, 0x84);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Raster {
    #[default]
    Picture,
    Bus,
    Port,
}

fn bus_color(owner: BusOwner) -> Color32 {
    match owner {
        BusOwner::Cpu => theme::CPU,
        BusOwner::Asleep => IDLE,
        BusOwner::WaitingForBlitter => theme::WAITING,
        BusOwner::Dma => theme::DMA,
        BusOwner::Hdma(_) => theme::HDMA,
    }
}

fn port_color(owner: PortOwner) -> Color32 {
    match owner {
        PortOwner::Nobody => IDLE,
        PortOwner::Display => DISPLAY,
        PortOwner::Cpu => theme::CPU,
        PortOwner::Dma => theme::DMA,
        PortOwner::Blitter => theme::BLITTER,
    }
}

impl Raster {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Picture, "Picture"), (Self::Bus, "Bus"), (Self::Port, "Video port")];

    pub fn legend(self) -> Vec<(&'static str, Color32)> {
        use BusOwner::*;
        let bus = [
            ("CPU", Cpu),
            ("waits for blitter", WaitingForBlitter),
            ("DMA", Dma),
            ("HDMA", Hdma(0)),
            ("asleep", Asleep),
        ];
        let port = [
            ("display", PortOwner::Display),
            ("CPU", PortOwner::Cpu),
            ("DMA", PortOwner::Dma),
            ("blitter", PortOwner::Blitter),
        ];
        match self {
            Self::Picture => Vec::new(),
            Self::Bus => bus.map(|(name, owner)| (name, bus_color(owner))).into(),
            Self::Port => port.map(|(name, owner)| (name, port_color(owner))).into(),
        }
    }

    /// It has a pixel for each cycle if `by_cycle`, and otherwise their mean for each dot.
    pub fn image(self, machine: &Machine, record: &FrameRecord, by_cycle: bool) -> Image {
        let mut colors: Vec<_> = match self {
            Self::Picture => return picture(machine),
            Self::Bus => record.bus_owners().iter().map(|&owner| bus_color(owner).to_array()).collect(),
            Self::Port => record.port_owners().iter().map(|&owner| port_color(owner).to_array()).collect(),
        };
        colors.resize(FRAME_CYCLES as usize, IDLE.to_array());
        let step = if by_cycle { 1 } else { DOT_CYCLES as usize };
        let mean = |cycles: &[[u8; 4]]| {
            [0, 1, 2, 3].map(|channel| {
                (cycles.iter().map(|color| usize::from(color[channel])).sum::<usize>() / step) as u8
            })
        };
        let pixels = colors.chunks(step).map(mean).collect();
        Image { width: LINE_CYCLES as usize / step, height: FRAME_LINES as usize, pixels }
    }
}

fn picture(machine: &Machine) -> Image {
    let mut pixels = vec![IDLE.to_array(); (LINE_DOTS * FRAME_LINES) as usize];
    for (line, drawn) in
        pixels.chunks_mut(LINE_DOTS as usize).zip(paused_picture(machine, false).pixels.chunks(WIDTH))
    {
        for (pixel, &[red, green, blue, alpha]) in line.iter_mut().zip(drawn) {
            *pixel = [red / 2, green / 2, blue / 2, alpha];
        }
    }
    Image { width: LINE_DOTS as usize, height: FRAME_LINES as usize, pixels }
}
