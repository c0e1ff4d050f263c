//! A profile by function, as folded stacks, and as a flame chart.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use slope7_regs::timing::FRAME_CYCLES;

use super::{Node, Profile, ROOT};

/// The CPU's time in one function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionCycles {
    /// The function. It counts by itself even where it was inlined in the program's own code.
    pub name: Arc<str>,
    /// The lowest address in it that ran.
    pub address: u32,
    /// The cycles in the function itself.
    pub own: u64,
    /// Those and the cycles in all that it called. Recursion counts once.
    pub inclusive: u64,
    /// Its callers, each with its share of `inclusive`, from the largest.
    pub callers: Vec<(Arc<str>, u64)>,
}

/// One call in a flame chart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlameBar {
    /// The function.
    pub name: Arc<str>,
    /// The lowest address in it that ran.
    pub address: u32,
    /// It is the program's own.
    pub is_own: bool,
    /// How many callers it has above it.
    pub depth: usize,
    /// From its call to its return.
    pub cycles: Range<u64>,
}

impl Profile {
    /// A node and its callers, going outward.
    pub(super) fn path(&self, node: usize) -> impl Iterator<Item = &Node> {
        self.path_numbers(node).map(|number| &self.nodes[number])
    }

    fn path_numbers(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&number| Some(self.nodes[number].parent))
            .take_while(|&it| it != ROOT)
    }

    /// The functions that ran, from the one with the most inclusive cycles.
    pub fn functions(&self) -> Vec<FunctionCycles> {
        // A node comes after its parent, so going backward adds up whole subtrees.
        let mut subtrees = Vec::from_iter(self.nodes.iter().map(|node| node.cycles));
        for (number, node) in self.nodes.iter().enumerate().skip(1).rev() {
            subtrees[node.parent] += subtrees[number];
        }
        let mut totals = vec![(0, 0, HashMap::<usize, u64>::new()); self.functions.len()];
        for (node, subtree) in self.nodes.iter().zip(subtrees).skip(1) {
            let (own, inclusive, callers) = &mut totals[node.function];
            *own += node.cycles;
            if self.path(node.parent).all(|caller| caller.function != node.function) {
                *inclusive += subtree;
                if node.parent != ROOT {
                    *callers.entry(self.nodes[node.parent].function).or_default() += subtree;
                }
            }
        }
        let named = self.functions.iter().zip(totals).filter(|(_, (_, inclusive, _))| *inclusive != 0);
        let mut functions = Vec::from_iter(named.map(|(function, (own, inclusive, callers))| {
            let callers =
                callers.into_iter().map(|(caller, cycles)| (self.functions[caller].name.clone(), cycles));
            let mut callers = Vec::from_iter(callers.filter(|&(_, cycles)| cycles != 0));
            callers.sort_by_key(|(name, cycles)| (Reverse(*cycles), name.clone()));
            FunctionCycles { name: function.name.clone(), address: function.address, own, inclusive, callers }
        }));
        functions.sort_by_key(|function| (Reverse(function.inclusive), function.own, function.address));
        functions
    }

    /// A line like `main;update;move 1234` for each path, sorted, as flame graph tools read them.
    pub fn folded_stacks(&self) -> String {
        let line = |(number, node): (usize, &Node)| {
            let names = self.path(number).map(|node| self.functions[node.function].name.replace(';', ","));
            let mut names = Vec::from_iter(names);
            names.reverse();
            format!("{} {}\n", names.join(";"), node.cycles)
        };
        let mut lines =
            Vec::from_iter(self.nodes.iter().enumerate().skip(1).filter(|it| it.1.cycles != 0).map(line));
        lines.sort();
        lines.concat()
    }

    /// Every call with its time. It is empty beyond [`Profile::MAX_FLAME_FRAMES`].
    pub fn flame_chart(&self) -> Vec<FlameBar> {
        let (mut bars, mut open) = (Vec::new(), Vec::<(usize, u64)>::new());
        for &(cycle, node) in
            self.chart.iter().flat_map(|chart| &chart.calls).chain([&(self.cycles.end, ROOT)])
        {
            let mut path = Vec::from_iter(self.path_numbers(node));
            path.reverse();
            let shared = open.iter().zip(&path).take_while(|((open, _), node)| open == *node).count();
            for (depth, (node, start)) in (shared..).zip(open.drain(shared..)).filter(|(_, it)| it.1 < cycle)
            {
                let function = &self.functions[self.nodes[node].function];
                let (name, address, is_own) = (function.name.clone(), function.address, function.is_own);
                bars.push(FlameBar { name, address, is_own, depth, cycles: start..cycle });
            }
            open.extend(path[shared..].iter().map(|&node| (node, cycle)));
        }
        bars
    }
}

/// A table of the functions, with cycles as shares of all the time that the profile covers.
impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_CALLERS: usize = 3;
        let total = (self.cycles.end - self.cycles.start).max(1);
        let percent = |cycles: u64, whole: u64| 100.0 * cycles as f64 / whole as f64;
        writeln!(f, "{:>12} {:>6} {:>12} {:>6}  function, and its callers", "own", "%", "inclusive", "%")?;
        for FunctionCycles { name, own, inclusive, callers, .. } in self.functions() {
            let shares = [own, inclusive].map(|cycles| percent(cycles, total));
            write!(f, "{own:12} {:6.1} {inclusive:12} {:6.1}  {name}", shares[0], shares[1])?;
            for (index, (caller, cycles)) in callers.iter().take(MAX_CALLERS).enumerate() {
                write!(f, "{}{caller}", if index == 0 { "  <- " } else { ", " })?;
                if callers.len() > 1 {
                    write!(f, " {:.0}%", percent(*cycles, inclusive))?;
                }
            }
            writeln!(f, "{}", if callers.len() > MAX_CALLERS { ", …" } else { "" })?;
        }
        let busy: u64 = self.nodes.iter().map(|node| node.cycles).sum();
        let frames = total as f64 / FRAME_CYCLES as f64;
        writeln!(
            f,
            "\n{total} cycles, or {frames:.0} frames. The CPU was busy for {:.1}% of them.",
            percent(busy, total)
        )
    }
}
