//! Reports as one HTML file, with no script and nothing to fetch. All text that goes in stays text.
//!
//! ```
//! use leveret::page::{Axes, Page, Series};
//!
//! let mut page = Page::new("Training <b>.lvr");
//! page.table(&["Epoch", "Loss"], [["1", "0.5"], ["2", "0.25"]]);
//! let losses = Series::new("training", [(1.0, 0.5), (2.0, 0.25)]);
//! page.line_plot("Loss by epoch", Axes { x: "epoch", y: "loss" }, &[losses]);
//!
//! let html = page.finish();
//! assert!(html.contains("<h1>Training &lt;b&gt;.lvr</h1>") && html.contains("<polyline"));
//! ```

mod plot;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use plot::{Axes, ErrorBar, Series};

/// An HTML page that is being written. Each call adds to its end.
#[derive(Debug, Clone)]
pub struct Page {
    title: String,
    body: String,
}

/// What kind of news a notice is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// Good news, in green.
    Good,
    /// Bad news, in red.
    Bad,
    /// A warning, in amber.
    Warning,
    /// Any other news, in grey.
    Neutral,
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Warning => "warning",
            Self::Neutral => "neutral",
        }
    }
}

impl Page {
    /// A page that has only its title.
    pub fn new(title: &str) -> Self {
        Self { title: title.into(), body: String::new() }
    }

    /// Starts a section.
    pub fn heading(&mut self, text: &str) {
        self.add(html! { h2 { (text) } });
    }

    /// Adds running text.
    pub fn paragraph(&mut self, text: &str) {
        self.add(html! { p { (text) } });
    }

    /// Adds text that stands out, after a `lead` in bold.
    pub fn notice(&mut self, tone: Tone, lead: &str, text: &str) {
        self.add(html! { p.notice.(tone.class()) { strong { (lead) } " " (text) } });
    }

    /// Adds the one `figure` that matters most, in large type, before the rest of its sentence.
    pub fn headline(&mut self, tone: Tone, figure: &str, text: &str) {
        self.add(html! { p.headline.(tone.class()) { strong { (figure) } " " (text) } });
    }

    /// Adds a table whose first column names the rows.
    pub fn table<Row>(&mut self, header: &[&str], rows: impl IntoIterator<Item = Row>)
    where
        Row: IntoIterator<Item: AsRef<str>>,
    {
        self.add(html! {
            div.wide tabindex="0" { table {
                thead { tr { @for name in header { th scope="col" { (name) } } } }
                tbody { @for row in rows { tr { @for (column, cell) in row.into_iter().enumerate() {
                    @if column == 0 { th scope="row" { (cell.as_ref()) } } @else { td { (cell.as_ref()) } }
                } } } }
            } }
        });
    }

    /// Adds a plot with a line for each of the `series`. Points that are not finite are left out.
    pub fn line_plot(&mut self, caption: &str, axes: Axes, series: &[Series]) {
        self.figure(caption, plot::lines(axes, series), series.iter().map(|series| series.name.as_str()));
    }

    /// Adds a plot of values with their intervals, one under another, and a rule across them at `reference`.
    /// A bar has the colour of its place among the `kinds`.
    pub fn error_bar_plot(
        &mut self,
        caption: &str,
        axis: &str,
        kinds: &[&str],
        bars: &[ErrorBar],
        reference: f64,
    ) {
        self.figure(caption, plot::error_bars(axis, bars, reference), kinds.iter().copied());
    }

    /// Ends the page, and returns the whole file.
    pub fn finish(self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body { main { h1 { (self.title) } (PreEscaped(self.body)) } }
            }
        };
        page.into_string() + "\n"
    }

    /// Adds a plot under a legend, in which each of the `keys` has the colour of its position.
    fn figure<'a>(&mut self, caption: &str, svg: Option<String>, keys: impl Iterator<Item = &'a str>) {
        self.add(html! {
            figure {
                figcaption { (caption) }
                @if let Some(svg) = svg {
                    ul.legend { @for (at, key) in keys.enumerate() {
                        li { span style={ "background: " (plot::css_colour(at)) } {} (key) }
                    } }
                    div.wide role="img" aria-label=(caption) tabindex="0" { (PreEscaped(svg)) }
                } @else {
                    p { "There is nothing to plot." }
                }
            }
        });
    }

    fn add(&mut self, markup: Markup) {
        self.body += &markup.into_string();
        self.body.push('\n');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text_everywhere() {
        const TEXT: &str = "\"><script>";
        let mut page = Page::new(TEXT);
        page.heading(TEXT);
        page.paragraph(TEXT);
        page.notice(Tone::Bad, TEXT, TEXT);
        page.table(&[TEXT], [[TEXT, TEXT]]);
        page.line_plot(TEXT, Axes { x: TEXT, y: TEXT }, &[Series::new(TEXT, [(0.0, 1.0), (1.0, 2.0)])]);
        let bar = ErrorBar { label: TEXT.into(), kind: 0, low: 0.0, value: 1.0, high: 2.0 };
        page.error_bar_plot(TEXT, TEXT, &[TEXT], &[bar], 0.0);
        let html = page.finish();
        assert_eq!((html.matches("<script").count(), html.matches("&lt;script").count()), (0, 19));
    }

    #[test]
    fn any_numbers_can_be_plotted() {
        let numbers = [0.0, 1e-300, 1.0, 1.0 + f64::EPSILON, -1e300, f64::MAX, f64::INFINITY, f64::NAN];
        for (one, other) in numbers.into_iter().flat_map(|one| numbers.map(|other| (one, other))) {
            let mut page = Page::new("");
            page.line_plot("", Axes { x: "", y: "" }, &[Series::new("", [(one, other), (other, one)])]);
            let bar = ErrorBar { label: String::new(), kind: 0, low: one, value: one, high: other };
            page.error_bar_plot("", "", &[], &[bar], other);
            assert!(!page.finish().contains("NaN"), "{one} {other}");
        }
    }
}
