//! The ledger, its claims and its conflicts.

use serde_json::json;
use tidings_engine::api::{ClaimId, ConflictId, Engine, Export, LedgerQuery, Result};

use crate::args::{ClaimCommand, ConflictCommand, LedgerArgs};
use crate::output::Output;
use crate::show;

pub fn ledger(engine: &Engine, args: LedgerArgs, out: Output) -> Result<()> {
    let mut query = LedgerQuery::default();
    (query.search, query.on, query.limit) = (args.search, args.on, args.limit);
    if args.markdown && !out.json {
        out.verbatim(&engine.export(&Export::LedgerMarkdown { watch: args.watch, query })?);
        return Ok(());
    }
    out.pages("claims", engine.ledger_pages(&args.watch, &query)?, show::claims)
}

pub fn claim(engine: &Engine, command: ClaimCommand, out: Output) -> Result<()> {
    let claims = match command {
        ClaimCommand::Show { claim } => {
            let history = engine.claim(ClaimId(claim), None)?;
            out.print(&history, || show::history(&history));
            return Ok(());
        }
        ClaimCommand::Restore { claim, undo: false } => engine.restore(ClaimId(claim))?,
        ClaimCommand::Restore { claim, undo: true } => engine.undo_restore(ClaimId(claim))?,
    };
    out.print(&json!({"claims": claims}), || show::claims(&claims));
    Ok(())
}

pub fn conflicts(engine: &Engine, watch: &str, out: Output) -> Result<()> {
    let conflicts = engine.conflicts(watch)?;
    out.print(&json!({"conflicts": conflicts}), || show::conflicts(&conflicts));
    Ok(())
}

pub fn conflict(engine: &Engine, command: ConflictCommand, out: Output) -> Result<()> {
    let settled = match command {
        ConflictCommand::Confirm { id, keep } => {
            engine.confirm_conflict(ConflictId(id), keep.map(ClaimId))?
        }
        ConflictCommand::Dismiss { id } => engine.dismiss_conflict(ConflictId(id))?,
    };
    out.print(&settled, || show::claims(&settled.claims.clone().map(|it| it.claim)));
    Ok(())
}
