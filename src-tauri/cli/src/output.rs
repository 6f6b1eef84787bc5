//! Where results go: JSON for programs, or text, tables and progress for people.

use std::io::{ErrorKind, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use comfy_table::{ContentArrangement, Table, presets};
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;
use tidings_engine::api::{Error, Result, Time, inert, inert_json};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints `value` as one line of JSON, or else the text for people.
    pub fn print(self, value: &impl Serialize, text: impl FnOnce() -> Text) {
        let line = if self.json { as_json(value) } else { text().0 };
        self.verbatim(&format!("{}\n", line.trim_end()));
    }

    /// Prints what [`Self::print`] would for `{name: [..]}`, without ever holding more than a page.
    pub fn pages<T: Serialize>(
        self,
        name: &str,
        mut pages: impl Iterator<Item = Result<Vec<T>>>,
        text: impl Fn(&[T]) -> Text,
    ) -> Result<()> {
        let first = pages.next().transpose()?.unwrap_or_default();
        let mut pages = std::iter::once(Ok(first)).chain(pages);
        if !self.json {
            return pages.try_for_each(|page| page.map(|page| self.print(&(), || text(&page))));
        }
        self.verbatim(&format!("{{{}:[", as_json(&name)));
        let mut commas = std::iter::once("").chain(std::iter::repeat(","));
        let printed = pages.try_for_each(|page| {
            let members = page?.into_iter().zip(&mut commas);
            self.verbatim(&String::from_iter(
                members.map(|(it, comma)| format!("{comma}{}", as_json(&it))),
            ));
            Ok(())
        });
        self.verbatim("]}\n");
        printed
    }

    /// For a document that is inert already, and whose line ends are part of its format.
    pub fn verbatim(self, text: &str) {
        if let Err(cause) = anstream::stdout().write_all(text.as_bytes())
            && cause.kind() != ErrorKind::BrokenPipe
        {
            anstream::eprintln!("{BAD}error:{BAD:#} Cannot write the output: {cause}.");
            std::process::exit(crate::Exit::Error as i32);
        }
    }

    /// A JSON document that people read too.
    pub fn document(self, json: &str) {
        self.print(&serde_json::from_str::<serde_json::Value>(json).ok(), || Text::from(json));
    }

    pub fn done(self, message: impl AsRef<str>) {
        self.print(&json!({"message": message.as_ref()}), || Text::from(message.as_ref()));
    }

    pub fn error(self, error: &Error) {
        if self.json {
            self.print(&json!({"error": error}), Text::default);
        }
        anstream::eprintln!("{BAD}error:{BAD:#} {}", inert(&error.to_string()));
    }

    /// Awaits `work`, showing what `describe` says on a terminal if it takes a while.
    pub async fn with_progress<T>(
        self,
        work: impl Future<Output = T>,
        describe: impl Fn() -> String,
    ) -> T {
        let spinner = if self.json { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
        let mut work = std::pin::pin!(work);
        loop {
            if let Ok(result) = tokio::time::timeout(PROGRESS_INTERVAL, &mut work).await {
                spinner.finish_and_clear();
                return result;
            }
            spinner.set_message(inert(&describe()));
            spinner.tick();
        }
    }
}

fn as_json(value: &impl Serialize) -> String {
    inert_json(&serde_json::to_string(value).expect("the API's types are plain data"))
}

/// Lines for a terminal. The only escape sequences in them are those of our own styles.
#[derive(Default)]
pub struct Text(String);

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(inert(text))
    }
}

impl Text {
    pub fn line(&mut self, text: impl AsRef<str>) {
        self.styled(Style::new(), text);
    }

    pub fn styled(&mut self, style: Style, text: impl AsRef<str>) {
        self.0 += &format!("{style}{}{style:#}\n", inert(text.as_ref()));
    }

    pub fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
        table.set_header(header.map(|title| {
            comfy_table::Cell::new(title).add_attribute(comfy_table::Attribute::Bold)
        }));
        table.add_rows(rows.into_iter().map(|row| row.map(|cell| inert(&cell))));
        table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
        self.0 += &format!("{}\n", table.trim_fmt());
    }
}

pub fn local(time: Time) -> String {
    time.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M").to_string()
}
