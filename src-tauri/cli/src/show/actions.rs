use tidings_engine::api::{Action, Agency, AuditRecord, Secret, Status};

use crate::output::{DIM, Text, local};

pub fn permission(Action { target, permission, can_be_undone, .. }: &Action) -> Text {
    let (place, mut text) = (format!("{} ({})", target.location, target.kind), Text::default());
    text.line(match permission.agency {
        Agency::Notify => format!("At agency notify, nothing goes to {place}. Use `--agency propose` to get drafts."),
        Agency::Propose => format!("Briefs are proposed for {place}, and wait for your approval."),
        Agency::Act if *can_be_undone || permission.waive_approval => format!("Briefs go to {place} without asking."),
        Agency::Act => format!("What goes to {place} cannot be undone, so it waits for an approval. `--waive-approval` ends that."),
    });
    if let Some(secret @ Secret::File(_)) = &target.secret {
        text.styled(DIM, format!("No keychain answered, so its address is in {secret}."));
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
            let levels =
                Vec::from_iter(permission.levels.iter().map(ToString::to_string)).join(", ");
            let waived = if permission.waive_approval { ", approval waived" } else { "" };
            let how = watch
                .map_or(format!("forwards. {}", error.as_deref().unwrap_or_default()), |_| {
                    format!("{} for {levels}{waived}", permission.agency)
                });
            [
                id.to_string(),
                watch.cloned().unwrap_or("all".into()),
                target.kind.to_string(),
                target.location.clone(),
                how,
            ]
        };
    let rows = Vec::from_iter(owned.chain(status.forwards.iter().map(|it| (None, it))).map(row));
    if rows.is_empty() {
        return Text::from("No actions. Add one with `tidings action add WATCH TARGET`.");
    }
    let mut text = Text::default();
    text.table(["ID", "Watch", "Kind", "Target", "Agency"], rows);
    text
}

pub fn audit(records: &[AuditRecord]) -> Text {
    if records.is_empty() {
        return Text::from("Nothing has been decided or done.");
    }
    let row = |it: &AuditRecord| {
        let by = it.agency.map_or(it.by.to_string(), |agency| format!("{} at {agency}", it.by));
        let hash = it.hash.iter().flat_map(|hash| hash.chars().take(8)).collect();
        [
            local(it.at),
            it.watch.clone().unwrap_or_default(),
            it.event.to_string(),
            by,
            it.target.clone(),
            hash,
            it.result.clone(),
        ]
    };
    let mut text = Text::default();
    text.table(
        ["When", "Watch", "What", "By", "Target", "Hash", "Result"],
        records.iter().map(row),
    );
    text.styled(DIM, "\nWith `--json`, each record has its payload.");
    text
}
