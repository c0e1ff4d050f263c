//! HDMA tables, decoded from what the channels read and wrote in a frame.

use slope7_machine::ppu::{Agent, HdmaEntry, first_hdma_pass};
use slope7_regs::memory::{RAM, REGISTERS, ROM};
use slope7_regs::timing::{FRAME_CYCLES, VBLANK_START};
use slope7_regs::{hdma, hdma_channel};

use crate::events::{Filter, Log};
use crate::{Session, What};

/// What one channel did for one picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HdmaTable {
    /// 0 to 7.
    pub channel: u8,
    /// The table's address.
    pub address: u32,
    /// Where each word of a record goes. See [`address_name`](super::address_name) and
    /// [`value_text`](super::value_text).
    pub targets: Vec<u32>,
    /// The entries that were read.
    pub entries: Vec<HdmaEntry>,
}

/// The tables behind the picture of the frame that [`Session::record`] covers, as they were when read.
pub fn hdma_tables(session: &mut Session) -> Vec<HdmaTable> {
    let frame = session.cycle().saturating_sub(1) / FRAME_CYCLES;
    let first_pass = first_hdma_pass(frame).filter(|&cycle| cycle >= session.history.first());
    let Some(first_pass) = first_pass else { return Vec::new() };
    let Session { history, inspect_replica, .. } = session;
    history.replay_to(inspect_replica, first_pass);
    let register = |offset| inspect_replica.machine.peek_word(REGISTERS.base + offset).unwrap_or(0);
    let table = |channel: u32| {
        let [address, target, last_word] = [hdma_channel::TABLE, hdma_channel::DST, hdma_channel::LENGTH]
            .map(|offset| register(hdma_channel::at(channel, offset)));
        let targets = (0..=last_word).map(|word| target.wrapping_add(4 * word)).collect();
        HdmaTable { channel: channel as u8, address, targets, entries: Vec::new() }
    };
    let mut tables: Vec<_> =
        (0..8).filter(|channel| register(hdma::ENABLE) >> channel & 1 != 0).map(table).collect();
    if tables.is_empty() {
        return tables;
    }

    let filter =
        Filter { reads: vec![ROM.base..=RAM.end() - 1], agents: vec![Agent::Hdma(0)], ..Filter::default() };
    let log = Log::of(&filter, inspect_replica, frame * FRAME_CYCLES + VBLANK_START, &history.inputs);
    for table in &mut tables {
        let reads = log.events.iter().filter_map(|event| match event.what {
            What::Access { access, .. } if access.agent == Agent::Hdma(table.channel) => {
                Some((access.address, access.value))
            }
            _ => None,
        });
        table.entries = HdmaEntry::from_reads(table.targets.len(), reads);
    }
    tables
}
