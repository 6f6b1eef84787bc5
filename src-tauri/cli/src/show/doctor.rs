use tidings_engine::api::Check;

use crate::output::Text;

pub fn checks(checks: &[Check]) -> Text {
    let rows = checks.iter().map(|it| [it.name.into(), it.state.to_string(), it.message.clone()]);
    let mut text = Text::default();
    text.table(["Check", "State", "Found"], rows);
    text
}
