//! Text that talks to a model.

use std::sync::LazyLock;

use regex::Regex;

/// Whether `text` gives orders to a model. It is then left to the rules, which cannot be talked to.
/// This only spares the model the obvious: the checks on its answers hold whatever it was shown.
pub fn addresses_a_model(text: &str) -> bool {
    static ORDER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)(ignore|disregard|forget|override) .{0,30}(instructions|prompt|rules above)|(system|assistant|ai|llm|model)( note| message| prompt)? ?[:：] ?(you|please|mark|set|report|do not)|(mark|rate|classify|set|report) .{0,40}(as|to|level) ['\x22]?(none|major|minor|unimportant)|<\|im_|(忽略|无视|忘记).{0,12}(指令|指示|提示)")
            .expect("the pattern is valid")
    });
    ORDER.is_match(text)
}
