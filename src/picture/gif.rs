//! A game as a looping GIF. All frames share a palette, and each holds only the pixels that its move changed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use itertools::Itertools;

use super::Picture;
use super::painter::{Area, Painter, Rgb};
use crate::rules::Moment;

/// The index after the palette's colours.
const UNCHANGED: u8 = 255;
/// The last position stays this much longer than the others.
const FINAL_PAUSE: Duration = Duration::from_secs(3);

/// `moments` run from the start to the picture's own.
pub fn gif(
    picture: &Picture,
    mut moments: impl Iterator<Item = Moment>,
    delay: Duration,
) -> Result<Vec<u8>, EncodingError> {
    let mut painter = Painter::new(picture);
    let whole = painter.whole.clone();
    // Between them, the two ends of a game have every seat's colours, and the mark on each side's piece.
    let opening: Vec<_> = moments.by_ref().take(3).collect();
    let samples = opening.iter().chain([&picture.moment]).flat_map(|moment| painter.paint(moment, &whole));
    let mut palette = Palette::new(samples);
    let (width, height) = (whole.columns.len() as u16, whole.rows.len() as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette.colours)?;
    encoder.set_repeat(Repeat::Infinite)?;

    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    let (mut moments, mut earlier) = (opening.into_iter().chain(moments).peekable(), None::<Moment>);
    while let Some(moment) = moments.next() {
        let areas = earlier.map_or(vec![whole.clone()], |earlier| changed_areas(&painter, &earlier, &moment));
        // A pass changes nothing, but takes its time.
        let bounds = areas.iter().cloned().reduce(Area::joined).unwrap_or(Area { columns: 0..1, rows: 0..1 });
        let mut buffer = vec![UNCHANGED; bounds.columns.len() * bounds.rows.len()];
        for area in areas {
            let places = area.rows.clone().cartesian_product(area.columns.clone());
            for ((row, column), colour) in places.zip(painter.paint(&moment, &area)) {
                let index = palette.index_of(colour);
                if std::mem::replace(&mut shown[whole.index(column, row)], index) != index {
                    buffer[bounds.index(column, row)] = index;
                }
            }
        }
        let delay = if moments.peek().is_some() { delay } else { delay + FINAL_PAUSE };
        encoder.write_frame(&frame(&bounds, buffer, delay))?;
        earlier = Some(moment);
    }
    encoder.into_inner()
}

fn changed_areas(painter: &Painter, earlier: &Moment, moment: &Moment) -> Vec<Area> {
    let changes = moment.board.changes_since(&earlier.board).into_iter().map(|(point, _)| point);
    let marks = earlier.last_move_points.iter().chain(&moment.last_move_points).copied();
    changes.chain(marks).unique().map(|point| painter.tile(point)).collect()
}

fn frame(bounds: &Area, buffer: Vec<u8>, delay: Duration) -> Frame<'static> {
    Frame {
        left: bounds.columns.start as u16,
        top: bounds.rows.start as u16,
        width: bounds.columns.len() as u16,
        height: bounds.rows.len() as u16,
        delay: (delay.as_millis() / 10) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// The commonest colours are kept exactly, so that flat areas are true. The rest share what the quantizer picks.
struct Palette {
    colours: Vec<u8>,
    quantizer: NeuQuant,
    known: HashMap<Rgb, u8>,
    /// Most pixels are like the one before.
    last: Option<(Rgb, u8)>,
}

impl Palette {
    fn new(pixels: impl Iterator<Item = Rgb>) -> Self {
        const QUANTIZED: u8 = 224;
        const SAMPLES: usize = 12_000;
        let mut counts = BTreeMap::<Rgb, usize>::new();
        pixels.dedup_with_count().for_each(|(count, colour)| *counts.entry(colour).or_default() += count);
        // Each colour is sampled alike, or the bare board would crowd out the small things on it.
        let samples = counts.keys().cycle().take(SAMPLES.max(counts.len()));
        let samples: Vec<_> = samples.flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let quantizer = NeuQuant::new(1, QUANTIZED.into(), &samples);
        let commonest = counts.into_iter().sorted_by_key(|(_, count)| Reverse(*count)).map(|(colour, _)| colour);
        let exact: Vec<_> = commonest.zip(QUANTIZED..UNCHANGED).collect();
        let mut colours = quantizer.color_map_rgb();
        colours.extend(exact.iter().flat_map(|(colour, _)| colour));
        colours.resize(3 * (usize::from(UNCHANGED) + 1), 0);
        Self { colours, quantizer, known: exact.into_iter().collect(), last: None }
    }

    fn index_of(&mut self, colour @ [red, green, blue]: Rgb) -> u8 {
        let nearest = || self.quantizer.index_of(&[red, green, blue, u8::MAX]) as u8;
        match self.last {
            Some((last, index)) if last == colour => index,
            _ => self.last.insert((colour, *self.known.entry(colour).or_insert_with(nearest))).1,
        }
    }
}
