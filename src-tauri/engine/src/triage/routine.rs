//! Edits that people and programs make to notes all day.

use std::sync::LazyLock;

use regex::Regex;

use crate::domain::Finding;

pub fn is_routine(finding: &Finding) -> bool {
    static TIMESTAMP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^((last|date)[ _-]?)?(updated|modified|edited|mod)([ _-]?(at|on))?:? [0-9a-z ,:./+-]{4,30}$|^(最后|最近)?(更新|修改)(时间|日期|于)")
            .expect("the pattern is valid")
    });
    let (now, boxes) = (&finding.cited.statement, ['☐', '☑']);
    let task = now.strip_prefix(boxes);
    let ticked = task.is_some()
        && finding.was.as_ref().is_some_and(|was| was.statement.strip_prefix(boxes) == task);
    ticked || TIMESTAMP.is_match(now)
}
