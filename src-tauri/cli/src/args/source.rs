use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use tidings_engine::api::{NewSource, SourceKind, source_kinds};

#[derive(Subcommand)]
pub enum SourceCommand {
    /// Add sources to a watch. Its next run takes their baseline
    Add {
        watch: String,
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<String>,
        #[command(flatten)]
        options: SourceOptions,
    },
    /// Change how a source is read. What is not given stays, and "" clears an option
    Edit {
        watch: String,
        source: String,
        /// Where it is now, if it has moved. What changed in the meantime is told
        #[arg(long, value_name = "SOURCE")]
        location: Option<String>,
        #[command(flatten)]
        options: SourceOptions,
    },
    /// Stop watching a source. Its claims stay in the ledger, withdrawn
    Remove { watch: String, source: String },
}

#[derive(Subcommand)]
pub enum OpmlCommand {
    /// Watch a feed reader's feeds, in a watch for each of its folders
    Import {
        file: PathBuf,
        /// Put them all in this watch
        #[arg(long)]
        watch: Option<String>,
    },
    /// Print the feeds of one watch, or of all
    Export { watch: Option<String> },
}

const FOLDERS: &str = "Folders";
const PAGES: &str = "Pages";
const JSON: &str = "JSON";
const MAIL: &str = "Mail";

#[derive(Args)]
pub struct SourceOptions {
    /// Take the source as this kind, and do not recognise it
    #[arg(long, value_parser = known_kind())]
    kind: Option<SourceKind>,
    /// Send this header, and keep it in the keychain (repeatable)
    #[arg(long, value_name = "NAME: VALUE")]
    header: Option<Vec<String>>,
    /// Read only notes that match (repeatable)
    #[arg(long, value_name = "GLOB", help_heading = FOLDERS)]
    include: Option<Vec<String>>,
    /// Leave out notes and folders that match (repeatable)
    #[arg(long, value_name = "GLOB", help_heading = FOLDERS)]
    exclude: Option<Vec<String>>,
    /// Read only these regions, by their numbers in `tidings preview`, as in 2,5
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', conflicts_with = "keep", help_heading = PAGES, value_parser = super::figure::<usize>)]
    pub region: Vec<usize>,
    /// Read only what this CSS selector matches
    #[arg(long, value_name = "SELECTOR", help_heading = PAGES)]
    keep: Option<String>,
    /// Leave out what this CSS selector matches
    #[arg(long, value_name = "SELECTOR", help_heading = PAGES)]
    drop: Option<String>,
    /// Make an item of each match of this CSS selector
    #[arg(long, value_name = "SELECTOR", help_heading = PAGES)]
    split: Option<String>,
    /// Leave out text that matches, also in a feed (repeatable)
    #[arg(long, value_name = "REGEX", help_heading = PAGES)]
    ignore: Option<Vec<String>>,
    /// Have your Chromium run the page's JavaScript
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", help_heading = PAGES)]
    render: Option<bool>,
    /// Watch only the records at this path, such as '$.items[*]'
    #[arg(long, value_name = "JSONPATH", help_heading = JSON)]
    records: Option<String>,
    /// The field that tells records apart
    #[arg(long, value_name = "FIELD", help_heading = JSON)]
    id_field: Option<String>,
    /// Leave out this field, such as views or stats.views (repeatable)
    #[arg(long, value_name = "FIELD", help_heading = JSON)]
    ignore_field: Option<Vec<String>>,
    /// Read only mail from this address or domain (repeatable)
    #[arg(long, value_name = "SENDER", help_heading = MAIL)]
    from: Option<Vec<String>>,
    /// The account's password, which is kept in the keychain. - reads it in
    #[arg(long, help_heading = MAIL)]
    pub password: Option<String>,
}

fn known_kind() -> impl TypedValueParser<Value = SourceKind> {
    PossibleValuesParser::new(source_kinds().into_iter().map(|kind| kind.name))
        .map(SourceKind::from)
}

impl SourceOptions {
    /// All but the regions and the password.
    pub fn apply_to(&self, mut source: NewSource) -> NewSource {
        let filters = &mut source.filters;
        for (given, text) in [
            (&self.keep, &mut filters.keep),
            (&self.drop, &mut filters.drop),
            (&self.split, &mut filters.split),
            (&self.records, &mut filters.records),
            (&self.id_field, &mut filters.id_field),
        ] {
            *text = given.clone().or(text.take());
        }
        for (given, list) in [
            (&self.include, &mut source.include),
            (&self.exclude, &mut source.exclude),
            (&self.ignore, &mut filters.ignore),
            (&self.ignore_field, &mut filters.ignore_fields),
            (&self.from, &mut filters.from),
        ] {
            *list = given.as_ref().unwrap_or(list).clone();
        }
        filters.render = self.render.unwrap_or(filters.render);
        source.kind = self.kind.clone().or(source.kind);
        source.headers.clone_from(&self.header);
        source
    }
}
