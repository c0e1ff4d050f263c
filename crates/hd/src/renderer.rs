//! Running a machine line by line, and drawing each line once its neighbours are known.

use slope7_machine::Machine;
use slope7_machine::ppu::redraw::CapturedLine;
use slope7_regs::timing::{Beam, DOT_CYCLES, FRAME_CYCLES, HEIGHT, LINE_CYCLES, VBLANK_START, WIDTH};

use crate::Quality;
use crate::line::{Line, LineDrawer};
use crate::matrix::{CONTEXT_LINES, Interpolator, MatrixLine};
use crate::picture::Picture;
use crate::recorder::{Recorder, Segment};

/// How many cycles of a line have run once its last dot is drawn.
const LINE_END: u64 = (WIDTH as u64 - 1) * DOT_CYCLES + 1;

pub(crate) struct Renderer {
    pub quality: Quality,
    pub recorder: Recorder,
    pub complete: Picture,
    /// The number of the machine's picture that `complete` shows.
    complete_number: u64,
    drawing: Picture,
    /// How many lines of `drawing` are done.
    lines_drawn: usize,
    /// The segments of each line of this frame that has been recorded.
    segments: Vec<Vec<Segment>>,
    /// The lines that wait to be drawn, each at its number modulo the length.
    captured: Box<[CapturedLine; CONTEXT_LINES + 1]>,
    drawer: Box<LineDrawer>,
}

impl Renderer {
    pub fn new(quality: Quality) -> Self {
        Self {
            quality,
            recorder: Recorder::new(quality.cell_side()),
            complete: Picture::new(quality.scale()),
            complete_number: 0,
            drawing: Picture::new(quality.scale()),
            lines_drawn: 0,
            segments: std::iter::repeat_with(Vec::new).take(HEIGHT).collect(),
            captured: Box::default(),
            drawer: LineDrawer::new(quality),
        }
    }

    /// Forgets all that has been drawn, and shows the picture of `machine` enlarged.
    pub fn restart(&mut self, machine: &Machine) {
        self.recorder.level = machine.ppu().vector_level();
        self.begin_frame();
        self.complete_number = u64::MAX;
        self.ensure_complete(machine);
    }

    /// Enlarges the last complete picture of `machine`, unless that has been drawn.
    pub fn ensure_complete(&mut self, machine: &Machine) {
        if std::mem::replace(&mut self.complete_number, machine.frames()) != machine.frames() {
            self.complete.enlarge_lines(0, machine.picture());
        }
    }

    fn begin_frame(&mut self) {
        self.recorder.begin_frame();
        self.segments.iter_mut().for_each(Vec::clear);
        self.lines_drawn = 0;
    }

    /// Runs `machine` until `until`, which is not past the next start of vblank. It draws the lines that
    /// end from cycle `draw_from` on.
    pub fn run(&mut self, machine: &mut Machine, until: u64, draw_from: u64) {
        while let Some((y, end)) =
            next_line_end(machine.cycle().max(draw_from)).filter(|&(_, end)| end <= until)
        {
            machine.run_probed(end, &mut self.recorder);
            if machine.cycle() < end {
                return;
            }
            self.line_ended(y, machine);
        }
        if draw_from > until {
            // Lines that were waiting for their neighbours will only be enlarged.
            self.segments.iter_mut().for_each(Vec::clear);
        }
        machine.run_probed(until, &mut self.recorder);
        if machine.cycle() % FRAME_CYCLES == VBLANK_START {
            if self.lines_drawn == HEIGHT {
                std::mem::swap(&mut self.complete, &mut self.drawing);
                self.complete_number = machine.frames();
            }
            self.begin_frame();
        }
    }

    fn line_ended(&mut self, y: usize, machine: &Machine) {
        self.recorder.take_line(y, &mut self.segments[y]);
        machine.ppu().capture_line(&mut self.captured[y % (CONTEXT_LINES + 1)]);
        // Only a line with a matrix waits for the next ones. Meanwhile video memory may change.
        while self.lines_drawn <= y {
            let has_matrix = |segment: &Segment| segment.matrices.iter().any(Option::is_some);
            let has_context = self.lines_drawn + CONTEXT_LINES <= y || y == HEIGHT - 1;
            if !has_context && self.segments[self.lines_drawn].iter().any(has_matrix) {
                break;
            }
            self.draw_line(self.lines_drawn, machine);
            self.lines_drawn += 1;
        }
    }

    fn draw_line(&mut self, y: usize, machine: &Machine) {
        let (ppu, details) = (machine.ppu(), &self.recorder.details);
        let colors = &ppu.partial_picture().as_chunks().0[y * WIDTH..][..WIDTH];
        let (line, captured) =
            (Line { y, ppu, details, colors }, &mut self.captured[y % (CONTEXT_LINES + 1)]);
        let mut drawn = 0;
        for segment in &self.segments[y] {
            self.drawing.enlarge(y, drawn..segment.dots.start, colors);
            let matrix = |layer| interpolator(&self.segments, y, segment, layer);
            self.drawer.draw(&line, captured, segment, matrix, &mut self.drawing);
            drawn = segment.dots.end;
        }
        self.drawing.enlarge(y, drawn..WIDTH, colors);
    }

    /// `partial` is the machine's partial picture.
    pub fn paused_picture(&self, partial: &[u8], dims: bool) -> Vec<u8> {
        let mut picture = self.complete.clone();
        picture.overlay(&self.drawing, self.lines_drawn, dims && !partial.is_empty());
        picture.enlarge_lines(self.lines_drawn, partial);
        picture.bytes().into()
    }
}

/// The first picture line that has not ended as `cycle` begins, and the cycle after its last dot.
fn next_line_end(cycle: u64) -> Option<(usize, u64)> {
    let line_start = cycle.checked_add(LINE_CYCLES - LINE_END)? / LINE_CYCLES * LINE_CYCLES;
    let beam = Beam::at(line_start);
    Some(match beam.line as usize {
        y @ ..HEIGHT => (y, line_start + LINE_END),
        _ => (0, (beam.frame + 1) * FRAME_CYCLES + LINE_END),
    })
}

/// The mappings of a matrix layer around a segment of line `y`. Its neighbours are the segments that
/// the lines above and below have at its middle dot.
fn interpolator(
    segments: &[Vec<Segment>],
    y: usize,
    segment: &Segment,
    layer: usize,
) -> Option<Interpolator> {
    segment.matrices.get(layer)?.as_ref()?;
    let middle = segment.dots.start.midpoint(segment.dots.end);
    let lines = std::array::from_fn(|i| {
        let y = (y + i).checked_sub(CONTEXT_LINES)?;
        let neighbour = segments.get(y)?.iter().find(|other| other.dots.contains(&middle))?;
        neighbour.matrices[layer]
    });
    Interpolator::new(lines, || MatrixLine::new(&segment.registers, layer, y + 1))
}
