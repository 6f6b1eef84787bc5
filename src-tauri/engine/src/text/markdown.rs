//! Reads a note, which is Markdown or plain text, into statements.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::inline::Inline;
use super::lead::Leads;
use super::sentence::sentences;
use super::statement::{Form, Statement, in_context, step};
use super::table::Table;
use super::{Row, bookkeeping, html_block, record};

const DIALECT: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_WIKILINKS);

/// List items nested deeper than this share the path of their ancestors.
const NESTING_LIMIT: usize = 6;

/// How many bytes of a block quote are searched for a callout's mark. Each of many nested quotes
/// would otherwise read the marks of all those inside it.
const QUOTE_OPENING: usize = 64;

/// Everything that `source` says, in order, each statement once.
pub fn statements(source: &str) -> Vec<Statement> {
    let mut collector = Collector::new(source, has_chapters(source));
    let body = match front_matter(source) {
        Some((matter, body)) => {
            collector.data(matter);
            bookkeeping::mark(&mut collector.found);
            body
        }
        None if record::is_json(source) => {
            collector.data(0..source.len());
            source.len()
        }
        None => 0,
    };
    let titled = collector.found.iter().find(|statement| {
        statement.path.is_empty()
            && statement.name().is_some_and(|n| n.eq_ignore_ascii_case("title"))
    });
    collector.title = titled.map(|statement| step(statement.value()));
    let blanked = bookkeeping::blanked(source, body);
    for (event, span) in Parser::new_ext(&blanked, DIALECT).into_offset_iter() {
        let span = body + span.start..body + span.end;
        match event {
            Event::Start(Tag::HtmlBlock) => {
                collector.prose();
                html_block::play(source, span, DIALECT, &mut |it, span| collector.read(it, span));
            }
            _ => collector.read(&event, span),
        }
    }
    collector.finish()
}

/// Whether there are several top-level headings, so that the first is no title.
fn has_chapters(source: &str) -> bool {
    let is_top = |event: &Event| matches!(event, Event::End(TagEnd::Heading(HeadingLevel::H1)));
    ["\n# ", "\r# "].iter().any(|start| source.contains(start))
        && Parser::new_ext(source, DIALECT | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
            .filter(is_top)
            .nth(1)
            .is_some()
}

/// The span between the opening `---` fences, and where the body starts.
fn front_matter(source: &str) -> Option<(Range<usize>, usize)> {
    let mut at = source.len() - source.trim_start().len();
    let mut lines = source[at..].split_inclusive(['\n', '\r']);
    at += lines.next().filter(|line| line.trim() == "---")?.len();
    let start = at;
    for line in lines {
        if matches!(line.trim_end(), "---" | "...") {
            // Two rules with prose between them are no front matter.
            return source[start..at].contains(':').then_some((start..at, at + line.len()));
        }
        at += line.len();
    }
    None
}

/// Takes Markdown events one by one, and collects the statements that they make.
#[derive(Default)]
pub(super) struct Collector<'a> {
    source: &'a str,
    found: Vec<Statement>,
    title: Option<String>,
    has_chapters: bool,
    headings: Vec<(HeadingLevel, String)>,
    leads: Leads,
    /// The lead-in of the list or table in hand.
    lead_in: Vec<String>,
    /// Each open list item, once it has text.
    items: Vec<Option<Arc<Row>>>,
    inline: Inline,
    table: Table,
    /// The extent of the open code block's text, and whether it is marked as JSON or YAML.
    code: Option<(Option<Range<usize>>, bool)>,
    /// For each open block quote, whether it is a callout, which is in the writer's own voice.
    quotes: Vec<bool>,
}

impl<'a> Collector<'a> {
    pub fn new(source: &'a str, has_chapters: bool) -> Self {
        Self { source, has_chapters, ..Self::default() }
    }

