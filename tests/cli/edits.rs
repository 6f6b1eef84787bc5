//! Editing or accepting a source loses no change, and touches no other source.

use serde_json::json;

use crate::support::site::{Reply, Site};
use crate::support::{Home, NONE, pluck};

const NOTES: [(&str, &str); 3] =
    [("a.md", "A seat costs $20."), ("b.md", "Tea is at 5."), ("drafts/c.md", "Owls hunt mice.")];

#[test]
fn only_what_a_filter_itself_brings_in_or_leaves_out_is_not_news() {
    let home = Home::watching(&NOTES);
    home.write("d.md", "Ferries run on Sundays.");
    std::fs::remove_file(home.note("b.md")).unwrap();
    home.ok("source edit w notes --exclude old");
    home.ok("source edit w notes --exclude drafts");
    let source = home.run()["sources"][0].take();
    assert_eq!((&source["new"], &source["gone"]), (&json!(["d.md"]), &json!(["b.md"])));

    home.write("e.md", "Bees make honey.");
    home.succeeds(&["source", "edit", "w", "notes", "--exclude", ""]);
    assert_eq!(home.run()["sources"][0]["new"], json!(["e.md"]));
}

#[test]
fn an_edit_does_not_turn_off_the_guard_against_an_unmounted_drive() {
    for options in ["--exclude drafts", "--include other"] {
        let home = Home::watching(&NOTES);
        home.ok(&format!("source edit w notes {options}"));
        home.rename("notes", "away");
        std::fs::create_dir(home.path("notes")).unwrap();
        home.fails("run", 3);
        assert!(home.ledger().iter().all(|claim| claim.starts_with("holds")));
    }
}

#[test]
fn a_source_that_has_moved_tells_what_changed_meanwhile() {
    let home = Home::watching(&NOTES);
    home.write("a.md", "A seat costs $35.");
    home.rename("notes", "moved");
    home.ok("source edit w notes --location moved");
    let run = home.run();
    assert_eq!(
        (&run["sources"][0]["source"], &run["sources"][0]["new"]),
        (&json!("moved"), &json!([]))
    );
    assert_eq!(pluck(&run["brief"]["corrected"], "/was/quote"), ["A seat costs $20."]);
}

#[test]
fn an_edit_from_another_directory_leaves_the_folder_where_it_is() {
    let home = Home::watching(&NOTES);
    std::fs::create_dir_all(home.path("elsewhere/notes")).unwrap();
    let mut edit = home.command("source edit w notes --exclude drafts");
    assert!(edit.current_dir(home.path("elsewhere")).status().unwrap().success());
    let run = home.edit("a.md", "A seat costs $35.");
    assert_eq!(
        (&run["sources"][0]["source"], &run["sources"][0]["changed"]),
        (&json!("notes"), &json!(["a.md"]))
    );
}

#[test]
fn a_new_address_keeps_history_and_secrets_on_the_same_site_and_neither_on_another() {
    let (home, site, other) = (Home::new(), Site::new(), Site::new());
    site.put("/old", "<html><p>A seat costs $20.</html>");
    home.succeeds(&["watch", "add", "w", &site.url("/old?token=hunter2"), "--header", "X-Key: k"]);
    home.run();

    site.put("/new", "<html><p>A seat costs $35.</html>");
    let [old, new] = ["/old", "/new"].map(|path| site.url(&format!("{path}?token=…")));
    home.ok(&format!("source edit w {old} --location {new}"));
    assert_eq!(pluck(&home.run()["brief"]["corrected"], "/was/quote"), ["A seat costs $20."]);
    assert_eq!((&*site.last().path, &*site.last().headers["x-key"]), ("/new?token=hunter2", "k"));

    other.reply("/", Reply::ok("<html><p>Tea is at 5.</html>"));
    let moving = format!("source edit w {new} --location {}", other.url("/"));
    assert!(home.fails(&moving, 2).contains("X-Key"));
    assert!(home.command(&moving).args(["--header", ""]).status().unwrap().success());
    assert_eq!(home.run()["sources"][0]["outcome"], "baseline");
    assert!(!other.last().headers.contains_key("x-key"));
}

#[test]
fn accepting_one_source_leaves_another_in_doubt() {
    let home = Home::new();
    home.write("one/a.md", "A seat costs $20.");
    home.write("two/b.md", "Tea is at 5.");
    home.ok("watch add w notes/one notes/two");
    home.run();
    ["one/a.md", "two/b.md"].iter().for_each(|note| std::fs::remove_file(home.note(note)).unwrap());
    home.fails("run", 3);

    assert!(home.fails("watch accept w", 2).contains("notes/one, notes/two"));
    let run = home.json_with_status("watch accept w notes/one", 3)["runs"][0].take();
    assert_eq!(pluck(&run["sources"], "/outcome"), ["changed", "unseen"]);
    assert_eq!(home.ledger(), ["withdrawn: A seat costs $20.", "holds: Tea is at 5."]);
    assert_eq!(pluck(&home.json("watch accept w")["runs"][0]["brief"]["new"], "/item"), NONE);
    assert_eq!(home.ledger()[1], "withdrawn: Tea is at 5.");
}

#[test]
fn a_recalibration_vouches_only_for_what_it_could_read() {
    let (home, site) = (Home::watching(&NOTES), Site::new());
    home.ok(&format!("source add w {}", site.url("/missing")));
    let said = String::from_utf8(home.output("recalibrate w").stdout).unwrap();
    assert!(said.contains("has not been checked") && !said.contains("agrees"), "{said}");
}
