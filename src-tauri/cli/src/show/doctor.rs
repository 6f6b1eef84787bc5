use tidings_engine::api::Check;
use tidings_engine::language::value;

use crate::output::Text;

pub fn checks(checks: &[Check]) -> Text {
    let rows = checks.iter().map(|it| [it.name.into(), value(it.state), it.message.clone()]);
    let mut text = Text::default();
    text.table([t!("Check"), t!("State"), t!("Found")], rows);
    text
}
