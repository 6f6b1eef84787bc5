use std::sync::{Arc, Barrier};

use super::{Acting, HOOK, ISSUES, Issues};
use crate::support::Running;
use crate::support::site::{Reply, Request};

#[test]
fn eight_racing_approvals_have_one_effect() {
    let it = Acting::briefed(HOOK, "--agency propose");
    let approve = it.on_pending("approve");
    let answers = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| it.home.json(&approve))).map(|it| it.join().unwrap())
    });
    assert_eq!(
        (answers.iter().filter(|answer| answer["already_done"] == false).count(), it.posts().len()),
        (1, 1)
    );
}

/// Approves, and dies at the first write that matches `fault`. A failed write leaves what a kill there would.
fn approve_until(it: &Acting, fault: &str) -> String {
    let (approve, db) = (
        it.on_pending("approve"),
        rusqlite::Connection::open(it.home.path("data/tidings.db")).unwrap(),
    );
    db.execute_batch(&format!("CREATE TRIGGER fault BEFORE INSERT ON audit WHEN new.event = '{fault}' BEGIN SELECT raise(ABORT, ''); END")).unwrap();
    it.home.fails(&approve, 1);
    db.execute_batch("DROP TRIGGER fault").unwrap();
    approve
}

/// Approves, and is killed while the service has the request. `arrives` runs before that.
fn approve_and_kill(
    it: &Acting,
    path: &str,
    arrives: impl Fn(&Request) + Send + Sync + 'static,
) -> String {
    let (approve, gate) = (it.on_pending("approve"), Arc::new(Barrier::new(2)));
    let held = gate.clone();
    it.site
        .on(path, move |request| (arrives(request), held.wait(), held.wait(), Reply::hang_up()).3);
    let running = Running::start(&mut it.home.command(&approve));
    gate.wait();
    drop(running);
    gate.wait();
    approve
}

#[test]
fn a_death_at_any_step_of_a_webhook_gives_no_duplicate() {
    for (step, is_unknown) in
        [("approved", false), ("sending", false), ("in flight", true), ("sent", true)]
    {
        let it = Acting::briefed(HOOK, "--agency propose");
        let approve = if step == "in flight" {
            approve_and_kill(&it, HOOK, |_| {})
        } else {
            approve_until(&it, step)
        };
        it.site.put(HOOK, "{}");
        it.home.ok("tick");
        let again = it.home.output(&approve);
        it.home.run();
        assert_eq!((it.posts().len(), again.status.success()), (1, !is_unknown), "{step}");

        if is_unknown {
            assert!(it.pending()[0]["title"].as_str().unwrap().starts_with("Outcome unknown"));
            it.home.ok(&format!("{approve} --resend"));
            assert_eq!(it.posts()[0], it.posts()[1]);
        }
    }
}

#[test]
fn a_death_at_any_step_of_an_issue_gives_exactly_one() {
    for step in ["approved", "sending", "lost", "arrived", "sent"] {
        let (it, issues) = (Acting::briefed(ISSUES, "--agency propose"), Issues::default());
        let reached = issues.clone();
        let serve = || {
            it.site.on(ISSUES, {
                let served = issues.clone();
                move |request| served.answer(request)
            })
        };
        serve();
        let approve = match step {
            "lost" => approve_and_kill(&it, ISSUES, |_| {}),
            "arrived" => approve_and_kill(&it, ISSUES, move |request| _ = reached.answer(request)),
            _ => approve_until(&it, step),
        };
        serve();
        it.home.ok("tick");
        assert_eq!(it.pending().len(), usize::from(matches!(step, "approved" | "lost")), "{step}");
        it.home.ok(&approve);
        assert_eq!((issues.count(), it.pending().len()), (1, 0), "{step}");
    }
}

#[test]
fn a_failure_is_shown_and_can_be_retried_but_a_lost_answer_is_not_one() {
    let it = Acting::new(HOOK, "--agency act --waive-approval");
    it.site.reply(HOOK, Reply::new(404, format!("No such hook: {HOOK}")));
    it.raise(35);
    let shown = it.home.ok(&it.on_pending("show"));
    assert!(
        shown.contains("Failed: The service answered 404") && !shown.contains("hunter2"),
        "{shown}"
    );

    it.site.reply(HOOK, Reply::hang_up());
    assert!(it.home.fails(&it.on_pending("approve"), 1).contains("outcome is unknown"));
    it.home.ok("tick");
    assert!(it.home.fails(&it.on_pending("approve"), 1).contains("--resend"));
    it.home.ok(&it.on_pending("reject"));
    assert_eq!(it.posts().len(), 2);
}

#[test]
fn a_wait_that_the_service_asks_for_is_kept() {
    let it = Acting::briefed(HOOK, "--agency propose");
    it.site.reply(HOOK, Reply::new(429, "").with("retry-after", "600"));
    for _ in 0..2 {
        assert!(it.home.fails(&it.on_pending("approve"), 1).contains("until"));
    }
    assert_eq!(it.posts().len(), 1);
}
