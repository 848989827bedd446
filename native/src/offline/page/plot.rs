//! Plots as SVG.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const WIDTH: u32 = 800;
/// The family and the size of all text.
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

/// The names of a plot's axes.
#[derive(Debug, Clone, Copy)]
pub struct Axes<'a> {
    /// The name of the horizontal axis.
    pub x: &'a str,
    /// The name of the vertical axis.
    pub y: &'a str,
}

/// One named line of a plot.
#[derive(Debug, Clone, PartialEq)]
pub struct Series {
    pub(super) name: String,
    points: Vec<(f64, f64)>,
}

impl Series {
    /// A line through `(x, y)` points, in their order.
    pub fn new(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().filter(|(x, y)| can_draw(x) && can_draw(y));
        Self { name: name.into(), points: points.collect() }
    }
}

/// A value with its interval.
#[derive(Debug, Clone, PartialEq)]
pub struct ErrorBar {
    /// A bar with a label starts a group, and one without joins the group above it.
    pub label: String,
    /// The position of the bar's kind in the legend, which picks its colour.
    pub kind: usize,
    /// The lower end of the interval.
    pub low: f64,
    /// The value, which is drawn as a dot.
    pub value: f64,
    /// The upper end of the interval.
    pub high: f64,
}

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// The size and the axes of a plot.
struct Frame<'a> {
    height: u32,
    x_name: &'a str,
    x_range: Range<f64>,
    /// Without a name, the vertical axis has no ticks either.
    y_name: Option<&'a str>,
    y_range: Range<f64>,
}

/// A line plot, or `None` if there is nothing to draw.
pub(super) fn lines(axes: Axes, series: &[Series]) -> Option<String> {
    let points = || series.iter().flat_map(|series| &series.points);
    let frame = Frame {
        height: 360,
        x_name: axes.x,
        x_range: padded_range(points().map(|(x, _)| *x), 0.0)?,
        y_name: Some(axes.y),
        y_range: padded_range(points().map(|(_, y)| *y), 0.04)?,
    };
    draw(frame, |chart| {
        let area = chart.plotting_area();
        for (at, Series { points, .. }) in series.iter().enumerate() {
            area.draw(&PathElement::new(&points[..], colour(at).stroke_width(2))).ok()?;
            // A line through one point would not show.
            if let [point] = points[..] {
                area.draw(&Circle::new(point, 4, colour(at).filled())).ok()?;
            }
        }
        Some(())
    })
}

/// A plot of horizontal error bars, one under another, or `None` if there is nothing to draw.
pub(super) fn error_bars(axis: &str, bars: &[ErrorBar], reference: f64) -> Option<String> {
    const ROW_HEIGHT: u32 = 15;
    /// The rows that a group's label takes.
    const LABEL_ROWS: usize = 2;
    let numbers = |bar: &ErrorBar| [bar.low, bar.value, bar.high];
    let x_range = padded_range(bars.iter().flat_map(numbers).chain([reference]).filter(can_draw), 0.04)?;
    let rows = bars.len() + LABEL_ROWS * bars.iter().filter(|bar| !bar.label.is_empty()).count() + 1;
    let left = x_range.start;
    // The rows count downward from 0.
    let bottom = -(rows as f64);
    let height = ROW_HEIGHT * rows as u32 + 60;
    draw(Frame { height, x_name: axis, x_range, y_name: None, y_range: bottom..0.0 }, |chart| {
        let area = chart.plotting_area();
        let mut y = 0.0;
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
                let colour = colour(bar.kind);
                area.draw(&PathElement::new([(bar.low, y), (bar.high, y)], colour.stroke_width(3))).ok()?;
                area.draw(&Circle::new((bar.value, y), 5, colour.filled())).ok()?;
            }
        }
        Some(())
    })
}

/// The colour of the series or kind at this position, as CSS.
pub(super) fn css_colour(at: usize) -> String {
    let RGBColor(red, green, blue) = colour(at);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Draws the axes, and has `fill` draw the rest. What is black takes the colour of the page's text.
fn draw(frame: Frame, fill: impl FnOnce(&mut Chart) -> Option<()>) -> Option<String> {
    let Frame { height, x_name, x_range, y_name, y_range } = frame;
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(8)
            .margin_right(32)
            .x_label_area_size(44)
            .y_label_area_size(if y_name.is_some() { 76 } else { 0 })
            .build_cartesian_2d(x_range, y_range)
            .ok()?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.12))
            .label_style(FONT)
            .x_labels(8)
            .y_labels(if y_name.is_some() { 8 } else { 0 })
            .x_label_formatter(&tick_label)
            .y_label_formatter(&tick_label)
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

/// Whether a number is finite, and small enough to find ticks for.
fn can_draw(number: &f64) -> bool {
    number.abs() < 1e30
}

/// The range of the numbers, with a share of it more on each side. It is never too short to have ticks.
fn padded_range(mut numbers: impl Iterator<Item = f64>, margin: f64) -> Option<Range<f64>> {
    let mut low = numbers.next()?;
    let mut high = low;
    for number in numbers {
        low = low.min(number);
        high = high.max(number);
    }
    let room = if high - low > 1e-12 + 1e-5 * high.abs() {
        margin * (high - low)
    } else if high.abs() > 1e-12 {
        0.1 * high.abs()
    } else {
        1.0
    };
    Some(low - room..high + room)
}

/// The label of a tick. A tick is a round number, which `f32` prints without the error that finding it left.
fn tick_label(number: &f64) -> String {
    match number.abs() {
        ..1e-15 => "0".into(),
        1e-4..1e8 => (*number as f32).to_string(),
        _ => format!("{:e}", *number as f32),
    }
}
