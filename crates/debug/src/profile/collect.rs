//! The sink that gives each instruction's cycles to its function and callers.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Chart, Function, Node, Profile, ROOT};
use crate::dwarf::last_segment;
use crate::history::Replica;
use crate::tracker::{Context, Depth, Sink};
use crate::{BusOwner, Mistake, Program, Site, Span, What};

/// Paths beyond this many count toward their callers, which bounds the memory that recursion takes.
const MAX_NODES: usize = 1 << 18;
/// Instructions share an entry of the cache if they are this many apart.
const CACHED_INSTRUCTIONS: usize = 1 << 13;
const DMA: &str = "(DMA)";

/// What saves looking up every instruction and call again.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookup {
    /// The functions at some instruction: the real one, then those inlined in it.
    chains: Vec<Arc<[usize]>>,
    chain_numbers: HashMap<Arc<[usize]>, usize>,
    chain_at: HashMap<u32, usize>,
    /// The latest pc and chain for each entry, in front of `chain_at`.
    recent: Vec<(u32, usize)>,
    /// The node that a chain leads to from a caller's node.
    below: HashMap<(usize, usize), usize>,
    children: HashMap<(usize, usize), usize>,
}

pub(super) struct Collector<'a> {
    profile: &'a mut Profile,
    program: &'a Program,
    /// For each open call, from the outermost, the node that its callee hangs from.
    callers: Vec<usize>,
    depth: Depth,
    /// The chain and the node of the instruction in progress.
    chain: usize,
    node: usize,
    /// That instruction has had the cycles from this one on.
    counted_until: u64,
}

impl<'a> Collector<'a> {
    /// Goes on from where `replica` is.
    pub fn new(profile: &'a mut Profile, program: &'a Program, replica: &Replica) -> Self {
        // No instruction is at an odd address.
        profile.lookup.recent.resize(CACHED_INSTRUCTIONS, (1, 0));
        let (now, context) = (replica.cycle(), &replica.tracker.context);
        let counted_until = profile.counted_until.unwrap_or(now);
        let mut collector = Self {
            profile,
            program,
            callers: Vec::new(),
            depth: Depth::default(),
            chain: 0,
            node: ROOT,
            counted_until,
        };
        collector.follow_calls(context);
        collector.enter(replica.machine.cpu().pc(), now);
        collector
    }

    /// Ends a stretch that ran up to `cycle`.
    pub fn finish(self, cycle: u64) {
        (self.profile.cycles.end, self.profile.counted_until) = (cycle, Some(self.counted_until));
    }

    fn function(&mut self, name: &str, address: u32, is_own: bool) -> usize {
        let Profile { functions, function_numbers, .. } = self.profile;
        let number = *function_numbers.entry(name.into()).or_insert_with_key(|name| {
            functions.push(Function { name: name.clone(), address, is_own });
            functions.len() - 1
        });
        functions[number].address = functions[number].address.min(address);
        number
    }

    #[inline(always)]
    fn chain_at(&mut self, pc: u32) -> usize {
        match self.profile.lookup.recent[pc as usize / 4 % CACHED_INSTRUCTIONS] {
            (known, chain) if known == pc => chain,
            _ => self.look_up_chain(pc),
        }
    }

    #[cold]
    fn look_up_chain(&mut self, pc: u32) -> usize {
        let chain = self.profile.lookup.chain_at.get(&pc).copied().unwrap_or_else(|| {
            let functions = self.functions_at(pc);
            let Lookup { chains, chain_numbers, chain_at, .. } = &mut self.profile.lookup;
            let chain = *chain_numbers.entry(functions).or_insert_with_key(|functions| {
                chains.push(functions.clone());
                chains.len() - 1
            });
            chain_at.insert(pc, chain);
            chain
        });
        self.profile.lookup.recent[pc as usize / 4 % CACHED_INSTRUCTIONS] = (pc, chain);
        chain
    }

    /// The real function, the program's own that are inlined there, and the SDK's that the last of them calls.
    fn functions_at(&mut self, pc: u32) -> Arc<[usize]> {
        let program = self.program;
        // A closure counts toward the function that it is written in.
        let is_name = |name: &str| !name.is_empty() && !last_segment(name).starts_with('{');
        let named = program
            .lines_at(pc)
            .iter()
            .zip(program.inline_depths_at(pc))
            .filter(|(line, _)| is_name(&line.function));
        let mut functions = Vec::new();
        if named.clone().next().is_none_or(|(_, &depth)| depth != 0) {
            let symbol = program.rom().symbol_at(pc).map_or("(no symbol)", |symbol| symbol.name);
            functions.push(self.function(symbol, pc, false));
        }
        let mut is_called_by_own = true;
        for (line, _) in named {
            if line.is_own() || is_called_by_own {
                functions.push(self.function(&line.function, pc, line.is_own()));
            }
            is_called_by_own = line.is_own();
        }
        functions.into()
    }

