use serde_json::json;
use tidings_engine::api::{
    Action, Approval, Decision, Engine, EntryId, NewAction, Permission, Result,
};

use super::typed_in;
use crate::args::{ActionCommand, ApproveArgs, ForwardCommand, TargetArgs};
use crate::output::{Output, Text};
use crate::show;

pub async fn action(engine: &Engine, command: ActionCommand, out: Output) -> Result<()> {
    let set = |action: Action| out.print(&action, || show::permission(&action));
    match command {
        ActionCommand::Add { watch, target, permission } => set(engine
            .add_action(&watch, &new_action(target, permission.apply_to(Permission::default())))?),
        ActionCommand::Edit { watch, target, permission } => {
            let action = engine.action(Some(&watch), &target)?;
            set(engine.set_permission(action.id, &permission.apply_to(action.permission))?);
        }
        ActionCommand::List => {
            let status = engine.status()?;
            let watches = Vec::from_iter(
                status
                    .watches
                    .iter()
                    .map(|it| json!({"watch": it.spec.name, "actions": it.actions})),
            );
            out.print(&json!({"watches": watches, "forwards": status.forwards}), || {
                show::actions(&status)
            });
        }
        ActionCommand::Test { watch, target, dry_run } => {
            test(engine, engine.action(Some(&watch), &target)?, dry_run, out).await?
        }
        ActionCommand::Remove { watch, target } => {
            remove(engine, engine.action(Some(&watch), &target)?, out)?
        }
    }
    Ok(())
}

pub async fn forward(engine: &Engine, command: ForwardCommand, out: Output) -> Result<()> {
    match command {
        ForwardCommand::Add(target) => {
            let forward = engine.add_forward(&new_action(target, Permission::default()))?;
            let said =
                t!("Notices, alerts and digests are now copied to {}.", forward.target.location);
            out.print(&forward, || Text::from(said.as_str()));
            Ok(())
        }
        ForwardCommand::Test { target, dry_run } => {
            test(engine, engine.action(None, &target)?, dry_run, out).await
        }
        ForwardCommand::Remove { target } => remove(engine, engine.action(None, &target)?, out),
    }
}

pub async fn approve(engine: &Engine, args: ApproveArgs, out: Output) -> Result<()> {
    let mut approval = Approval::default();
    (approval.name, approval.even_if_stale, approval.resend) =
        (args.title, args.even_if_stale, args.resend);
    approval.content = args.text.as_deref().map(Approval::text_of).transpose()?;
    let approved = engine.approve(EntryId(args.id), approval);
    decided(&out.with_progress(approved, || show::progress(&engine.progress())).await?, out);
    Ok(())
}

pub fn decided(decision: &Decision, out: Output) {
    out.print(decision, || Text::from(decision.message.as_str()));
}

fn new_action(TargetArgs { target, kind, token }: TargetArgs, permission: Permission) -> NewAction {
    let mut action = NewAction::new(typed_in(target), permission.agency);
    (action.kind, action.token, action.permission) = (kind, token.map(typed_in), permission);
    action
}

async fn test(engine: &Engine, action: Action, dry_run: bool, out: Output) -> Result<()> {
    let trial = engine.try_action(action.id, dry_run).await?;
    let said = match trial.sent {
        true => t!("Sent to {}:\n\n{}", trial.destination, trial.wire),
        false => t!("This would go to {}:\n\n{}", trial.destination, trial.wire),
    };
    out.print(&trial, || Text::from(said.as_str()));
    Ok(())
}

fn remove(engine: &Engine, action: Action, out: Output) -> Result<()> {
    engine.remove_action(action.id)?;
    out.done(t!("Nothing more goes to {}.", action.target.location));
    Ok(())
}
