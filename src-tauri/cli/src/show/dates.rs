use tidings_engine::api::ComingDate;
use tidings_engine::language::value;

use crate::output::Text;

pub fn dates(dates: &[ComingDate]) -> Text {
    if dates.is_empty() {
        return Text::from(t!("No dates are coming."));
    }
    let row = |it: &ComingDate| {
        [
            it.id.to_string(),
            it.when(),
            it.days_left.to_string(),
            value(it.reminders),
            it.watch.clone(),
            it.cited.text.clone(),
        ]
    };
    let mut text = Text::default();
    text.table(
        ["ID", t!("Date"), t!("Days"), t!("Reminders"), t!("Watch"), t!("Text")],
        dates.iter().map(row),
    );
    text
}
