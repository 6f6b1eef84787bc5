//! Which files are notes, by their names.

use std::path::Path;
use std::sync::LazyLock;

use globset::{GlobBuilder, GlobSet};
use regex::Regex;

use crate::base::file::{local_path, unquoted};
use crate::domain::{Folder, PUBLISHED_ENDING};
use crate::source::readers;

/// What sync tools append to the name of a file that they have not downloaded.
const PLACEHOLDERS: [&str; 4] = ["icloud", "nextcloud", "owncloud", "cloud"];

/// The bins, snapshots and indexes of systems, network drives, sync tools and notes apps.
const STORES: [&str; 17] = [
    "$RECYCLE.BIN",
    "RECYCLER",
    "System Volume Information",
    "lost+found",
    "__MACOSX",
    "Network Trash Folder",
    "#recycle",
    "#snapshot",
    "@eaDir",
    "@sharesnap",
    "@Recycle",
    "@Recently-Snapshot",
    "files_trashbin",
    "files_versions",
    "_gsdata_",
    "_v_recycle_bin",
    "vx_recycle_bin",
];

/// Those whose names a user might choose too, each after the app's folder that holds it.
const STORES_IN: [(&str, &str); 2] = [("logseq", "bak"), ("logseq", "version-files")];

#[derive(Debug, PartialEq, Eq)]
pub enum Name<'a> {
    Note,
    /// Stands in for the note of this name.
    Placeholder(&'a str),
    Other,
}

pub fn classify(name: &str) -> Name<'_> {
    let Some((stem, extension)) = name.rsplit_once('.') else { return Name::Other };
    let is_placeholder = PLACEHOLDERS.iter().any(|known| known.eq_ignore_ascii_case(extension));
    let hidden_note = stem.trim_start_matches('.');
    if is_placeholder && classify(hidden_note) == Name::Note {
        Name::Placeholder(hidden_note)
    } else if readers::of(name).is_some()
        && !is_private(name)
        && !is_conflict_copy(name)
        && !name.ends_with(PUBLISHED_ENDING)
    {
        Name::Note
    } else {
        Name::Other
    }
}

/// The extension of a file that a user would see and that has no reader. It is empty if there is none.
pub fn other_kind(name: &str) -> Option<String> {
    if readers::of(name).is_some() || is_private(name) || classify(name) != Name::Other {
        return None;
    }
    let extension = name.rsplit_once('.').map(|(_, it)| it);
    let is_plain = |it: &&str| it.len() <= 8 && it.bytes().all(|b| b.is_ascii_alphanumeric());
    Some(extension.filter(is_plain).unwrap_or_default().to_ascii_lowercase())
}

/// Hidden files and folders, editors' temporary files, and the folders that systems and apps keep.
fn is_private(name: &str) -> bool {
    name.starts_with(['.', '~']) || STORES.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// Whether the file or folder with this key is private, or is in a folder that is.
pub fn is_out_of_bounds(key: &str) -> bool {
    let mut parent = "";
    key.split('/').any(|name| {
        is_private(name) || STORES_IN.contains(&(std::mem::replace(&mut parent, name), name))
    })
}

/// Whether a note can have this key.
pub fn is_note(key: &str) -> bool {
    !is_out_of_bounds(key) && key.rsplit('/').next().is_some_and(|it| classify(it) == Name::Note)
}

/// As Dropbox, Nextcloud, Syncthing, Obsidian, Seafile, Synology, Nutstore and Baidu name them.
fn is_conflict_copy(name: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\(.*(conflicted copy|case conflict|sfconflict).*\)|[\[(]conflict(ed)?( [0-9][^)]*)?[\])]|\.sync-conflict-|_conflict-[0-9]{8}|[0-9]_conflict\.|-nsconflict-|冲突的?副本|[(（]冲突文件")
            .expect("the pattern is valid")
    });
    let has_the_word = name.as_bytes().windows(8).any(|it| it.eq_ignore_ascii_case(b"conflict"));
    (has_the_word || (!name.is_ascii() && name.contains("冲突")))
        && PATTERN.is_match(&name.to_lowercase())
}

/// Include and exclude globs. As in `.gitignore`, one without a slash matches at any depth, and one
/// that matches a folder matches all that is in it.
pub struct Filter {
    include: GlobSet,
    exclude: GlobSet,
}

impl Filter {
    pub fn of(Folder { path, include, exclude }: &Folder) -> Result<Self, String> {
        let set = |globs| {
            compile(path, globs).map_err(|cause| t!("A pattern cannot be used: {cause}.", cause))
        };
        Ok(Self { include: set(include)?, exclude: set(exclude)? })
    }

    pub fn excludes(&self, key: &str) -> bool {
        !self.exclude.is_empty() && self.exclude.is_match(key)
    }

