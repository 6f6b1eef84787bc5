//! Names the rows of a list by the fields that describe them, so that a row keeps its name while
//! its values change and other rows come and go.

use std::collections::{HashMap, HashSet};

use super::role::PHRASE_LIMIT;
use super::stamp::{Time, is_minted};
use super::{Key, Role};
use crate::text::{LEXICON, clip};

/// The most fields that are tried for a name.
const COLUMN_LIMIT: usize = 8;

/// How many of a column's values show its role.
const SAMPLE: usize = 8;

/// The names and values of a row's fields. An object's fields have their paths, as in `plan.name`.
pub type Fields = Vec<(String, String)>;

/// A list of rows, and what each of their fields is for.
pub struct Naming<'a> {
    rows: usize,
    /// Best first.
    columns: Vec<Column<'a>>,
}

struct Column<'a> {
    name: &'a str,
    role: Role,
    /// By row. An empty value is none.
    values: HashMap<usize, &'a str>,
    variety: usize,
}

impl<'a> Naming<'a> {
    /// `list` is the name of the field that holds the rows.
    pub fn new(list: &str, rows: &'a [Fields]) -> Self {
        let (mut places, mut cells) = (HashMap::new(), Vec::new());
        for (at, row) in rows.iter().enumerate() {
            for (name, value) in row.iter().filter(|(_, value)| !value.is_empty()) {
                let place = *places.entry(name).or_insert_with(|| {
                    cells.push((name.as_str(), HashMap::new()));
                    cells.len() - 1
                });
                cells[place].1.insert(at, value.as_str());
            }
        }
        let mut names = cells.iter().map(|(name, _)| *name).chain([list]);
        let is_ranking = names.any(|name| Key::new(name).has(&LEXICON.keys.rankings));
        let columns = cells.into_iter().map(|(name, it)| Column::new(name, it, is_ranking));
        let mut columns = Vec::from_iter(columns);
        // Where rows have only dates and figures, any of which may move, even a serial id is steadier.
        let is_moving = |it: &Column| {
            it.role > Role::Detail || it.values.values().all(|it| Time::of(it).is_some())
        };
        if columns.iter().all(|it| it.role > Role::Text && is_moving(it)) {
            columns.iter_mut().filter(|it| is_surrogate(it.name)).for_each(|it| it.role = Role::Id);
        }
        columns.sort_by_cached_key(Column::rank);
        Self { rows: rows.len(), columns }
    }

    /// The same, with the field `id` used only for rows that no words tell apart.
    pub fn apart_from(mut self, id: &str) -> Self {
        for column in self.columns.iter_mut().filter(|it| it.name == id && is_surrogate(id)) {
            column.role = Role::Position;
        }
        self.columns.sort_by_key(|it| it.role);
        self
    }

    /// The fields that only count the rows or give them made-up ids, where something better
    /// tells them apart.
    pub fn bookkeeping(&self) -> Vec<&'a str> {
        let has_words = self.columns.iter().any(Column::is_wordy);
        let has_ids = self.columns.iter().any(|it| it.role == Role::Id || is_surrogate(it.name));
        let is_made_up = |it: &&Column| match is_surrogate(it.name) {
            true => has_words && it.values.values().all(|value| is_minted(value)),
            false => (has_words || has_ids) && it.role == Role::Position,
        };
        self.columns.iter().filter(is_made_up).map(|it| it.name).collect()
    }

    /// All that describes a row, which outlasts any change in the other rows.
    pub fn description(&self, row: usize) -> String {
        let named =
            self.columns.first().filter(|it| it.role == Role::Name && it.variety == self.rows);
        let mut columns = match named {
            Some(column) => vec![column],
            None => Vec::from_iter(self.tried().filter(|it| it.role.describes())),
        };
        columns.sort_by_key(|it| it.name);
        Vec::from_iter(columns.iter().filter_map(|it| it.part(row))).join(", ")
    }

    /// Each row's name. It takes in further fields only while another row has the same.
    pub fn names(&self) -> Vec<String> {
        let mut parts = vec![Vec::new(); self.rows];
        let mut alike = vec![Vec::from_iter(0..self.rows)];
        let best = self.columns.first().map(|it| it.role);
        for (at, column) in self.tried().enumerate() {
            let is_due = match column.role {
                Role::Subject | Role::Start => matches!(best, Some(Role::Subject | Role::Start)),
                role => at == 0 && role <= Role::Text,
            };
            let split = |rows: Vec<usize>| {
                let groups = column.split(&rows);
                if is_due || groups.len() > 1 {
                    rows.into_iter().for_each(|row| parts[row].extend(column.part(row)));
                }
                groups
            };
            alike = alike.into_iter().flat_map(split).collect();
        }
        parts.into_iter().map(|parts| parts.join(", ")).collect()
    }

    fn tried(&self) -> impl Iterator<Item = &Column<'a>> {
        self.columns.iter().take(COLUMN_LIMIT).filter(|it| it.role != Role::Stamp)
    }
}

