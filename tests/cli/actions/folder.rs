//! The folder target.

use std::fs;

use crate::support::Home;

/// A home in which one brief has met an action at `agency`.
fn briefed(target: &str, agency: &str) -> Home {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok(&format!("action add w {target} --agency {agency}"));
    home.edit("a.md", "A seat costs $35.");
    home
}

#[test]
fn at_notify_nothing_is_drafted_or_written() {
    let home = briefed("out", "notify");
    assert_eq!((home.entries("proposal").len(), home.path("out").exists()), (0, false));
}

#[test]
fn racing_approvals_write_exactly_what_was_proposed_once() {
    let home = briefed("out", "propose");
    let proposal = &home.entries("proposal")[0];
    let approve = format!("approve {}", proposal["id"]);
    let proposed =
        home.json(&format!("show {}", proposal["id"]))["draft"]["payload"]["content"].take();
    home.ok("tick");
    assert_eq!(
        (&home.entries("proposal")[0]["state"], home.path("out").exists()),
        (&"pending".into(), false)
    );

    home.edit("b.md", "Tea is at five.");
    let answers = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| home.json(&approve))).map(|it| it.join().unwrap())
    });
    assert_eq!(answers.iter().filter(|answer| answer["already_done"] == false).count(), 1);
    assert_eq!(home.files("out"), [proposed.as_str().unwrap()]);
    assert!(home.files("out")[0].contains("$35"));

    fs::remove_dir_all(home.path("out")).unwrap();
    assert!(home.ok(&approve).contains("already done"));
    assert!(!home.path("out").exists());
}

#[test]
fn a_rejected_proposal_cannot_be_approved() {
    let home = briefed("out", "propose");
    let id = &home.entries("proposal")[0]["id"];
    home.ok(&format!("reject {id}"));
    assert!(home.fails(&format!("approve {id}"), 1).contains("rejected"));
    assert_eq!(
        (&home.entries("proposal")[0]["state"], home.files("out").len()),
        (&"rejected".into(), 0)
    );
}

#[test]
fn acting_leaves_a_receipt_whose_undo_spares_an_edited_file() {
    let home = briefed("out", "act");
    let undo = format!("undo {}", home.entries("notify")[1]["id"]);
    let file = home.path("out").read_dir().unwrap().next().unwrap().unwrap().path();
    let published = fs::read(&file).unwrap();

    fs::write(&file, "My own words.").unwrap();
    assert!(home.fails(&undo, 1).contains("edited"));
    fs::write(&file, published).unwrap();
    home.ok(&undo);
    assert!(!file.exists());
}

#[test]
fn an_action_that_fails_waits_as_an_approval() {
    let home = Home::watching(&[("a.md", "A seat costs $20.")]);
    home.ok("action add w out --agency act");
    fs::write(home.path("out"), "in the way").unwrap();
    home.edit("a.md", "A seat costs $35.");
    let approve = format!("approve {}", home.entries("approval")[0]["id"]);
    assert!(home.fails(&approve, 1).contains("Cannot write"));
    assert_eq!(home.entries("approval")[0]["state"], "pending");

    fs::remove_file(home.path("out")).unwrap();
    home.ok(&approve);
    assert_eq!(home.files("out").len(), 1);
}

#[test]
fn publishing_into_the_watched_folder_is_no_change() {
    let home = briefed("notes/briefs", "act");
    assert_eq!(home.files("notes/briefs").len(), 1);
    assert_eq!(home.run()["sources"][0]["outcome"], "unchanged");
}

#[test]
fn a_watch_name_cannot_steer_the_file_out_of_its_folder() {
    let home = briefed("out", "act");
    home.ok("watch edit w --name ../../x");
    home.edit("a.md", "A seat costs $50.");
    assert_eq!(home.files("out").len(), 2);
}