    fn child(&mut self, parent: usize, function: usize) -> usize {
        let Profile { nodes, lookup, .. } = self.profile;
        if nodes.len() >= MAX_NODES {
            return lookup.children.get(&(parent, function)).copied().unwrap_or(parent);
        }
        *lookup.children.entry((parent, function)).or_insert_with(|| {
            nodes.push(Node { parent, function, cycles: 0 });
            nodes.len() - 1
        })
    }

    fn below(&mut self, caller: usize, chain: usize) -> usize {
        if let Some(&node) = self.profile.lookup.below.get(&(caller, chain)) {
            return node;
        }
        let mut node = caller;
        for &function in &*self.profile.lookup.chains[chain].clone() {
            node = self.child(if self.is_outermost_main(node, function) { ROOT } else { node }, function);
        }
        if self.profile.lookup.below.len() < 4 * MAX_NODES {
            self.profile.lookup.below.insert((caller, chain), node);
        }
        node
    }

    /// The start-up code above `main` would begin every path, so it is left out of them.
    fn is_outermost_main(&self, caller: usize, function: usize) -> bool {
        let is_main = |function: &Function| last_segment(&function.name) == "main";
        let mut above = self.profile.path(caller).map(|node| &self.profile.functions[node.function]);
        is_main(&self.profile.functions[function]) && above.all(|it| !it.is_own || &*it.name == "main")
    }

    /// Brings `callers` in step with the call stack. A trap handler starts a path of its own.
    fn follow_calls(&mut self, context: &Context) {
        let (open, change) =
            (context.calls.count(), context.calls.depth.calls.wrapping_sub(self.depth.calls));
        // The stack has lost its outer calls if it has not changed as its depth has.
        let is_in_step = open as i64 - self.callers.len() as i64 == i64::from(change);
        self.callers.truncate(if is_in_step { open } else { 0 });
        for (pc, is_trap) in context.calls.inward_from(self.callers.len()) {
            let chain = self.chain_at(pc);
            let node =
                if is_trap { ROOT } else { self.below(self.callers.last().copied().unwrap_or(ROOT), chain) };
            self.callers.push(node);
        }
        self.depth = context.calls.depth;
    }

    /// The instruction at `pc` starts in `cycle`.
    fn enter(&mut self, pc: u32, cycle: u64) {
        self.chain = self.chain_at(pc);
        self.node = self.below(self.callers.last().copied().unwrap_or(ROOT), self.chain);
        if let Some(Chart { calls, .. }) = &mut self.profile.chart
            && calls.last().is_none_or(|&(_, last)| last != self.node)
        {
            calls.push((cycle, self.node));
        }
    }

    /// The instruction in progress ends in `cycle`, and the next is at `next`.
    #[inline(always)]
    fn count(&mut self, next: u32, cycle: u64, context: &Context) {
        self.profile.nodes[self.node].cycles +=
            cycle + 1 - std::mem::replace(&mut self.counted_until, cycle + 1);
        if context.calls.depth != self.depth {
            self.follow_calls(context);
        } else if self.chain_at(next) == self.chain {
            return;
        }
        self.enter(next, cycle + 1);
    }
}

impl Sink for Collector<'_> {
    fn mistake(&mut self, _: u64, _: Mistake, _: Site) {}

    fn event(&mut self, cycle: u64, what: What, context: &Context) {
        match (what, context.blit, &mut self.profile.chart) {
            (What::Trap { handler, .. }, ..) => self.count(handler, cycle, context),
            (What::ShapeFinished, Some(blit), Some(chart)) => chart.shapes.push(blit.start..cycle + 1),
            _ => {}
        }
    }

    #[inline(always)]
    fn retired(&mut self, _: u32, next: u32, cycle: u64, context: &Context) {
        self.count(next, cycle, context);
    }

    fn bus_used(&mut self, cycles: Range<u64>, owner: BusOwner) {
        let length = cycles.end - cycles.start;
        if !matches!(owner, BusOwner::Cpu | BusOwner::WaitingForBlitter) {
            self.counted_until += length;
        }
        if let Some(chart) = self.profile.chart.as_mut().filter(|_| owner != BusOwner::Cpu) {
            // HDMA's brief turns would cut a long wait into a piece for every line.
            let is_hdma = matches!(owner, BusOwner::Hdma(_));
            match chart.waits.last_mut().filter(|last| last.cycles.end == cycles.start) {
                Some(last) if is_hdma || last.owner == owner => last.cycles.end = cycles.end,
                _ if is_hdma => {}
                _ => chart.waits.push(Span { cycles, owner }),
            }
        }
        if owner == BusOwner::Dma {
            let dma = self.function(DMA, 0, false);
            let node = self.child(self.node, dma);
            self.profile.nodes[node].cycles += length;
        }
    }
}
