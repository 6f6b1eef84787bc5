//! Plays a page's drawing instructions, and joins the glyphs that they draw into spans.

use std::collections::HashSet;

use hayro_interpret::font::{Glyph as Shape, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::hayro_syntax::page;
use hayro_interpret::kurbo::{Affine, BezPath, ParamCurveExtrema, Point, Rect};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, SoftMask, TransformExt, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

use super::span::{Span, commonest, is_unspaced};
use crate::base::decode;
use crate::source::readers::Unreadable;
use crate::text::clip;

/// A glyph is measured in thousandths of its size.
const EM: f64 = 1000.0;

/// Gaps, in sizes of type: between words, between cells, and between cells on a page that draws its
/// spaces and so has no other use for a gap.
const WORD_GAP: f64 = 0.15;
const CELL_GAP: f64 = 0.95;
const UNSPACED_GAP: f64 = 0.24;

/// A page with fewer letters than this, under a picture of half its size, is a scan.
const STAMP: usize = 80;

pub struct Page {
    /// In the order in which they are drawn, which is nearly always that of reading.
    pub spans: Vec<Span>,
    /// What does not run the way that most of the page does, such as a watermark.
    pub turned: String,
    pub area: Rect,
    pictured: f64,
}

impl Page {
    pub fn read<'a>(
        page: &page::Page<'a>,
        number: usize,
        cache: &InterpreterCache<'a>,
    ) -> Result<Self, Unreadable> {
        if page.raw().get::<object::Stream>("Contents").is_some() && page.page_stream().is_none() {
            return Err(Unreadable::Damaged);
        }
        let (width, height) = page.render_dimensions();
        let (area, mut canvas) =
            (Rect::new(0.0, 0.0, width.into(), height.into()), Canvas::default());
        let upright = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(upright, area, cache, page.xref(), <_>::default());
        interpret_page(page, &mut context, &mut canvas);

        let angle = commonest(canvas.glyphs.iter().map(|it| (it.angle(), 1))).unwrap_or_default();
        let (mut glyphs, turned): (Vec<_>, Vec<_>) = canvas
            .glyphs
            .into_iter()
            .partition(|it| (it.angle() - angle).to_radians().cos() > 0.99);
        let level = Affine::rotate(-angle.to_radians());
        glyphs.iter_mut().for_each(|it| (it.start, it.end) = (level * it.start, level * it.end));
        let mut rules =
            Vec::from_iter(canvas.rules.iter().map(|it| level.transform_rect_bbox(*it)));
        rules.retain(|rule| rule.width() < 1.0);
        rules.sort_by(|a, b| a.x0.total_cmp(&b.x0));
        Ok(Self {
            spans: spans(&glyphs, &rules, number),
            turned: turned.into_iter().map(|it| it.text).collect(),
            area: level.transform_rect_bbox(area),
            pictured: canvas.pictured,
        })
    }

    pub fn is_a_scan(&self) -> bool {
        let letters: usize = self.spans.iter().map(|it| it.text.chars().count()).sum();
        letters < STAMP && self.pictured * 2.0 > self.area.area()
    }
}

struct Glyph {
    text: String,
    start: Point,
    end: Point,
    /// Where the next glyph would be if this one were as wide as it is high.
    heading: Point,
    size: f64,
    is_bold: bool,
}

impl Glyph {
    fn angle(&self) -> f64 {
        self.heading.to_vec2().angle().to_degrees().round()
    }
}

/// `rules` are the page's upright lines, from left to right.
fn spans(glyphs: &[Glyph], rules: &[Rect], page: usize) -> Vec<Span> {
    let is_space = |glyph: &Glyph| glyph.text.trim().is_empty();
    let draws_spaces = glyphs.iter().filter(|it| is_space(it)).count() * 20 > glyphs.len();
    let (mut spans, mut follows_a_space) = (Vec::<Span>::new(), false);
    for glyph in glyphs {
        if is_space(glyph) {
            follows_a_space |= !glyph.text.is_empty();
            continue;
        }
        let Glyph { start, end, size, is_bold, .. } = *glyph;
        let text = String::new();
        let own =
            Span { text, page, left: start.x, right: end.x, baseline: start.y, size, is_bold };
        let goes_on = |last: &Span| {
            let gap = (own.left - last.right) / size.max(last.size);
            let is_tight = draws_spaces && !follows_a_space && !glyph.text.starts_with(is_unspaced);
            own.is_level_with(last)
                && (-1.0..if is_tight { UNSPACED_GAP } else { CELL_GAP }).contains(&gap)
                && !(gap > 0.0 && is_ruled(rules, last.right, &own))
        };
        match spans.last_mut().filter(|last| goes_on(last)) {
            Some(last) => add(last, &own, &glyph.text, follows_a_space),
            None => spans.push(Span { text: glyph.text.clone(), ..own }),
        }
        follows_a_space = false;
    }
    spans.iter_mut().for_each(|it| it.text = clip(&it.text, usize::MAX));
    spans.retain(|it| !it.text.is_empty() && it.size > 0.0);
    spans
}

