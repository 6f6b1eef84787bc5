use serde_json::json;
use tidings_engine::api::{Engine, Result, StandingAnswer};

use crate::args::QuestionCommand;
use crate::output::Output;
use crate::show;

pub async fn question(engine: &Engine, command: QuestionCommand, out: Output) -> Result<()> {
    let answers = match command {
        QuestionCommand::Add { watch, text } => {
            out.with_progress(engine.add_question(watch, text), || t!("answering").into()).await?
        }
        QuestionCommand::Remove { watch, text } => engine.remove_question(&watch, &text)?,
    };
    print(&answers, false, out);
    Ok(())
}

pub fn print(answers: &[StandingAnswer], with_history: bool, out: Output) {
    out.print(&json!({"answers": answers}), || show::answers(answers, with_history));
}
