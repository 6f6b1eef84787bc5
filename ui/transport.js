// The one file that knows that the engine is reached through Tauri.

/** @import * as T from "./types" */

/**
 * Each command's arguments and result.
 * @typedef {{
 *   status: [void, T.Status],
 *   settings: [void, Record<string, string>],
 *   set_setting: [{key: string, value: string}, null],
 *   model: [void, T.ModelStatus],
 *   install_model: [{from?: string}, T.ModelStatus],
 *   presets: [void, T.Preset[]],
 *   test_connection: [void, T.Connection],
 *   spend: [{days: number}, T.Spend[]],
 *   add_watch: [{spec: T.WatchSpec, sources: Partial<T.NewSource>[], actions: Partial<T.NewAction>[]}, null],
 *   edit_watch: [{watch: string, spec: T.WatchSpec}, null],
 *   remove_watch: [{watch: string}, null],
 *   set_paused: [{watch?: string, paused: boolean}, null],
 *   preview: [{source: T.NewSource, editing?: number, limit?: number}, T.Preview],
 *   add_sources: [{watch: string, sources: T.NewSource[]}, null],
 *   edit_source: [{id: number, source: T.NewSource}, null],
 *   remove_source: [{id: number}, null],
 *   import_opml: [{watch?: string}, T.Imported | null],
 *   open_link: [{url: string}, null],
 *   add_action: [{watch: string, action: Partial<T.NewAction>}, T.Action],
 *   add_forward: [{to: Partial<T.NewAction>}, T.Action],
 *   set_leave: [{id: number, leave: T.Leave}, T.Action],
 *   try_action: [{id: number, dryRun: boolean}, T.Trial],
 *   audit: [{watch?: string, limit?: number}, T.AuditRecord[]],
 *   remove_action: [{id: number}, null],
 *   run: [{watch?: string}, T.RunReport[]],
 *   accept: [{watch: string}, T.RunReport[]],
 *   recalibrate: [{watch: string}, T.RunReport[]],
 *   report: [{watch: string}, T.RunReport[]],
 *   runs: [{watch: string, limit: number}, T.RunRecord[]],
 *   inbox: [{query: T.InboxQuery}, T.Entry[]],
 *   entry: [{id: number}, T.EntryView],
 *   mark_read: [{id: number}, null],
 *   mark_all_read: [void, null],
 *   digest: [void, T.DigestView],
 *   approve: [{id: number, approval?: Partial<T.Approval>}, T.Decision],
 *   reject: [{id: number, note?: string}, T.Decision],
 *   undo: [{id: number}, T.Decision],
 *   ledger: [{watch: string, query: T.LedgerQuery}, T.Claim[]],
 *   claim: [{id: number}, T.ClaimHistory],
 *   restore: [{id: number}, T.Claim[]],
 *   export: [{what: T.Export}, string | null],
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

/**
 * @template {keyof Commands} Name
 * @param {Name} command
 * @param {Commands[Name][0]} [args]
 */
export function call(command, args) {
  return /** @type {Promise<Commands[Name][1]>} */ (tauri.core.invoke(command, args));
}

/**
 * @template {keyof Events} Name
 * @param {Name} event
 * @param {(payload: Events[Name]) => void} handler
 */
export function listen(event, handler) {
  return tauri.event.listen(event, ({ payload }) => handler(payload));
}

/** @param {unknown} error A `Failure` from the engine, or whatever else was thrown. */
export function messageOf(error) {
  return String(/** @type {Partial<T.Failure>} */ (error)?.message ?? error);
}