fn is_ruled(rules: &[Rect], from: f64, next: &Span) -> bool {
    let between = rules[rules.partition_point(|it| it.x0 < from)..].iter();
    let middle = next.baseline - next.size / 3.0;
    between.take_while(|it| it.x0 <= next.left).any(|it| (it.y0..it.y1).contains(&middle))
}

fn add(span: &mut Span, next: &Span, text: &str, follows_a_space: bool) {
    let is_spaced = (next.left - span.right) / next.size > WORD_GAP
        && !span.text.ends_with(is_unspaced)
        && !text.starts_with(is_unspaced);
    span.text.extend((follows_a_space || is_spaced).then_some(' '));
    // The mark of a footnote must not become a digit of the figure before it.
    let is_raised = next.size < 0.85 * span.size && next.baseline < span.baseline - 0.2 * span.size;
    let raised = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(c.to_digit(10).filter(|_| is_raised)? as usize);
    span.text.extend(text.chars().map(|c| raised(c).unwrap_or(c)));
    if next.size > span.size {
        (span.size, span.baseline) = (next.size, next.baseline);
    }
    span.right = span.right.max(next.right);
    span.is_bold &= next.is_bold;
}

#[derive(Default)]
struct Canvas {
    glyphs: Vec<Glyph>,
    /// Some programs make text bold by drawing it twice.
    drawn: HashSet<(u32, i32, i32)>,
    rules: Vec<Rect>,
    /// The area that pictures cover.
    pictured: f64,
    /// For each open piece of marked content: its first glyph, and the text that it says it has.
    marked: Vec<(usize, Option<String>)>,
}

impl<'a> Device<'a> for Canvas {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let is_bold = run.glyphs().first().is_some_and(|it| is_bold(it));
        for glyph in run.glyphs() {
            let place = props.transform * glyph.transform();
            let advance = match &**glyph {
                Shape::Outline(it) => it.advance_width(),
                Shape::Type3(it) => it.advance_width(),
            };
            let at = |x, y| place * Point::new(x, y);
            let (start, end) = (at(0.0, 0.0), at(advance.map_or(EM / 2.0, f64::from), 0.0));
            if self.drawn.insert((glyph.char_code(), start.x as i32, start.y as i32)) {
                let (size, heading) =
                    (at(0.0, EM).distance(start), (at(EM, 0.0) - start).to_point());
                self.glyphs.push(Glyph {
                    text: spelled(glyph),
                    start,
                    end,
                    heading,
                    size,
                    is_bold,
                });
            }
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        let sides =
            path.segments().map(|it| ParamCurveExtrema::bounding_box(&(props.transform * it)));
        self.rules
            .extend(sides.filter(|it| it.size().min_side() < 1.0 && it.size().max_side() > 5.0));
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = f64::from(image.width()) * f64::from(image.height());
        self.pictured += pixels * props.transform.determinant().abs();
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let actual = properties.and_then(|it| it.get::<object::String>("ActualText"));
        let actual = actual.and_then(|it| Some(decode(it.as_bytes(), None).intact()?.into_owned()));
        self.marked.push((self.glyphs.len(), actual));
    }

    fn end_marked_content(&mut self) {
        let Some((first, Some(actual))) = self.marked.pop() else { return };
        let mut glyphs = self.glyphs.split_off(first).into_iter();
        let end = glyphs.as_slice().last().map(|it| it.end);
        self.glyphs.extend(glyphs.next().zip(end).map(|(it, end)| Glyph {
            text: actual,
            end,
            ..it
        }));
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }
    fn pop_transparency_group(&mut self) {}
}

fn is_bold(glyph: &Shape) -> bool {
    let Shape::Outline(glyph) = glyph else { return false };
    glyph.font_data().is_some_and(|font| {
        font.weight.is_some_and(|it| it >= 600)
            || font.postscript_name.is_some_and(|it| it.contains("Bold"))
    })
}

/// Fonts share one glyph between a Chinese character and its radical, and between letters and their ligature.
fn spelled(glyph: &Shape) -> String {
    match glyph.as_unicode() {
        Some(BfString::Char(c @ ('\u{2f00}'..='\u{2fdf}' | '\u{fb00}'..='\u{fb06}'))) => {
            c.nfkc().collect()
        }
        Some(BfString::Char(c)) => c.into(),
        Some(BfString::String(text)) => text,
        None => char::REPLACEMENT_CHARACTER.into(),
    }
}
