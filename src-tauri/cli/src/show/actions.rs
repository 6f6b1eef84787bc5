use tidings_engine::api::{Action, Agency, AuditRecord, Secret, Status};
use tidings_engine::language::value;

use crate::output::{DIM, Text, local};

pub fn permission(Action { target, permission, can_be_undone, .. }: &Action) -> Text {
    let (place, mut text) = (format!("{} ({})", target.location, target.kind), Text::default());
    text.line(match permission.agency {
        Agency::Notify => t!("At agency notify, nothing goes to {place}. Use `--agency propose` to get drafts.", place),
        Agency::Propose => t!("Briefs are proposed for {place}, and wait for your approval.", place),
        Agency::Act if *can_be_undone || permission.waive_approval => t!("Briefs go to {place} without asking.", place),
        Agency::Act => t!("What goes to {place} cannot be undone, so it waits for an approval. `--waive-approval` ends that.", place),
    });
    if let Some(secret @ Secret::File(_)) = &target.secret {
        text.styled(DIM, t!("No keychain answered, so its address is in {secret}.", secret));
    }
    text
}

pub fn actions(status: &Status) -> Text {
    let owned = status
        .watches
        .iter()
        .flat_map(|watch| watch.actions.iter().map(|it| (Some(&watch.spec.name), it)));
    let row =
        |(watch, Action { id, target, permission, error, .. }): (Option<&String>, &Action)| {
            let levels = Vec::from_iter(permission.levels.iter().map(value)).join(", ");
            let waived = if permission.waive_approval { t!(", approval waived") } else { "" };
            let how = watch
                .map_or(t!("forwards. {}", error.as_deref().unwrap_or_default()), |_| {
                    t!("{} for {levels}{waived}", value(permission.agency), levels, waived)
                });
            [
                id.to_string(),
                watch.cloned().unwrap_or(t!("all").into()),
                target.kind.to_string(),
                target.location.clone(),
                how,
            ]
        };
    let rows = Vec::from_iter(owned.chain(status.forwards.iter().map(|it| (None, it))).map(row));
    if rows.is_empty() {
        return Text::from(t!("No actions. Add one with `tidings action add WATCH TARGET`."));
    }
    let mut text = Text::default();
    text.table(["ID", t!("Watch"), t!("Kind"), t!("Target"), t!("Agency")], rows);
    text
}

pub fn audit(records: &[AuditRecord]) -> Text {
    if records.is_empty() {
        return Text::from(t!("Nothing has been decided or done."));
    }
    let row = |it: &AuditRecord| {
        let by =
            it.agency.map_or(value(it.by), |agency| t!("{} at {}", value(it.by), value(agency)));
        let hash = it.hash.iter().flat_map(|hash| hash.chars().take(8)).collect();
        [
            local(it.at),
            it.watch.clone().unwrap_or_default(),
            value(it.event),
            by,
            it.target.clone(),
            hash,
            value(&it.result),
        ]
    };
    let mut text = Text::default();
    text.table(
        [t!("When"), t!("Watch"), t!("What"), t!("By"), t!("Target"), t!("Hash"), t!("Result")],
        records.iter().map(row),
    );
    text.styled(DIM, t!("\nWith `--json`, each record has its payload."));
    text
}
