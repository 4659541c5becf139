//! A board in pixels. Its points fall on whole pixels, so each figure is drawn once and then copied to where it stands.

use std::collections::HashMap;
use std::ops::Range;

use tiny_skia::{Pixmap, Transform};

use super::art::{self, Figure, GRID, REACH, UNIT};
use super::{Picture, raster};
use crate::rules::{Moment, Point};

const USUAL_WIDTH: u16 = 720;

pub type Rgb = [u8; 3];

/// A rectangle of the picture.
#[derive(Clone)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

pub struct Painter<'a> {
    pub whole: Area,
    /// The empty board, row by row.
    ground: Vec<Rgb>,
    stamps: Stamps<'a>,
}

struct Stamps<'a> {
    picture: &'a Picture,
    scale: f32,
    /// Where a stamp has its figure's point, across and down.
    centre: f32,
    tiles: HashMap<Point, Area>,
    drawn: HashMap<Figure, Pixmap>,
}

fn blank(width: usize, height: usize) -> Pixmap {
    Pixmap::new(width as u32, height as u32).expect("a picture's width is within its limits")
}

impl<'a> Painter<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let (width, (across, down)) = (usize::from(picture.width.unwrap_or(USUAL_WIDTH)), picture.extent());
        let pitch = (width as f32 / (across + 2.0 * picture.margin() / UNIT)) as usize;
        let [inner_width, inner_height] = [across, down].map(|points| points as usize * pitch);
        let (height, margin) = (width - inner_width + inner_height, (width - inner_width) / 2);
        let scale = pitch as f32 / UNIT;
        // A line an odd number of pixels wide is sharp only along their middles.
        let nudge = (GRID.width * scale).round().max(1.0) % 2.0 / 2.0;
        let reach = (REACH * scale).ceil() as usize;
        let span = |at: f32| {
            let start = margin + at as usize * pitch - reach;
            start..start + 2 * reach + 1
        };
        let tile = |(x, y)| Area { columns: span(x), rows: span(y) };
        let tiles = picture.geometry.points.iter().map(|spot| (spot.id, tile(picture.place(spot.id)))).collect();
        let mut stamps = Stamps { picture, scale, centre: reach as f32 + nudge, tiles, drawn: HashMap::new() };

        let mut pixmap = blank(width, height);
        pixmap.fill(raster::colour(picture.ground_colour()));
        let transform =
            Transform::from_scale(scale, scale).post_translate(margin as f32 + nudge, margin as f32 + nudge);
        picture.ground().iter().for_each(|shape| _ = raster::draw(&mut pixmap, shape, transform));
        let mut ground: Vec<_> = pixmap.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]).collect();
        let whole = Area { columns: 0..width, rows: 0..height };
        picture.spots().for_each(|(point, figure)| stamps.press(figure, point, &mut ground, &whole));
        Self { whole, ground, stamps }
    }

    /// All that a figure on `point` can cover.
    pub fn tile(&self, point: Point) -> Area {
        self.stamps.tiles[&point].clone()
    }

    /// The pixels of `area`, row by row.
    pub fn paint(&mut self, moment: &Moment, area: &Area) -> Vec<Rgb> {
        let rows = self.ground.chunks(self.whole.columns.len()).skip(area.rows.start).take(area.rows.len());
        let mut pixels = rows.map(|row| &row[area.columns.clone()]).collect::<Vec<_>>().concat();
        art::figures(moment).for_each(|(point, figure)| self.stamps.press(figure, point, &mut pixels, area));
        pixels
    }
}

impl Stamps<'_> {
    /// Lays `figure` over `pixels`, which are those of `area`.
    fn press(&mut self, figure: Figure, point: Point, pixels: &mut [Rgb], area: &Area) {
        let tile = &self.tiles[&point];
        let shared = |one: &Range<usize>, other: &Range<usize>| one.start.max(other.start)..one.end.min(other.end);
        let (columns, rows) = (shared(&tile.columns, &area.columns), shared(&tile.rows, &area.rows));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let stamp = self.drawn.entry(figure).or_insert_with(|| {
            let mut stamp = blank(tile.columns.len(), tile.rows.len());
            let transform = Transform::from_scale(self.scale, self.scale).post_translate(self.centre, self.centre);
            self.picture.shapes(figure).iter().for_each(|shape| _ = raster::draw(&mut stamp, shape, transform));
            stamp
        });
        for row in rows {
            let line = |within: &Area| {
                let start = within.index(columns.start, row);
                start..start + columns.len()
            };
            for (under, over) in pixels[line(area)].iter_mut().zip(&stamp.pixels()[line(tile)]) {
                // A stamp's colours are already multiplied by their alpha.
                let blend = |under: u8, colour: u8| colour + (u16::from(under) * u16::from(!over.alpha()) / 255) as u8;
                *under = [blend(under[0], over.red()), blend(under[1], over.green()), blend(under[2], over.blue())];
            }
        }
    }
}

impl Area {
    /// Where a pixel of the picture is among this area's.
    pub fn index(&self, column: usize, row: usize) -> usize {
        (row - self.rows.start) * self.columns.len() + column - self.columns.start
    }

    pub fn joined(self, other: Self) -> Self {
        let both = |one: Range<usize>, other: Range<usize>| one.start.min(other.start)..one.end.max(other.end);
        Self { columns: both(self.columns, other.columns), rows: both(self.rows, other.rows) }
    }
}
