//! How a channel walks its table. The engine and the debugger's view of a table both follow this.
//!
//! The manual: an entry lasts `LINES` lines, and 0 ends the table. With `EACH_LINE` it has a record for
//! each of them; without, one record, before its first line. With `INDIRECT` the word after the header
//! is the records' address.

use slope7_regs::HdmaHeader;
use slope7_regs::timing::HEIGHT;

/// `TABLE`, `DST` and `LENGTH`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ChannelRegisters {
    pub table: u32,
    pub target: u32,
    pub last_word: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Channel {
    /// The frame's copy of the registers, in which `table` advances.
    pub registers: ChannelRegisters,
    /// The address of the next word of an indirect entry's records.
    pub records: Option<u32>,
    pub lines_left: u16,
    pub each_line: bool,
}

/// What a channel does in its next cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Idle,
    Header,
    Address,
    /// Reads this word of the record or, if its value is held, writes it.
    Record {
        word: u8,
        held: Option<u32>,
    },
}

impl Step {
    pub const FIRST_WORD: Self = Self::Record { word: 0, held: None };
}

impl Channel {
    /// What follows the idle cycle, unless the turn is over.
    #[inline(always)]
    pub fn after_idle(&self) -> Option<Step> {
        if self.lines_left == 0 { Some(Step::Header) } else { self.each_line.then_some(Step::FIRST_WORD) }
    }

    /// Begins the entry with this header. Returns what follows, unless it ends the table.
    #[inline(always)]
    pub fn begin_entry(&mut self, header: HdmaHeader) -> Option<Step> {
        self.lines_left = header.get(HdmaHeader::LINES) as u16;
        self.each_line = header.contains(HdmaHeader::EACH_LINE);
        let next = if header.contains(HdmaHeader::INDIRECT) { Step::Address } else { Step::FIRST_WORD };
        (self.lines_left != 0).then_some(next)
    }

    #[inline(always)]
    pub fn end_turn(&mut self) {
        self.lines_left = self.lines_left.saturating_sub(1);
    }
}

/// One entry of an HDMA table.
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

impl HdmaEntry {
    /// Sorts into entries all that a channel read for one picture: each word's address and value.
    pub fn from_reads(record_words: usize, reads: impl IntoIterator<Item = (u32, u32)>) -> Vec<Self> {
        let (mut reads, mut channel, mut entries) =
            (reads.into_iter(), Channel::default(), Vec::<Self>::new());
        for line in 0..HEIGHT as u8 {
            let mut step = channel.after_idle();
            if step == Some(Step::Header) {
                let Some((address, word)) = reads.next() else { break };
                let header = HdmaHeader::from_bits_retain(word);
                entries.push(Self { address, header, first_line: line, records: Vec::new() });
                step = channel.begin_entry(header);
            }
            if step == Some(Step::Address) {
                reads.next();
            }
            if let Some(entry) = entries.last_mut().filter(|_| step.is_some()) {
                let record: Vec<_> = reads.by_ref().take(record_words).map(|(_, value)| value).collect();
                entry.records.extend((!record.is_empty()).then_some(record));
            }
            channel.end_turn();
        }
        entries
    }
}
