//! Many feeds that have not changed, and do not say so.

use crate::measure::Home;
use crate::notes::Sample;
use crate::site::Site;
use crate::{Result, row};

const FEEDS: usize = 500;
const ENTRIES: usize = 20;

pub fn refresh(samples: &[Sample]) -> Result {
    let (home, site) = (Home::new()?, Site::new());
    let mut samples = samples.iter().cycle().enumerate();
    let mut urls = Vec::new();
    for feed in 0..FEEDS {
        site.put(&format!("/{feed}"), rss(feed, samples.by_ref()));
        urls.push(site.url(&format!("/{feed}")));
    }
    home.write("urls", &(urls.join("\n") + "\n"))?;
    home.write("config", "")?;
    home.run(&format!("tidings watch add w {}", urls.join(" ")))?;

    let lines = ["tidings run", "env HOME=. newsboat -u urls -c cache -C config -x reload"];
    home.race(lines, 1, |it| it.cpu)?;
    let [own, newsboat] = home.race(lines, 5, |it| it.cpu)?;
    let said = format!(
        "{:.0} ms of CPU, 1/{:.0} of newsboat's {newsboat:.1} s",
        own * 1e3,
        newsboat / own
    );
    row("500 unchanged feeds of 20 entries, without validators", said, "1/70");
    Ok(())
}

/// The feed of this number, with the first of `samples` as its entries.
pub fn rss<'a>(feed: usize, samples: impl Iterator<Item = (usize, &'a Sample)>) -> String {
    let entries: String = samples.take(ENTRIES).map(entry).collect();
    let head = format!("<title>Feed {feed}</title><link>https://news.example/</link>");
    format!("<?xml version=\"1.0\"?><rss version=\"2.0\"><channel>{head}{entries}</channel></rss>")
}

fn entry((id, Sample { path, text }): (usize, &Sample)) -> String {
    let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let paragraphs = text
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| format!("<p>{}</p>", escaped(line)));
    format!(
        "<item><guid>https://news.example/{id}</guid><link>https://news.example/{id}</link><title>{}</title>\
         <pubDate>Mon, 04 Jan 2021 09:00:00 GMT</pubDate><description>{}</description></item>",
        escaped(&path.to_string_lossy()),
        escaped(&paragraphs.collect::<String>()),
    )
}
