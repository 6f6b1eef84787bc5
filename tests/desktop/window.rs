//! The real window, through WebDriver.

use std::net::{TcpListener, TcpStream};
use std::process::Command;

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::desktop::shell;
use crate::support::{Home, Running, binary, eventually};

pub struct Window {
    runtime: Runtime,
    client: Client,
    _driver: Running,
}

impl Window {
    /// Starts the app, which must be in a state in which it opens its window.
    pub fn launch(home: &Home) -> Self {
        let mut driver = Command::new("WebKitWebDriver");
        driver.env("TAURI_WEBVIEW_AUTOMATION", "true").env("HF_HUB_CACHE", home.path("hub"));
        let args = json!(["--data-dir", home.path("data")]);
        Self::driven_by(&mut driver, json!({"binary": binary("tidings-desktop"), "args": args}))
    }

    /// Takes over the open window of an app that has this `WEBKIT_INSPECTOR_SERVER`.
    pub fn attach(inspector: &str) -> Self {
        Self::driven_by(
            Command::new("WebKitWebDriver").arg(format!("--target={inspector}")),
            json!({}),
        )
    }

    fn driven_by(driver: &mut Command, options: Value) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let driver = Running::start(driver.arg(format!("--port={}", address.port())));
        eventually("the driver listens", || TcpStream::connect(address).is_ok());

        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder
            .capabilities([("webkitgtk:browserOptions".to_owned(), options)].into_iter().collect());
        let client = runtime.block_on(builder.connect(&format!("http://{address}"))).unwrap();
        Self { runtime, client, _driver: driver }
    }

    /// Runs a script's body, and waits for it if it returns a promise.
    pub fn run(&self, script: &str) -> Value {
        self.runtime.block_on(self.client.execute(script, vec![])).unwrap()
    }

    /// The visible text of all that matches a selector.
    pub fn text(&self, selector: &str) -> String {
        let script = format!(
            "return [...document.querySelectorAll({})].map(it => it.innerText).join('|')",
            json!(selector)
        );
        // A page that is reloading has no text.
        let text = self.runtime.block_on(self.client.execute(&script, vec![])).unwrap_or_default();
        text.as_str().unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub fn expect(&self, selector: &str, text: &str) {
        eventually(&format!("{selector} shows {text:?}"), || self.text(selector).contains(text));
    }

    /// Clicks what a CSS selector matches or, if it is in quotes, the link or button with this text.
    #[track_caller]
    pub fn click(&self, target: &str) {
        let path = format!(
            "(//main//a|//button|//summary|//nav/a)[contains(normalize-space(), {target})][not(ancestor-or-self::*[@hidden] or ancestor::details[@class='menu'][not(@open)])]"
        );
        let locator =
            if target.starts_with('\'') { Locator::XPath(&path) } else { Locator::Css(target) };
        eventually(&format!("{target} can be clicked"), || {
            self.runtime.block_on(async { self.client.find(locator).await?.click().await }).is_ok()
        });
    }

    /// Clicks twice where a CSS selector's first match is, whatever is there by the second time.
    #[track_caller]
    pub fn double_click(&self, selector: &str) {
        let script = format!(
            "const it = document.querySelector({}); it?.scrollIntoView({{block: 'nearest'}});
             const box = it?.getBoundingClientRect();
             return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round).join(' ')",
            json!(selector)
        );
        eventually(&format!("{selector} is there"), || self.run(&script).is_string());
        let place = self.run(&script);
        let window = "search --onlyvisible --name '^Tidings$'";
        shell(&format!(
            "xdotool {window} mousemove --window %1 {} sleep 0.6 click --repeat 2 --delay 180 1 sleep 1",
            place.as_str().unwrap()
        ));
    }

    /// Picks the option with this value in the list with this name.
    #[track_caller]
    pub fn choose(&self, name: &str, value: &str) {
        let script = format!(
            "const it = document.querySelector(\"select[name='{name}']\"); if (!it) return false;
             it.value = '{value}'; return it.dispatchEvent(new Event('change', {{bubbles: true}}))"
        );
        eventually(&format!("{name} is there"), || self.run(&script) == true);
    }

    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) {
        let selector = format!("[name='{name}']");
        eventually(&format!("{name} can be filled"), || {
            let filled = self.runtime.block_on(async {
                let field = self.client.find(Locator::Css(&selector)).await?;
                field.clear().await?;
                field.send_keys(text).await
            });
            filled.is_ok()
        });
    }

    /// Types into whatever has the focus.
    pub fn press(&self, keys: &str) {
        let strokes =
            keys.chars().flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        let strokes = strokes.fold(KeyActions::new("keyboard".into()), KeyActions::then);
        self.runtime.block_on(self.client.perform_actions(strokes)).unwrap();
    }

    /// Returns once the view is drawn.
    pub fn go(&self, route: &str) {
        self.run(&format!("document.body.classList.add('loading'); location.hash = '#/{route}'"));
        eventually("it is drawn", || self.run("return document.body.className") == "");
    }

    pub fn value(&self, name: &str) -> Value {
        self.run(&format!("return document.querySelector(\"[name='{name}']\").value"))
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.runtime.block_on(self.client.clone().close());
    }
}
