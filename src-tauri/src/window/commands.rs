//! The engine's API as Tauri commands, under the same names. All run off the main thread.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tauri::ipc::{Invoke, InvokeBody, InvokeError};
use tauri::{Manager, State, command};
use tidings_engine::api::{
    AboutSource, AboutTarget, Action, ActionId, AuditRecord, Catalogue, ChosenPlace, Claim,
    ClaimHistory, ClaimId, ComingDate, Conflict, ConflictId, Connection, DateId, DatesQuery,
    DigestView, Effect, Engine, Entry, EntryId, EntryView, Importance, InboxQuery, Language, Later,
    Leaving, LedgerQuery, MarkView, ModelStatus, NaiveDate, NewAction, NewSource, Passage,
    Permission, PlaceId, Preset, Preview, Reply, Result, RunRecord, Sample, Scene, SetAsideId,
    SetAsideList, SourceDays, SourceId, Spend, StandingAnswer, Status, Time, Topic, WatchSpec,
};

use super::{dialogs, system, tray};
use crate::work::{self, Work};

type Api<'a> = State<'a, Engine>;

/// With `example`, a command goes to the example's engine, and never to the user's data.
pub async fn chosen(engine: &Engine, example: Option<bool>) -> Result<Engine> {
    if example == Some(true) { engine.example().await } else { Ok(engine.clone()) }
}

/// The user's language, its catalogue, and the English one for what that lacks.
#[command]
async fn words() -> (Language, &'static Catalogue, &'static Catalogue) {
    let language = Language::current();
    (language, language.catalogue(), Language::ENGLISH.catalogue())
}

/// Each language, with its own name for itself.
#[command]
async fn languages() -> Vec<(Language, &'static str)> {
    Language::all().map(|it| (it, it.catalogue().name.as_str())).collect()
}

#[command]
async fn source_kinds() -> Vec<AboutSource> {
    tidings_engine::api::source_kinds()
}

#[command]
async fn target_kinds() -> Vec<AboutTarget> {
    tidings_engine::api::target_kinds()
}

pub fn handler() -> impl Fn(Invoke) -> bool {
    let own = own_commands();
    move |invoke| match invoke.message.payload() {
        InvokeBody::Json(Value::Object(args))
            if Work::is_for_the_page(invoke.message.command()) =>
        {
            let (mut work, app) = (json!(args), invoke.message.webview_ref().app_handle().clone());
            work["command"] = invoke.message.command().into();
            invoke.resolver.respond_async(async move {
                // The example lives and ends with this process.
                let done = match work["example"] == true {
                    true => work::perform(crate::engine(&app).example().await?, work).await,
                    false => tray::order(&app, work).await,
                };
                done.map_err(InvokeError)
            });
            true
        }
        _ => own(invoke),
    }
}

/// Declares commands that only pass their arguments on, and the handler that lists them.
macro_rules! commands {
    ($($name:ident($engine:ident $(, $arg:ident: $type:ty)*) -> $output:ty = $call:expr;)*) => {
        $(
            #[command]
            async fn $name(engine: Api<'_>, example: Option<bool>, $($arg: $type),*) -> Result<$output> {
                let $engine = chosen(&engine, example).await?;
                $call
            }
        )*

        fn own_commands() -> impl Fn(Invoke) -> bool {
            tauri::generate_handler![
                $($name,)* tray::progress, words, languages, source_kinds, target_kinds,
                dialogs::pick_folder, dialogs::export, dialogs::import_opml, dialogs::import_watches,
                dialogs::back_up, dialogs::restore_backup,
                system::open_link, system::open_note, system::starts_at_login, system::set_starts_at_login,
            ]
        }
    };
}

