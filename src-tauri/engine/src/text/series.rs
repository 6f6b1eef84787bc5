//! Series, such as daily reports, numbered issues and journals. Each instalment speaks of its own
//! day, so a reading in one neither repeats nor corrects a reading in another.

use std::sync::LazyLock;

use regex::Regex;

use super::cue::mentions;
use super::{LEXICON, is_cjk};

/// A title or a note's path, taken apart into what a series keeps and what it counts up.
#[derive(Debug)]
pub struct Instalment {
    whole: String,
    /// Its dates and serial numbers.
    marks: Vec<String>,
    /// The letters before the first mark, figure or subtitle.
    name: String,
    /// All the letters outside the marks.
    letters: String,
    is_periodical: bool,
    is_minutes: bool,
}

impl Instalment {
    pub fn new(title: &str) -> Self {
        let (series, whole) = (&LEXICON.series, title.to_lowercase().replace('_', "-"));
        let rest = MARK.replace_all(&whole, "|");
        let letters = |text: &str| String::from_iter(text.chars().filter(|c| c.is_alphabetic()));
        let ends_name = |c: char| c.is_ascii_digit() || ":：|｜–—(（".contains(c);
        let name = rest.split(ends_name).find(|it| it.contains(char::is_alphabetic));
        Self {
            marks: MARK.find_iter(&whole).map(|it| it.as_str().to_owned()).collect(),
            name: letters(name.unwrap_or_default()),
            letters: letters(&rest),
            is_periodical: mentions(&whole, &series.periodicals),
            is_minutes: mentions(&whole, &series.meetings),
            whole,
        }
    }

    /// `title` in lower case, without its dates and serial numbers.
    pub fn unmarked(title: &str) -> String {
        MARK.replace_all(&title.to_lowercase(), ",").into_owned()
    }

    /// Whether two entries of one feed with these titles are of one series.
    pub fn is_entry_beside(&self, other: &Self) -> bool {
        let is_namesake = self.name == other.name;
        let are_periodical = self.is_periodical && other.is_periodical;
        (self.whole == other.whole && !self.whole.is_empty())
            || (is_namesake && are_periodical)
            || (self.is_dated_apart_from(other) && (is_namesake || are_periodical))
    }

    /// Whether two notes in these places are of one journal. Minutes are not: a later meeting may
    /// well undo what an earlier one settled.
    pub fn is_note_beside(&self, other: &Self) -> bool {
        self.is_dated_apart_from(other)
            && !(self.is_minutes || other.is_minutes)
            && (self.letters == other.letters || (self.is_periodical && other.is_periodical))
    }

    fn is_dated_apart_from(&self, other: &Self) -> bool {
        !self.marks.is_empty() && !other.marks.is_empty() && self.marks != other.marks
    }

    /// Grows from one instalment of a series to the next, as far as figures and months show.
    pub fn position(&self) -> Vec<u64> {
        let marks = self.marks.join(" ");
        let figures = marks.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        let (years, others): (Vec<_>, _) = figures.partition(|it: &u64| (1900..2100).contains(it));
        let months = LEXICON.dates.months.iter().filter(|(_, names)| mentions(&marks, names));
        years.into_iter().chain(months.filter_map(|it| it.0.parse().ok())).chain(others).collect()
    }
}

static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let dates = &LEXICON.dates;
    let names = || dates.months.values().flat_map(|it| it.iter()).filter(|it| !it.contains(is_cjk));
    let month = Vec::from_iter(names()).join("|");
    let sure = Vec::from_iter(names().filter(|it| !dates.doubtful_months.has(it))).join("|");
    let day = format!("[0-9]{{1,4}}{}?", LEXICON.numbers.ordinal_endings.pattern());
    let figures = r"(19|20)[0-9]{2}([-./\ ][0-9]{1,2}){1,2}\b | (19|20)[0-9]{6,12}
        | \b[0-9]{1,2}[-./][0-9]{1,2}[-./][0-9]{2,4} | \b[0-9]{1,2}[/:][0-9]{1,2}\b
        | \b[0-9]{2}-[0-9]{2}\b | \#\ ?[0-9]+ | \b(w[0-9]{1,2}|q[1-4])\b";
    let named = format!(
        r"\b( {day}[-./\ ]*({month})([-./,\ ]+{day})* | ({month})([-./,\ ]+{day})+ | {sure} )\b"
    );
    let own = format!("(?x:{figures} | {named})").replace(r"\b", r"(?-u:\b)");
    Regex::new(&format!("{own}|{}", LEXICON.series.marks)).expect("the pattern is valid")
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_of_a_series_by_their_dates_numbers_or_name() {
        for (one, other, expected) in [
            ("River report for 27 December", "River report for 28 December", true),
            ("Pollen on Monday", "Pollen on Tuesday", true),
            ("Harbor #12: Queues", "Harbor #13: Logs", true),
            ("Harbor Weekly 12", "Harbor Weekly 13", true),
            ("Daily brief: calm seas", "Daily brief: a storm", true),
            ("Snow report", "Snow report", true),
            ("12月27日水情", "12月28日水情", true),
            ("港湾通讯第十二期：队列", "港湾通讯第十三期：日志", true),
            ("A seat costs $20", "A seat costs $35", false),
            ("Harbor has a monthly plan", "Harbor raises its monthly price", false),
            ("Launch on 3 May", "Harbor slips to 7 June", false),
        ] {
            assert_eq!(
                Instalment::new(one).is_entry_beside(&Instalment::new(other)),
                expected,
                "{one}"
            );
        }
    }

    #[test]
    fn notes_are_of_a_journal_if_only_their_dates_differ() {
        for (one, other, expected) in [
            ("log/2031/05/03.md", "log/2031/05/04.md", true),
            ("2031_05_03.md", "2031_05_04.md", true),
            ("bees/2031-W18.md", "bees/2031-W19.md", true),
            ("May 3rd, 2031.md", "June 4th, 2031.md", true),
            ("diary/03.05.2031 rain.md", "diary/04.05.2031 sun.md", true),
            ("体重/五月三日.md", "体重/五月四日.md", true),
            ("meetings/2031-05-03.md", "meetings/2031-05-10.md", false),
            ("clips/2031-05-03.md", "papers/2031-05-04.md", false),
            ("harbor.md", "daily/2031-05-04.md", false),
        ] {
            assert_eq!(
                Instalment::new(one).is_note_beside(&Instalment::new(other)),
                expected,
                "{one}"
            );
        }
    }

    #[test]
    fn a_later_instalment_has_a_greater_position() {
        for (earlier, later) in
            [("#9", "#10"), ("30 April", "2 May"), ("Dec 31, 2030", "Jan 1, 2031")]
        {
            assert!(Instalment::new(earlier).position() < Instalment::new(later).position());
        }
    }
}
