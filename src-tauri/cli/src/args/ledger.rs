use clap::Subcommand;

#[derive(Subcommand)]
pub enum ClaimCommand {
    /// A claim's history and evidence
    Show {
        #[arg(value_parser = super::figure::<i64>)]
        claim: i64,
    },
    /// Say that a correction is wrong, so that the claims it overturned hold again
    Restore {
        /// The claim that was corrected, or the one that corrected it
        #[arg(value_parser = super::figure::<i64>)]
        claim: i64,
        /// Take that back, so that they are corrected again
        #[arg(long)]
        undo: bool,
    },
}

#[derive(Subcommand)]
pub enum ConflictCommand {
    /// Say that the newer claim is right, so that it corrects the older
    Confirm {
        /// From `tidings conflicts`
        #[arg(value_parser = super::figure::<i64>)]
        id: i64,
        /// The claim that is right [default: the newer]
        #[arg(long, value_name = "CLAIM", value_parser = super::figure::<i64>)]
        keep: Option<i64>,
    },
    /// Say that both claims stand
    Dismiss {
        /// From `tidings conflicts`
        #[arg(value_parser = super::figure::<i64>)]
        id: i64,
    },
}
