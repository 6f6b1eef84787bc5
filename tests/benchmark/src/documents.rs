//! A long PDF and a large site.

use crate::measure::{Cost, Home, median};
use crate::notes::Sample;
use crate::pdf::{Layout, typeset};
use crate::site::{Reply, Site};
use crate::{Result, row};

const PDF_PAGES: usize = 500;
const SITE_PAGES: usize = 2000;

/// The memory is that of the larger of the two processes, the run's and the reader's.
pub fn long_pdf() -> Result {
    let layout = Layout { width: 90, height: 50 };
    let contract = |days: usize| {
        let clause = |at: usize| {
            let days = if at == 2000 { days } else { 30 + at % 300 };
            format!(
                "We keep the records of project {at} for {days} days after they are created, and then delete them from all \
                 of our systems. The owner of project {at} may ask us to delete them sooner by writing to the support \
                 team. We are not liable for records of project {at} that are lost because its keys were shared with others."
            )
        };
        // A clause takes four lines, and one more stands empty.
        typeset(&Vec::from_iter((0..PDF_PAGES * layout.height / 5).map(clause)), layout)
    };
    let home = Home::new()?;
    home.write("notes/a.md", "")?;
    home.run("tidings watch add w notes")?;
    for (work, days) in [("A first run on a PDF of 500 pages", 37), ("One edited figure in it", 90)]
    {
        std::fs::write(home.path("notes/contract.pdf"), contract(days))?;
        let Cost { wall, memory, .. } = home.peak("tidings run")?;
        let claims = home.number("SELECT count(*) FROM claim")?;
        row(work, format!("{wall:.1} s, {memory:.0} MiB. Claims: {claims}"), "10 s, 500 MiB");
    }
    Ok(())
}

pub fn large_site(samples: &[Sample]) -> Result {
    for (has_sitemap, by) in [(true, "a sitemap with `lastmod`"), (false, "links, with ETags")] {
        let (home, site) = (Home::new()?, Site::new());
        let publish = |edited: Option<usize>| {
            let mut listed = String::new();
            for (at, sample) in samples.iter().take(SITE_PAGES).enumerate() {
                let version = if edited == Some(at) { 2 } else { 1 };
                let (page, tag) = (page(at, sample, version), format!("\"{version}\""));
                site.on(&format!("/docs/{at}"), move |request| {
                    match request.headers.get("if-none-match") {
                        Some(known) if *known == tag => Reply::new(304, ""),
                        _ => Reply::ok(&page).with("content-type", "text/html").with("etag", &tag),
                    }
                });
                listed += &format!(
                    "<url><loc>{}</loc><lastmod>2020-01-0{version}</lastmod></url>",
                    site.url(&format!("/docs/{at}"))
                );
            }
            site.put("/docs/", "<p>The manual <a href=0>begins here</a>.</p>");
            if has_sitemap {
                site.put("/sitemap.xml", format!("<urlset>{listed}</urlset>"));
            }
        };
        let measured = |rounds: usize| -> Result<String> {
            site.forget_requests();
            let costs =
                (0..rounds).map(|_| home.peak("tidings run")).collect::<Result<Vec<_>>>()?;
            let of = |by: fn(&Cost) -> f64| median(costs.iter().map(by).collect());
            let requests = site.requests().len() / rounds;
            Ok(format!(
                "{:.2} s of CPU, {:.0} MiB, {requests} requests",
                of(|it| it.cpu),
                of(|it| it.memory)
            ))
        };
        publish(None);
        home.run(&format!("tidings watch add w {} --kind site", site.url("/docs/")))?;
        row(&format!("Baseline of a site of 2,000 pages, by {by}"), measured(1)?, "");
        row("Unchanged run over it", measured(3)?, "");
        publish(Some(SITE_PAGES / 2));
        let cost = measured(1)?;
        let findings = home.number(
            "SELECT sum(json_array_length(findings, '$.corrected') + json_array_length(findings, '$.new')
                + json_array_length(findings, '$.withdrawn')) FROM brief WHERE id = (SELECT max(id) FROM brief)",
        )?;
        row("One edited page", format!("{cost}. Findings: {findings}"), "One finding");
    }
    Ok(())
}

/// Each page links to two more, so that all can be reached from the first.
fn page(at: usize, Sample { text, .. }: &Sample, version: usize) -> String {
    let lines = text.lines().filter(|it| !it.is_empty());
    let lines = lines.map(|it| format!("<p>{}</p>", it.replace('&', "&amp;").replace('<', "&lt;")));
    let links = [2 * at + 1, 2 * at + 2].into_iter().filter(|&it| it < SITE_PAGES);
    let links = String::from_iter(links.map(|it| format!("<a href={it}>Page {it}</a>")));
    format!(
        "<!doctype html><html><body><nav>{links}</nav><main><h1>Tool {at}</h1><p>A licence costs ${version}0.</p>{}</main></body></html>",
        String::from_iter(lines)
    )
}
