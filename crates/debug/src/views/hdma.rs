//! HDMA tables, decoded from what the channels read and wrote in a frame.

use slope7_machine::ppu::Agent;
use slope7_regs::memory::{RAM, REGISTERS, ROM};
use slope7_regs::timing::{Beam, FRAME_CYCLES, FRAME_LINES, HBLANK_START, HEIGHT, LINE_CYCLES};
use slope7_regs::{HdmaHeader, hdma, hdma_channel};

use crate::events::{Filter, Log};
use crate::{Session, What};

/// One entry of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HdmaEntry {
    /// The address of its header.
    pub address: u32,
    /// Its header. The one that ends the table has 0 `LINES`.
    pub header: HdmaHeader,
    /// The first picture line that it is for.
    pub first_line: u8,
    /// The words of each record that was written, one record a line from there on.
    pub records: Vec<Vec<u32>>,
}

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
    let frame_start = session.cycle().saturating_sub(1) / FRAME_CYCLES * FRAME_CYCLES;
    let first_pass =
        frame_start.checked_sub(LINE_CYCLES - HBLANK_START).filter(|&cycle| cycle >= session.history.first());
    let Some(first_pass) = first_pass else { return Vec::new() };
    let Session { history, examiner, .. } = session;
    history.reach(examiner, first_pass);
    let register = |offset| examiner.machine.peek_word(REGISTERS.base + offset).unwrap_or(0);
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
    let log = Log::of(&filter, examiner, frame_start + HEIGHT as u64 * LINE_CYCLES, &history.inputs);
    for table in &mut tables {
        let mut words = log.events.iter().filter_map(|event| match event.what {
            What::Access { access, .. } if access.agent == Agent::Hdma(table.channel) => Some(access),
            _ => None,
        });
        while let Some(first) = words.next() {
            let header = HdmaHeader::from_bits_retain(first.value);
            let lines = header.get(HdmaHeader::LINES) as usize;
            let count = if header.contains(HdmaHeader::EACH_LINE) { lines } else { lines.min(1) };
            let contents = words
                .by_ref()
                .skip(header.contains(HdmaHeader::INDIRECT).into())
                .take(count * table.targets.len());
            let contents: Vec<_> = contents.map(|access| access.value).collect();
            let records = contents.chunks(table.targets.len()).map(Vec::from).collect();
            let first_line = (u64::from(Beam::at(first.cycle).line + 1) % FRAME_LINES) as u8;
            table.entries.push(HdmaEntry { address: first.address, header, first_line, records });
        }
    }
    tables
}
