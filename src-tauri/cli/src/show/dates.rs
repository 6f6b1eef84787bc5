use tidings_engine::api::ComingDate;

use crate::output::Text;

pub fn dates(dates: &[ComingDate]) -> Text {
    if dates.is_empty() {
        return Text::from("No dates are coming.");
    }
    let row = |it: &ComingDate| {
        [
            it.id.to_string(),
            it.when(),
            it.days_left.to_string(),
            it.reminders.to_string(),
            it.watch.clone(),
            it.cited.text.clone(),
        ]
    };
    let mut text = Text::default();
    text.table(["Id", "Date", "Days", "Reminders", "Watch", "Text"], dates.iter().map(row));
    text
}
