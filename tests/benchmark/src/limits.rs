//! Each stated limit, at it or beyond it, under a cap on memory and time.

use std::time::Duration;

use crate::measure::Home;
use crate::site::{Reply, Site};
use crate::{Result, row};

const LIMIT: usize = 16 << 20;
const CAPPED: &str = "prlimit --data=2147483648 timeout --signal=KILL 120";

pub fn each() -> Result {
    let site = Site::new();
    let filled = |piece: &dyn Fn(usize) -> String| -> String {
        let mut size = 1000;
        let fits = |it: &String| {
            size += it.len();
            size < LIMIT
        };
        (0..).map(piece).take_while(fits).collect()
    };
    let sentence =
        |at| format!("Depot {at} stocks {} crates of tea from the northern hills.", at % 97);
    let rss = |items: &str| {
        format!("<rss version=\"2.0\"><channel><title>News</title>{items}</channel></rss>")
    };

    for (what, text) in [
        ("A note of 16 MiB", filled(&|at| sentence(at) + "\n\n")),
        ("A note of 16 MiB in one sentence", filled(&|at| format!("tea {at} "))),
        (
            "A note nested a million deep",
            format!("{}Tea\n\n```yaml\n{}\n```", "> ".repeat(1_000_000), "[".repeat(1_000_000)),
        ),
        ("A note beyond 16 MiB", "x".repeat(LIMIT + 1)),
    ] {
        let home = Home::new()?;
        home.write("notes/a.md", &text)?;
        attempt(&home, what, "notes")?;
    }

    site.on("/slow", |_| {
        std::thread::sleep(Duration::from_secs(35));
        Reply::hang_up()
    });
    attempt(&Home::new()?, "A server that never answers", &site.url("/slow"))?;
    let bomb =
        std::process::Command::new("sh").args(["-c", "head -c 1G /dev/zero | gzip"]).output()?;
    let deep =
        |open: &str, close: &str| format!("{}1{}", open.repeat(500_000), close.repeat(500_000));
    for (what, reply) in [
        (
            "A page of 16 MiB",
            Reply::ok(format!(
                "<html><body>{}</body></html>",
                filled(&|at| format!("<p>{}</p>", sentence(at)))
            )),
        ),
        (
            "A feed of 16 MiB",
            Reply::ok(rss(&filled(&|at| {
                format!("<item><guid>{at}</guid><title>{}</title></item>", sentence(at))
            }))),
        ),
        (
            "JSON of 16 MiB",
            Reply::ok(format!(
                "[{}{{\"id\":-1}}]",
                filled(&|at| format!("{{\"id\":{at},\"note\":\"{}\"}},", sentence(at)))
            )),
        ),
        ("1 GiB of gzip", Reply::ok(bomb.stdout).with("content-encoding", "gzip")),
        (
            "HTML nested 500,000 deep",
            Reply::ok(format!("<html>{}</html>", deep("<div>", "</div>"))),
        ),
        ("XML nested 500,000 deep", Reply::ok(rss(&deep("<item>", "</item>")))),
        (
            "JSON nested 500,000 deep",
            Reply::ok(deep("[", "]")).with("content-type", "application/json"),
        ),
        ("A redirect loop", Reply::redirect("/source")),
    ] {
        site.reply("/source", reply);
        attempt(&Home::new()?, what, &site.url("/source"))?;
    }
    Ok(())
}

fn attempt(home: &Home, what: &str, source: &str) -> Result {
    home.run(&format!("tidings watch add w {source}"))?;
    let said = match home.peak(&format!("{CAPPED} tidings run")) {
        Ok(cost) => {
            let outcome =
                if home.number("SELECT count(*) FROM entry WHERE channel = 'alert'")? > 0.0 {
                    "Refused"
                } else {
                    "Read"
                };
            format!("{outcome} in {:.1} s, {:.0} MiB", cost.wall, cost.memory)
        }
        Err(_) => "**Hit the cap**".into(),
    };
    row(what, said, "120 s, 2 GiB");
    Ok(())
}