impl<'a> Column<'a> {
    fn new(name: &'a str, values: HashMap<usize, &'a str>, is_ranking: bool) -> Self {
        let variety = HashSet::<&&str>::from_iter(values.values()).len();
        let mut column = Self { name, role: Role::Position, values, variety };
        let key = Key::new(name);
        let may_count = is_surrogate(name) || (key.is(&LEXICON.keys.ordinals) && !is_ranking);
        if !(may_count && column.counts_rows()) {
            // The same few values, in any order of the rows.
            let mut sample = Vec::from_iter(column.values.values());
            sample.sort_unstable();
            let role = sample.into_iter().take(SAMPLE).map(|it| Role::of(name, it)).max();
            // An object's fields may describe that object, as an author's name does.
            let best = if name.contains('.') { Role::Detail } else { Role::Name };
            column.role = role.unwrap_or(Role::Value).max(best);
        }
        column
    }

    /// Whether it numbers the rows from 0 or 1, with few gaps.
    fn counts_rows(&self) -> bool {
        let rows = self.values.len();
        let is_low = |value: &&str| value.parse().is_ok_and(|it: usize| it <= rows + rows / 2);
        self.variety == rows && self.values.values().all(is_low)
    }

    fn is_wordy(&self) -> bool {
        self.role <= Role::Detail && self.role != Role::Id
    }

    /// Words that differ from row to row are names. Figures that recur are steps, such as weights.
    fn rank(&self) -> (Role, usize) {
        let key = Key::new(self.name);
        let within = match self.role {
            Role::Name => LEXICON.keys.names.iter().position(|it| it == key.as_str()),
            Role::Id => LEXICON.keys.ids.iter().position(|it| it == key.as_str()),
            Role::Text | Role::Detail => Some(usize::MAX - 1 - self.variety),
            Role::Figure => Some(self.variety),
            _ => None,
        };
        (self.role, within.map_or(0, |it| it + 1))
    }

    fn split(&self, rows: &[usize]) -> Vec<Vec<usize>> {
        let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
        rows.iter().for_each(|row| groups.entry(self.values.get(row)).or_default().push(*row));
        groups.into_values().collect()
    }

    /// What it adds to a row's name. A bare figure would not say what it counts.
    fn part(&self, row: usize) -> Option<String> {
        let value = *self.values.get(&row)?;
        Some(match self.role {
            Role::Detail if !value.contains("://") => clip(value, PHRASE_LIMIT),
            role if role >= Role::Figure && !is_surrogate(self.name) => {
                format!("{} {value}", self.name)
            }
            _ => value.to_owned(),
        })
    }
}

/// Whether a field of this name has an id that means nothing outside its database, as a SKU does.
fn is_surrogate(name: &str) -> bool {
    ["id", "_id", "uid", "uuid", "guid"].iter().any(|it| it.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(rows: &str) -> String {
        let field = |it: &str| it.split_once('=').map(|(a, b)| (a.to_owned(), b.to_owned()));
        let rows =
            Vec::from_iter(rows.split("; ").map(|it| it.split(' ').filter_map(field).collect()));
        Naming::new("rows", &rows).names().join("; ")
    }

    #[test]
    fn a_row_is_named_by_what_describes_it() {
        for (rows, expected) in [
            ("max=10 name=seats; max=3 name=sites", "seats; sites"),
            (
                "country=FR kg=1 price=8; country=FR kg=5 price=9; country=DE kg=1 price=7",
                "FR, kg 1; FR, kg 5; DE",
            ),
            (
                "day=Mon free=true from=09:00; day=Tue free=false from=09:00",
                "Mon, 09:00; Tue, 09:00",
            ),
            ("id=1 course=Pottery fee=£95; id=2 course=Welsh fee=£60", "Pottery; Welsh"),
            (
                "序号=1 发车=07:00 终点=东湖; 序号=2 发车=08:30 终点=西山",
                "东湖, 07:00; 西山, 08:30",
            ),
            ("max_kg=1 price=8; max_kg=5 price=14", "max_kg 1; max_kg 5"),
            ("name=Python releaseCycle=3.9; name=CPython releaseCycle=3.8", "3.9; 3.8"),
            ("input=20 output=40", ""),
        ] {
            assert_eq!(names(rows), expected, "{rows}");
        }
    }
}