commands! {
    status(api) -> Status = api.status();
    settings(api) -> BTreeMap<String, String> = api.settings();
    set_settings(api, changes: Vec<(String, String)>) -> Vec<&'static str> = api.set_settings(changes);
    notes_leaving(api, changes: Vec<(String, String)>) -> Option<Leaving> = api.notes_leaving(changes);

    model(api) -> ModelStatus = api.model();
    presets(api) -> Vec<Preset> = Ok(api.presets());
    test_connection(api) -> Connection = api.test_connection().await;
    spend(api, days: u32) -> Vec<Spend> = api.spend(days);

    add_watch(api, spec: WatchSpec, sources: Vec<NewSource>, actions: Vec<NewAction>) -> () =
        api.add_watch(spec, &sources, &actions);
    edit_watch(api, watch: String, spec: WatchSpec) -> () = api.edit_watch(&watch, spec);
    effect_of_edit(api, watch: String, spec: WatchSpec, refined: bool) -> Effect =
        api.effect_of_edit(watch, spec, refined).await;
    effect_on_sample(api, sample: Sample, spec: WatchSpec, refined: bool) -> Effect =
        api.effect_on_sample(sample, spec, refined).await;
    set_paused(api, watch: Option<String>, paused: bool) -> () = api.set_paused(watch.as_deref(), paused);
    pause_until(api, later: Later) -> Time = api.pause_until(later);

    scene(api) -> Option<Scene> = Ok(api.scene().await);
    play_example(api) -> Scene = api.play_example().await;
    remove_example(api) -> () = api.remove_example().await;

    preview(api, source: NewSource, editing: Option<SourceId>, limit: Option<usize>) -> Preview =
        api.preview(source, editing, limit).await;
    preview_with_sample(api, source: NewSource, limit: Option<usize>) -> Preview =
        api.preview_with_sample(source, limit).await;
    find_sources(api, topic: String) -> Topic = api.find_sources(&topic).await;
    add_sources(api, watch: String, sources: Vec<NewSource>) -> usize = api.add_sources(&watch, &sources);

    add_action(api, watch: String, action: NewAction) -> Action = api.add_action(&watch, &action);
    add_forward(api, to: NewAction) -> Action = api.add_forward(&to);
    set_permission(api, id: ActionId, permission: Permission) -> Action = api.set_permission(id, &permission);
    audit(api, watch: Option<String>, limit: Option<u32>) -> Vec<AuditRecord> = api.audit(watch.as_deref(), limit);
    remove_action(api, id: ActionId) -> () = api.remove_action(id);

    runs(api, watch: String, limit: u32) -> Vec<RunRecord> = api.runs(&watch, limit);
    days(api, watch: String) -> Vec<SourceDays> = api.days(&watch);

    set_aside(api, watch: String, limit: u32) -> SetAsideList = api.set_aside(&watch, limit);
    place_matters(api, id: SetAsideId) -> ChosenPlace = api.place_matters(id);
    set_place_aside(api, claim: ClaimId, item: String) -> ChosenPlace = api.set_place_aside(claim, Some(&item));
    clear_place(api, id: PlaceId) -> () = api.clear_place(id);

    mark(api, claim: ClaimId, withdrawn: bool, importance: Importance) -> MarkView =
        api.mark(claim, Some(withdrawn), importance);
    clear_mark(api, claim: ClaimId, withdrawn: bool) -> () = api.clear_mark(claim, Some(withdrawn));
    marks(api, watch: String) -> Vec<MarkView> = api.marks(&watch);

    inbox(api, query: InboxQuery) -> Vec<Entry> = api.inbox(&query);
    entry(api, id: EntryId) -> EntryView = api.entry(id);
    mark_read(api, id: EntryId) -> () = api.mark_read(id);
    mark_unread(api, ids: Vec<EntryId>) -> () = api.mark_unread(&ids);
    set_archived(api, id: EntryId, archived: bool) -> () = api.set_archived(id, archived);
    snooze(api, id: EntryId, until: Later) -> Time = api.snooze(id, until);
    mark_all_read(api, query: InboxQuery) -> Vec<EntryId> = api.mark_all_read(&query);
    digest(api) -> DigestView = api.digest();

    ledger(api, watch: String, query: LedgerQuery) -> Vec<Claim> = api.ledger(&watch, &query);
    ask(api, question: String, watch: Option<String>, on: Option<NaiveDate>) -> Reply =
        api.ask(&question, watch.as_deref(), on).await;
    conclude(api, question: String, watch: Option<String>, on: Option<NaiveDate>) -> Reply =
        api.conclude(&question, watch.as_deref(), on).await;
    claim(api, id: ClaimId, on: Option<NaiveDate>) -> ClaimHistory = api.claim(id, on);
    passage(api, claim: ClaimId, item: String) -> Option<Passage> = api.passage(claim, &item);
    restore(api, id: ClaimId) -> Vec<Claim> = api.restore(id);
    undo_restore(api, id: ClaimId) -> Vec<Claim> = api.undo_restore(id);

    upcoming(api, query: DatesQuery) -> Vec<ComingDate> = api.upcoming(&query);
    set_reminders(api, id: DateId, on: Option<bool>) -> () = api.set_reminders(id, on);
    answers(api, watch: String) -> Vec<StandingAnswer> = api.answers(&watch);
    remove_question(api, watch: String, text: String) -> Vec<StandingAnswer> = api.remove_question(&watch, &text);

    conflicts(api, watch: String) -> Vec<Conflict> = api.conflicts(&watch);
    confirm_conflict(api, id: ConflictId, keep: ClaimId) -> Conflict = api.confirm_conflict(id, Some(keep));
    dismiss_conflict(api, id: ConflictId) -> Conflict = api.dismiss_conflict(id);
}
