// The one file that knows that the engine is reached through Tauri.

/** @import * as T from "./types" */

import { current } from "./route.js";

/**
 * Each command's arguments and result.
 * @typedef {{
 *   words: [void, [T.Language, T.Catalogue, T.Catalogue]],
 *   languages: [void, [T.Language, string][]],
 *   scene: [void, T.Scene | null],
 *   play_example: [void, T.Scene],
 *   remove_example: [void, null],
 *   status: [void, T.Status],
 *   settings: [void, Record<string, string>],
 *   set_settings: [{changes: [string, string][]}, string[]],
 *   notes_leaving: [{changes: [string, string][]}, T.Leaving | null],
 *   model: [void, T.ModelStatus],
 *   install_model: [{from?: string}, T.ModelStatus],
 *   presets: [void, T.Preset[]],
 *   test_connection: [void, T.Connection],
 *   spend: [{days: number}, T.Spend[]],
 *   add_watch: [{spec: T.WatchSpec, sources: Partial<T.NewSource>[], actions: Partial<T.NewAction>[]}, null],
 *   edit_watch: [{watch: string, spec: T.WatchSpec}, null],
 *   effect_of_edit: [{watch: string, spec: T.WatchSpec, refined: boolean}, T.Effect],
 *   effect_on_sample: [{sample: T.Sample, spec: T.WatchSpec, refined: boolean}, T.Effect],
 *   remove_watch: [{watch: string}, null],
 *   set_paused: [{watch?: string, paused: boolean}, null],
 *   pause_until: [{later: T.Later}, string],
 *   source_kinds: [void, T.AboutSource[]],
 *   preview: [{source: T.NewSource, editing?: number, limit?: number}, T.Preview],
 *   preview_with_sample: [{source: T.NewSource, limit?: number}, T.Preview],
 *   find_sources: [{topic: string}, T.Topic],
 *   add_sources: [{watch: string, sources: T.NewSource[]}, number],
 *   edit_source: [{id: number, source: T.NewSource}, null],
 *   remove_source: [{id: number}, null],
 *   import_opml: [{watch?: string}, T.Imported | null],
 *   open_link: [{url: string}, null],
 *   target_kinds: [void, T.AboutTarget[]],
 *   add_action: [{watch: string, action: Partial<T.NewAction>}, T.Action],
 *   add_forward: [{to: Partial<T.NewAction>}, T.Action],
 *   set_permission: [{id: number, permission: T.Permission}, T.Action],
 *   try_action: [{id: number, dryRun: boolean}, T.Trial],
 *   audit: [{watch?: string, limit?: number}, T.AuditRecord[]],
 *   remove_action: [{id: number}, null],
 *   run: [{watch?: string}, T.RunReport[]],
 *   accept: [{watch: string, source: number}, T.RunReport[]],
 *   recalibrate: [{watch: string}, T.RunReport[]],
 *   answers: [{watch: string}, T.StandingAnswer[]],
 *   add_question: [{watch: string, text: string}, T.StandingAnswer[]],
 *   remove_question: [{watch: string, text: string}, T.StandingAnswer[]],
 *   runs: [{watch: string, limit: number}, T.RunRecord[]],
 *   days: [{watch: string}, T.SourceDays[]],
 *   set_aside: [{watch: string, limit: number}, T.SetAsideList],
 *   place_matters: [{id: number}, T.ChosenPlace],
 *   set_place_aside: [{claim: number, item: string}, T.ChosenPlace],
 *   clear_place: [{id: number}, null],
 *   mark: [{claim: number, withdrawn: boolean, importance: T.Importance}, T.MarkView],
 *   clear_mark: [{claim: number, withdrawn: boolean}, null],
 *   marks: [{watch: string}, T.MarkView[]],
 *   inbox: [{query: Partial<T.InboxQuery>}, T.Entry[]],
 *   entry: [{id: number}, T.EntryView],
 *   mark_read: [{id: number}, null],
 *   mark_unread: [{ids: number[]}, null],
 *   set_archived: [{id: number, archived: boolean}, null],
 *   snooze: [{id: number, until: T.Later}, string],
 *   mark_all_read: [{query: Partial<T.InboxQuery>}, number[]],
 *   digest: [void, T.DigestView],
 *   approve: [{id: number, approval?: Partial<T.Approval>}, T.Decision],
 *   reject: [{id: number, note?: string}, T.Decision],
 *   undo: [{id: number}, T.Decision],
 *   ledger: [{watch: string, query: T.LedgerQuery}, T.Claim[]],
 *   ask: [{question: string, watch?: string, on?: string}, T.Reply],
 *   conclude: [{question: string, watch?: string, on?: string}, T.Reply],
 *   claim: [{id: number, on: string | null}, T.ClaimHistory],
 *   restore: [{id: number}, T.Claim[]],
 *   undo_restore: [{id: number}, T.Claim[]],
 *   upcoming: [{query: Partial<T.DatesQuery>}, T.ComingDate[]],
 *   set_reminders: [{id: number, on: boolean | null}, null],
 *   conflicts: [{watch: string}, T.Conflict[]],
 *   confirm_conflict: [{id: number, keep: number}, T.Conflict],
 *   dismiss_conflict: [{id: number}, T.Conflict],
 *   passage: [{claim: number, item: string}, T.Passage | null],
 *   open_note: [{claim: number, item: string}, null],
 *   import_watches: [void, T.Imported | null],
 *   back_up: [void, string | null],
 *   restore_backup: [void, string | null],
 *   starts_at_login: [void, boolean],
 *   set_starts_at_login: [{on: boolean}, null],
 *   export: [{what: T.Export}, string | null],
 *   progress: [void, T.Progress[]],
 *   pick_folder: [void, string | null],
 * }} Commands
 */

/** @typedef {{changed: null, navigate: string, progress: T.Progress[]}} Events */

/**
 * @type {{
 *   core: {invoke(command: string, args: unknown): Promise<unknown>},
 *   event: {listen(event: string, handler: (event: {payload: never}) => void): Promise<unknown>},
 * }}
 */
const tauri = Reflect.get(window, "__TAURI__");

/** These are about the example. Any other command, made from within it, goes to its own engine. */
const ABOUT_THE_EXAMPLE = ["scene", "play_example", "remove_example"];

/**
 * @template {keyof Commands} Name
 * @param {Name} command
 * @param {Commands[Name][0]} [args]
 */
export function call(command, args) {
  const example = Boolean(current().params.example) && !ABOUT_THE_EXAMPLE.includes(command);
  const answer = tauri.core.invoke(command, Object.assign({ example }, args));
  return /** @type {Promise<Commands[Name][1]>} */ (answer);
}

/**
 * @template {keyof Events} Name
 * @param {Name} event
 * @param {(payload: Events[Name]) => void} handler
 */
export function listen(event, handler) {
  return tauri.event.listen(event, ({ payload }) => handler(payload));
}
