//! What the browser is given, and what a page's scripts can reach through it.

use std::os::unix::fs::PermissionsExt;

use crate::support::site::{Reply, Site};
use crate::support::{Home, PUBLIC};

fn html(script: &str) -> Reply {
    Reply::ok(format!("<html><body><p id=app>Loading</p><script>{script}</script></body></html>"))
        .with("content-type", "text/html")
}

#[test]
fn a_token_is_not_on_the_browsers_command_line() {
    let (home, site) = (Home::new(), Site::new());
    site.reply("/", html("app.innerText = `A seat costs $${location.search.length}.`"));
    let browser = home.path("browser");
    std::fs::write(&browser, "#!/bin/sh\necho \"$@\" > arguments\nexec chromium \"$@\"").unwrap();
    std::fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    home.succeeds(&["config", "set", "pages.browser", browser.to_str().unwrap()]);
    home.ok(&format!("watch add w {} --render", site.url("/?a=1&token=hunter2")));
    home.run();
    assert!(!std::fs::read_to_string(home.path("arguments")).unwrap().contains("hunter2"));
    assert_eq!(home.ledger(), ["holds: A seat costs $18."]);
}

#[test]
fn rendering_with_a_header_or_a_password_is_refused() {
    let (home, site) = (Home::new(), Site::new());
    let url = site.url("/");
    for source in [format!("{url} --header Cookie:_id=1"), url.replace("://", "://li:pw@")] {
        assert!(home.fails(&format!("watch add w {source} --render"), 2).contains("guest"));
    }
}

#[test]
fn a_public_pages_scripts_reach_public_addresses_and_no_local_one() {
    let (home, proxy, local) = (Home::new(), Site::new(), Site::new());
    let spellings = ["127.0.0.1", "localhost.", "[::ffff:127.0.0.1]"];
    let urls = spellings.map(|host| local.url("/").replace("127.0.0.1", host));
    let script = format!(
        "Promise.allSettled({urls:?}.map(it => fetch(it, {{mode: 'no-cors'}})))
            .then(() => fetch('/price', {{method: 'POST', body: '20'}})).then(it => it.text())
            .then(it => app.innerText = `A seat costs $${{it}}.`)"
    );
    proxy.reply(&format!("{PUBLIC}/"), html(&script));
    proxy.on(&format!("{PUBLIC}/price"), |request| Reply::ok(&request.body));
    home.ok(&format!("watch add w {PUBLIC}/ --render"));
    home.run_through("run", &proxy);

    assert_eq!(home.ledger(), ["holds: A seat costs $20."]);
    // A proxy on this machine would pass such a request on.
    let passed_on =
        proxy.requests().into_iter().filter(|it| it.path.contains(&local.url("")[16..]));
    assert_eq!((local.requests().len(), passed_on.count()), (0, 0));
}
