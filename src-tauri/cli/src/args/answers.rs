use clap::Subcommand;

#[derive(Subcommand)]
pub enum QuestionCommand {
    /// Have a watch keep the answer to a question up to date
    Add { watch: String, text: String },
    /// Remove a question with its history
    Remove { watch: String, text: String },
}