    pub fn read(&mut self, event: &Event, span: Range<usize>) {
        match event {
            Event::Text(_) if let Some((extent, _)) = &mut self.code => {
                extent.get_or_insert(span.clone()).end = span.end;
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                self.prose();
                let data = matches!(kind, CodeBlockKind::Fenced(language)
                    if ["json", "yaml", "yml"].contains(&language.to_lowercase().as_str()));
                (self.code, self.leads) = (Some((None, data)), Leads::default());
            }
            Event::End(TagEnd::CodeBlock) => match self.code.take() {
                Some((Some(extent), true)) => self.data(extent),
                Some((Some(extent), false)) => self.lines(extent),
                _ => {}
            },
            Event::Start(Tag::HtmlBlock) => {
                self.prose();
                self.inline.push_html(self.source, span);
            }
            Event::End(TagEnd::Heading(level)) => self.heading(*level),
            Event::Start(Tag::BlockQuote(_)) => {
                self.prose();
                let text = self.source.get(span).unwrap_or_default();
                let opening = &text[..text.floor_char_boundary(QUOTE_OPENING)];
                self.quotes.push(opening.trim_start_matches(['>', ' ']).starts_with("[!"));
            }
            Event::End(TagEnd::BlockQuote(_)) => {
                self.prose();
                self.quotes.pop();
            }
            Event::Rule => self.leads = Leads::default(),
            Event::Start(Tag::Item) => {
                self.begin_block();
                self.items.push(None);
            }
            Event::End(TagEnd::Item) => {
                self.prose();
                self.items.pop();
                self.end_block();
            }
            Event::End(TagEnd::TableCell) => self.table.cell(std::mem::take(&mut self.inline).text),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => self.table.end_row(span),
            Event::End(TagEnd::Table) => {
                self.begin_block();
                let cells = std::mem::take(&mut self.table).statements(&self.path(), self.source);
                self.found.extend(cells);
                self.end_block();
                self.leads = Leads::default();
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough)
            | Event::Start(Tag::Link { .. } | Tag::Image { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough)
            | Event::End(TagEnd::Link | TagEnd::Image) => self.inline.push(event, span),
            Event::Start(_) | Event::End(_) => self.prose(),
            _ => self.inline.push(event, span),
        }
    }

    fn path(&self) -> Vec<String> {
        let headings = self.headings.iter().map(|(_, heading)| heading);
        let parents = self.items.iter().take(NESTING_LIMIT).flatten().map(|row| &row.label);
        let parents = parents.filter(|label| !label.is_empty());
        headings.chain(&self.lead_in).chain(parents).cloned().collect()
    }

    fn begin_block(&mut self) {
        if self.items.is_empty() {
            self.lead_in = self.leads.above_block(&mut self.found);
        }
    }

    fn end_block(&mut self) {
        if self.items.is_empty() {
            self.lead_in.clear();
        }
    }

    /// Ends the block in hand and keeps its sentences.
    fn prose(&mut self) {
        let inline = std::mem::take(&mut self.inline);
        if inline.text.is_empty() {
            return;
        }
        let mut path = self.path();
        for range in sentences(&inline.text, &inline.line_starts) {
            let (text, span) = (&inline.text[range.clone()], inline.span(self.source, range));
            let Some(mut found) = Statement::new(Form::Sentence, &path, text, self.source, span)
            else {
                continue;
            };
            found.is_quoted = self.quotes.last() == Some(&false);
            match self.items.last() {
                None => {
                    for step in self.leads.above_line(&found.text, &mut self.found) {
                        found.path = in_context(&found.path, &step);
                    }
                }
                Some(Some(row)) => found.row = Some(row.clone()),
                Some(None) => {
                    let row = self.open_item(&inline, text);
                    if row.title().is_some() {
                        path = self.path();
                    }
                    found.opens = Some(row.label.clone()).filter(|label| !label.is_empty());
                    found.row = Some(row);
                }
            }
            self.found.push(found);
        }
    }

    /// Names the innermost list item, whose first block is `inline` and opens with `first`.
    fn open_item(&mut self, inline: &Inline, first: &str) -> Arc<Row> {
        let quote = self.source.get(inline.span(self.source, 0..inline.text.len()));
        let marked = inline.marked.map(|end| &inline.text[..end]);
        let outer = self.items.iter().take(NESTING_LIMIT).flatten().next_back().cloned();
        let row = Row::of_item(&inline.text, first, marked, quote.unwrap_or_default());
        let row = Arc::new(Row { outer, ..row });
        self.items.pop();
        self.items.push(Some(row.clone()));
        row
    }

    fn heading(&mut self, level: HeadingLevel) {
        let inline = std::mem::take(&mut self.inline);
        let span = inline.span(self.source, 0..inline.text.len());
        let heading = step(&inline.text);
        self.headings.retain(|(above, _)| *above < level);
        (self.leads, self.lead_in) = Default::default();
        let found = Statement::new(Form::Heading, &self.path(), &inline.text, self.source, span);
        let is_title = level == HeadingLevel::H1
            && !self.has_chapters
            && *self.title.get_or_insert_with(|| heading.clone()) == heading;
        let opens = Some(if is_title { String::new() } else { heading.clone() });
        self.found.extend(found.map(|mut found| {
            found.opens = opens;
            found
        }));
        if !is_title && !heading.is_empty() {
            self.headings.push((level, heading));
        }
    }

    /// Keeps the values of YAML or JSON, or its lines if it does not parse.
    fn data(&mut self, span: Range<usize>) {
        match record::statements(&self.path(), self.source, span.clone()) {
            Some(values) => self.found.extend(values),
            None => self.lines(span),
        }
    }

    fn lines(&mut self, span: Range<usize>) {
        let path = self.path();
        let mut at = span.start;
        for line in self.source[span].split_inclusive(['\n', '\r']) {
            let span = at..at + line.len();
            at = span.end;
            self.found.extend(Statement::new(Form::Line, &path, line, self.source, span));
        }
    }

    pub fn finish(self) -> Vec<Statement> {
        let title = self.title.unwrap_or_default();
        let only_headings = self.found.iter().all(|statement| statement.form == Form::Heading);
        let is_heading = |statement: &Statement| statement.form == Form::Heading;
        let (mut found, mut seen) = (self.found, HashSet::new());
        // A table of contents repeats the headings, and it is they that have something under them.
        let headings: HashSet<i64> =
            found.iter().filter(|it| is_heading(it)).map(Statement::key).collect();
        found.retain(|statement| {
            let key = statement.key();
            (is_heading(statement) || !headings.contains(&key)) && seen.insert(key)
        });
        for statement in &mut found {
            if statement.text != title {
                statement.title.clone_from(&title);
            }
            if only_headings {
                statement.form = Form::Sentence;
            }
        }
        found
    }
}
