//! The call stack, followed from calls and returns so that it needs no debug information.

use slope7_machine::cpu::Link;

/// Outer calls beyond this many are forgotten.
const DEEPEST: usize = 256;
/// A return may skip this many calls, as `longjmp` does.
const LONGEST_RETURN: usize = 8;

/// An instruction and the innermost calls that led to it. [`Program::place`](crate::Program::place)
/// puts it in words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Site([u32; 6]);

impl Site {
    /// An instruction with no known callers.
    pub fn at(pc: u32) -> Self {
        Self([pc, 0, 0, 0, 0, 0])
    }

    /// The instruction's address, then each call's, going outward. It is empty if nothing is known.
    pub fn addresses(&self) -> impl Iterator<Item = u32> {
        self.0.into_iter().take_while(|&pc| pc != 0)
    }
}

/// How far into calls and trap handlers the CPU is. Only differences mean anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Depth {
    /// Calls and traps together.
    pub calls: i32,
    /// Traps alone.
    pub traps: i16,
}

#[derive(Clone, Copy, Debug)]
struct Call {
    pc: u32,
    is_trap: bool,
    /// It or one outside it is a trap.
    is_in_handler: bool,
    /// The site of any instruction inside, but for its own address.
    inside: Site,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Calls {
    open: Vec<Call>,
    /// Once calls have been forgotten: the outermost of them, going inward, and the depth before those.
    forgotten: Option<([u32; 6], i32)>,
    pub depth: Depth,
}

impl Calls {
    #[inline]
    pub fn follow(&mut self, link: Link, pc: u32, target: u32) {
        let calls = self.open.iter().rev();
        let skipped = match link {
            Link::Call => return self.enter(pc, false),
            Link::Return => calls
                .take(LONGEST_RETURN)
                .take_while(|call| !call.is_trap)
                .position(|call| call.pc.wrapping_add(4) == target),
            Link::TrapReturn => calls.take(LONGEST_RETURN).position(|call| call.is_trap),
        };
        // With no call open, the one that returns came before the session or has been forgotten.
        let Some(skipped) = skipped.or(self.open.is_empty().then_some(0)) else { return };
        self.open.truncate(self.open.len().saturating_sub(skipped + 1));
        self.depth.calls = self.depth.calls.wrapping_sub(skipped as i32 + 1);
        self.depth.traps = self.depth.traps.wrapping_sub((link == Link::TrapReturn).into());
    }

    #[inline]
    pub fn enter(&mut self, pc: u32, is_trap: bool) {
        if self.open.len() == DEEPEST {
            self.forget_outer_half();
        }
        // The interrupted code did not call the handler, so it is left out of the handler's sites.
        let [a, b, c, d, e, _] = if is_trap { [0; 6] } else { self.site(pc).0 };
        let is_in_handler = is_trap || self.is_in_handler();
        self.open.push(Call { pc, is_trap, is_in_handler, inside: Site([0, a, b, c, d, e]) });
        self.depth.calls = self.depth.calls.wrapping_add(1);
        self.depth.traps = self.depth.traps.wrapping_add(is_trap.into());
    }

    #[cold]
    fn forget_outer_half(&mut self) {
        if self.outermost_forgotten().is_none() {
            let base = self.depth.calls.wrapping_sub(DEEPEST as i32);
            self.forgotten = Some((std::array::from_fn(|index| self.open[index].pc), base));
        }
        self.open.drain(..DEEPEST / 2);
    }

    /// The first calls of a recursion so deep that they are no longer among the open ones.
    fn outermost_forgotten(&self) -> Option<[u32; 6]> {
        let (calls, base) = self.forgotten?;
        (self.depth.calls.wrapping_sub(base) >= (self.open.len() + calls.len()) as i32).then_some(calls)
    }

    /// The way to `pc` with each address once, so that a recursion leaves room for how it began. Of a
    /// longer way than a site holds, the middle is left out.
    #[cold]
    pub fn site_without_repeats(&self, pc: u32) -> Site {
        let mut way = vec![pc];
        for call in self.addresses().chain(self.outermost_forgotten().into_iter().flatten().rev()) {
            way.extend((!way.contains(&call)).then_some(call));
        }
        let mut site = Site::default();
        if way.len() > site.0.len() {
            way.drain(3..way.len() - 3);
        }
        site.0[..way.len()].copy_from_slice(&way);
        site
    }

    /// The open calls and interrupted instructions, going outward.
    pub fn addresses(&self) -> impl Iterator<Item = u32> {
        self.open.iter().rev().map(|call| call.pc)
    }

    /// How many calls and traps are open.
    pub fn count(&self) -> usize {
        self.open.len()
    }

    /// Each one's address and whether it is a trap, going inward from the one at `index`.
    pub fn inward_from(&self, index: usize) -> impl DoubleEndedIterator<Item = (u32, bool)> {
        self.open[index..].iter().map(|call| (call.pc, call.is_trap))
    }

    /// Whether the CPU is in a trap handler, or in something that one has called.
    #[inline]
    pub fn is_in_handler(&self) -> bool {
        self.open.last().is_some_and(|call| call.is_in_handler)
    }

    #[inline]
    pub fn site(&self, pc: u32) -> Site {
        let mut site = self.open.last().map_or(Site::default(), |call| call.inside);
        site.0[0] = pc;
        site
    }
}