    pub fn admits(&self, key: &str) -> bool {
        (self.include.is_empty() || self.include.is_match(key)) && !self.excludes(key)
    }
}

/// A backslash parts folders, except where Unix has it make the next character plain.
fn with_slashes(glob: &str) -> String {
    let mut characters = glob.chars().peekable();
    let mut written = String::new();
    while let Some(character) = characters.next() {
        let is_escaped =
            |next: &char| character == '\\' && cfg!(unix) && r"*?[]{}\ ".contains(*next);
        match characters.next_if(is_escaped) {
            Some(escaped) => written.extend([character, escaped]),
            None => written.push(if character == '\\' { '/' } else { character }),
        }
    }
    written
}

/// For a glob that is the whole path of something in `root`, the glob that begins at `root`.
fn within(root: &Path, glob: &str) -> Option<String> {
    let is_whole = Path::new(glob).is_absolute() || Path::new(glob).starts_with("~");
    let path = local_path(glob).ok().filter(|_| is_whole)?;
    let mut steps = path.iter();
    let is_next = |step| steps.next().is_some_and(|own| own.eq_ignore_ascii_case(step));
    root.iter().all(is_next).then(|| format!("./{}", steps.as_path().display()))
}

fn compile(root: &Path, globs: &[String]) -> Result<GlobSet, globset::Error> {
    let mut set = GlobSet::builder();
    let typed = globs.iter().map(|glob| unquoted(glob).trim());
    for glob in typed.flat_map(|glob| within(root, glob).into_iter().chain([glob.into()])) {
        let glob = with_slashes(&glob);
        let glob = glob.trim_end_matches('/');
        let anchor = if glob.contains('/') { "" } else { "**/" };
        let glob = glob.trim_start_matches("./").trim_start_matches('/');
        for glob in [format!("{anchor}{glob}"), format!("{anchor}{glob}/**")] {
            set.add(
                GlobBuilder::new(&glob).case_insensitive(true).literal_separator(true).build()?,
            );
        }
    }
    set.build()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_told_from_what_tools_leave_beside_them() {
        for name in [
            "a.md",
            "A.MD",
            "b.Txt",
            "c.markdown",
            "conflict resolution.md",
            "#1 idea.md",
            "冲突处理.md",
        ] {
            assert_eq!(classify(name), Name::Note, "{name}");
        }
        for name in [
            "a.exe",
            "md",
            ".#a.md",
            "._a.md",
            "a.md~",
            "#a.md#",
            "~$a.md",
            ".a.md.swp",
            "a.md.tmp",
            "a (Li's conflicted copy 2031-01-02).md",
            "a.sync-conflict-20310102-101010-ABCDEFG.md",
            "a (conflict).md",
            "a_conflict-20310102-101010.md",
            "a (李的冲突副本 2031-01-02).md",
        ] {
            assert_eq!(classify(name), Name::Other, "{name}");
        }
        assert_eq!(classify(".a.md.icloud"), Name::Placeholder("a.md"));
    }

    #[test]
    fn an_apps_own_copies_are_no_notes() {
        let copies = ["a/logseq/bak/b.md", "logseq/version-files/b.md", "a/#recycle/b.md"];
        assert!(!copies.into_iter().any(is_note));
        assert!(
            ["backup/a.md", "bak/a.md", "logseq/a.md", "recycle/a.md"].into_iter().all(is_note)
        );
    }

    fn filter(include: &[&str], exclude: &[&str]) -> Filter {
        let [include, exclude] =
            [include, exclude].map(|it| it.iter().map(|&it| it.into()).collect());
        Filter::of(&Folder { path: std::env::temp_dir().join("notes"), include, exclude }).unwrap()
    }

    #[test]
    fn a_folder_is_excluded_however_its_path_is_written() {
        let whole = std::env::temp_dir().join("NOTES").join("private").display().to_string();
        let quoted = format!("\"{whole}\"");
        for glob in [r"private\", r".\private", r"\private\", r"private\a.md", &whole, &quoted] {
            let filter = filter(&[], &[glob]);
            assert!(!filter.admits("private/a.md") && filter.admits("public/a.md"), "{glob}");
        }
        assert_eq!(filter(&[], &[r"private\*.md"]).admits("private/a.md"), cfg!(unix));
        assert_eq!(filter(&[], &[r"\[a\].md"]).excludes("[a].md"), cfg!(unix));
    }

    #[test]
    fn globs_work_as_in_gitignore() {
        let filter = filter(&["*.md"], &["drafts/", "db/*.md"]);
        assert!(
            ["a.MD", "x/y/a.md", "x/db/a.md", "db/x/a.md"].iter().all(|key| filter.admits(key))
        );
        assert!(
            !["a.txt", "drafts/a.md", "x/Drafts/y/a.md", "db/a.md"]
                .iter()
                .any(|key| filter.admits(key))
        );
    }
}
