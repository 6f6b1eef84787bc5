//! Prints a Markdown table of the speed and memory of the binaries beside this one.
//! docs/measurements.md describes each row.

mod documents;
mod feeds;
mod growth;
mod limits;
mod measure;
mod notes;
#[path = "../../support/pdf.rs"]
mod pdf;
#[path = "../../support/site.rs"]
#[allow(clippy::unwrap_used, reason = "it is the tests' server")]
mod site;
mod window;
mod year;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Args {
    /// A tar archive of Markdown notes, which is copied until there are enough
    notes: PathBuf,
    /// Only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Notes,
    /// With `notes`, which it is compared with.
    Tenfold,
    Edits,
    Growth,
    Feeds,
    Pdf,
    Site,
    Year,
    Limits,
    /// Needs a desktop with a tray, such as tests/virtual-desktop.
    Window,
}

fn main() -> Result {
    let args = Args::parse();
    let wants = |part| args.only.is_empty() || args.only.contains(&part);
    let samples = notes::unpack(&args.notes)?;
    println!("| Work | Measured | Target |\n|---|---|---|");
    if wants(Part::Notes) || wants(Part::Tenfold) {
        notes::folder(&samples, wants(Part::Tenfold))?;
    }
    if wants(Part::Edits) {
        notes::edits(&samples)?;
    }
    if wants(Part::Growth) {
        growth::shared_sentence()?;
        growth::moving_prices()?;
        growth::wide_search()?;
    }
    if wants(Part::Feeds) {
        feeds::refresh(&samples)?;
    }
    if wants(Part::Pdf) {
        documents::long_pdf()?;
    }
    if wants(Part::Site) {
        documents::large_site(&samples)?;
    }
    if wants(Part::Year) {
        year::hourly(&samples)?;
        year::of_a_feed(&samples)?;
    }
    if wants(Part::Limits) {
        limits::each()?;
    }
    if wants(Part::Window) {
        window::tray_and_inbox(&samples)?;
    }
    Ok(())
}

fn row(work: &str, measured: String, target: &str) {
    println!("| {work} | {measured} | {target} |");
}
