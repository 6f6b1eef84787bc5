//! The audit record belongs to a watch, not to its name, and outlasts it without its text.

use super::{Acting, HOOK};
use crate::support::pluck;

#[test]
fn a_renamed_watch_keeps_its_audit_and_the_next_of_its_name_gets_none() {
    let it = Acting::briefed(HOOK, "--agency propose");
    it.home.ok("watch edit w --name vendors");
    it.home.ok("watch add w notes");
    assert_eq!(pluck(&it.home.json("audit vendors")["records"], "/event"), ["set", "drafted"]);
    assert_eq!(it.home.json("audit w")["records"], serde_json::json!([]));

    it.home.ok("watch remove vendors");
    assert_eq!(pluck(&it.home.json("audit vendors")["records"], "/event").len(), 4);
}

#[test]
fn a_removed_watchs_text_is_in_no_record_and_another_watchs_stays() {
    let it = Acting::new(HOOK, "--agency act --waive-approval");
    it.home.ok(&format!("forward add {}", it.site.url(HOOK)));
    it.home.ok("config set notify.daily-quota 9");
    std::fs::create_dir(it.home.path("other")).unwrap();
    let other =
        |hour| std::fs::write(it.home.path("other/b.md"), format!("Tea is at {hour}.")).unwrap();
    other(5);
    it.home.ok("watch add other other");
    it.raise(35);
    other(6);
    it.home.edit("c.md", "Ferries have a seat each.");
    it.home.ok("digest");
    it.home.run();

    it.home.ok("watch remove w");
    let kept = it.home.ok("--json audit") + &it.home.ok("--json inbox");
    assert!(!kept.contains("seat") && it.home.ok("--json audit").contains("Tea is at 6"), "{kept}");
    let drafts = "SELECT count(*) FROM draft WHERE payload LIKE '%seat%'";
    assert_eq!(it.home.database().query_row(drafts, [], |row| row.get(0)), Ok(0));
}
