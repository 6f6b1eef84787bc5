use clap::Args;

#[derive(Args)]
pub struct UpcomingArgs {
    /// Only the dates within this many days
    #[arg(long, value_name = "N", value_parser = super::figure::<u32>)]
    pub days: Option<u32>,
    #[arg(long)]
    pub watch: Option<String>,
    /// Only the nearest N
    #[arg(long, value_name = "N", value_parser = super::figure::<u32>)]
    pub limit: Option<u32>,
    /// Print them as iCalendar
    #[arg(long)]
    pub ics: bool,
}

#[derive(Args)]
pub struct RemindersArgs {
    /// With `auto`, the intent decides again
    #[arg(value_parser = ["on", "off", "auto"])]
    pub state: String,
    /// From `tidings upcoming`
    #[arg(value_parser = super::figure::<i64>)]
    pub id: i64,
}
