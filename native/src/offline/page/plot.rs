//! Plots as SVG.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const WIDTH: u32 = 800;
const FONT: (&str, u32) = ("sans-serif", 16);

/// Okabe and Ito's colours, which stay apart for the colour-blind, and on a light or a dark page.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x8c, 0x8c, 0x8c),
];

/// One line of a plot.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub(super) name: String,
    points: Vec<(f64, f64)>,
}

impl Line {
    /// A line through `(x, y)` points, in their order.
    pub fn new(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().filter(|(x, y)| can_draw(x) && can_draw(y));
        Self { name: name.into(), points: points.collect() }
    }
}

/// A value with its interval.
#[derive(Debug, Clone, PartialEq)]
pub struct Bar {
    /// A bar with a label starts a group, and one without joins the group above it.
    pub label: String,
    /// Picks its colour.
    pub kind: usize,
    /// Where it starts.
    pub low: f64,
    /// Where its dot is.
    pub value: f64,
    /// Where it ends.
    pub high: f64,
}

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(super) fn lines(axes: [&str; 2], lines: &[Line]) -> Option<String> {
    let points = || lines.iter().flat_map(|line| &line.points);
    let ranges = [span(points().map(|point| point.0), 0.0)?, span(points().map(|point| point.1), 0.04)?];
    draw(360, axes[0], Some(axes[1]), ranges, |chart| {
        lines.iter().enumerate().try_for_each(|(at, Line { points, .. })| {
            chart.plotting_area().draw(&PathElement::new(&points[..], colour(at).stroke_width(2))).ok()?;
            let lone = points.iter().filter(|_| points.len() == 1);
            chart.draw_series(lone.map(|point| Circle::new(*point, 4, colour(at).filled()))).ok().map(drop)
        })
    })
}

pub(super) fn intervals(axis: &str, bars: &[Bar], reference: f64) -> Option<String> {
    const ROW: u32 = 15;
    const LABEL_ROWS: usize = 2;
    let numbers = |bar: &Bar| [bar.low, bar.value, bar.high];
    let range = span(bars.iter().flat_map(numbers).chain([reference]).filter(can_draw), 0.04)?;
    let rows = bars.len() + LABEL_ROWS * bars.iter().filter(|bar| !bar.label.is_empty()).count() + 1;
    let (left, bottom) = (range.start, -(rows as f64));
    draw(ROW * rows as u32 + 60, axis, None, [range, bottom..0.0], |chart| {
        let (area, mut y) = (chart.plotting_area(), 0.0);
        if can_draw(&reference) {
            area.draw(&PathElement::new([(reference, 0.0), (reference, bottom)], BLACK.mix(0.6))).ok()?;
        }
        for bar in bars {
            if !bar.label.is_empty() {
                y -= LABEL_ROWS as f64;
                let style = TextStyle::from(FONT).pos(Pos::new(HPos::Left, VPos::Center));
                area.draw(&Text::new(&bar.label[..], (left, y + 0.2), style)).ok()?;
            }
            y -= 1.0;
            if numbers(bar).iter().all(can_draw) {
                area.draw(&PathElement::new([(bar.low, y), (bar.high, y)], colour(bar.kind).stroke_width(3)))
                    .and_then(|()| area.draw(&Circle::new((bar.value, y), 5, colour(bar.kind).filled())))
                    .ok()?;
            }
        }
        Some(())
    })
}

pub(super) fn css_colour(at: usize) -> String {
    let RGBColor(red, green, blue) = colour(at);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Draws the axes, and has `fill` draw the rest. What is black takes the colour of the page's text.
fn draw(
    height: u32,
    x_name: &str,
    y_name: Option<&str>,
    [x, y]: [Range<f64>; 2],
    fill: impl FnOnce(&mut Chart) -> Option<()>,
) -> Option<String> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(8)
            .margin_right(32)
            .x_label_area_size(44)
            .y_label_area_size(if y_name.is_some() { 76 } else { 0 })
            .build_cartesian_2d(x, y)
            .ok()?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.12))
            .label_style(FONT)
            .x_labels(8)
            .y_labels(if y_name.is_some() { 8 } else { 0 })
            .x_label_formatter(&tick)
            .y_label_formatter(&tick)
            .x_desc(x_name)
            .y_desc(y_name.unwrap_or_default())
            .draw()
            .ok()?;
        fill(&mut chart)?;
        area.present().ok()?;
    }
    Some(svg.replace("=\"#000000\"", "=\"currentColor\""))
}

fn colour(at: usize) -> RGBColor {
    COLOURS[at % COLOURS.len()]
}

fn can_draw(number: &f64) -> bool {
    number.abs() < 1e30
}

/// The range of the numbers, with a share of it more on each side. It is never too short to have ticks.
fn span(numbers: impl Iterator<Item = f64>, margin: f64) -> Option<Range<f64>> {
    let (low, high) = numbers.map(|it| (it, it)).reduce(|all, it| (all.0.min(it.0), all.1.max(it.1)))?;
    let room = match high - low > 1e-12 + 1e-5 * high.abs() {
        true => margin * (high - low),
        false if high.abs() > 1e-12 => 0.1 * high.abs(),
        false => 1.0,
    };
    Some(low - room..high + room)
}

/// A tick is a round number, which `f32` prints without the error that finding it left.
fn tick(number: &f64) -> String {
    match number.abs() {
        ..1e-15 => "0".into(),
        1e-4..1e8 => (*number as f32).to_string(),
        _ => format!("{:e}", *number as f32),
    }
}
