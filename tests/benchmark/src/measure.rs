//! Programs, and what they cost.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Result;

const MIB: f64 = (1 << 20) as f64;

/// In seconds and MiB.
#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
    /// Only from [`Home::peak`].
    pub memory: f64,
}

/// A scratch folder with `notes/` and `data/` in it.
pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: impl AsRef<Path>, text: &str) -> Result {
        let path = self.path(relative);
        path.parent().map(std::fs::create_dir_all).transpose()?;
        Ok(std::fs::write(path, text)?)
    }

    /// A command line, split at spaces. Tidings' own programs are those beside this one.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ').map(|word| match std::env::current_exe() {
            Ok(own) if word.starts_with("tidings") => own.with_file_name(word),
            _ => word.into(),
        });
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).current_dir(self.0.path());
        command.env("TIDINGS_DATA_DIR", self.path("data")).stdout(Stdio::null());
        command
    }

    /// Linux starts a child's peak memory at its parent's, so GNU time stands in between.
    pub fn peak(&self, line: &str) -> Result<Cost> {
        let cost = self.run(&format!("time --quiet --format %M --output peak {line}"))?;
        let kib: f64 = std::fs::read_to_string(self.path("peak"))?.trim().parse()?;
        Ok(Cost { memory: kib / 1024.0, ..cost })
    }

    pub fn run(&self, line: &str) -> Result<Cost> {
        cost(&mut self.command(line))
    }

    /// The median cost of each command, when they take turns.
    pub fn race(&self, lines: [&str; 2], rounds: usize, by: fn(Cost) -> f64) -> Result<[f64; 2]> {
        let mut costs = [Vec::new(), Vec::new()];
        for _ in 0..rounds {
            for (line, costs) in lines.iter().zip(&mut costs) {
                costs.push(by(self.run(line)?));
            }
        }
        Ok(costs.map(median))
    }

    pub fn database(&self) -> Result<rusqlite::Connection> {
        Ok(rusqlite::Connection::open(self.path("data/tidings.db"))?)
    }

    pub fn number(&self, sql: &str) -> Result<f64> {
        Ok(self.database()?.query_row(sql, [], |row| row.get(0))?)
    }

    pub fn database_size(&self) -> Result<f64> {
        Ok(self.number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")?
            / MIB)
    }
}

fn cost(command: &mut Command) -> Result<Cost> {
    let started = Instant::now();
    let child = command.spawn().map_err(|cause| format!("{command:?}: {cause}"));
    let ended = child?.wait4()?;
    // 3 is a run that found a source unseen.
    if !matches!(ended.status.code(), Some(0 | 3)) {
        return Err(format!("{command:?}: {}", ended.status).into());
    }
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Cost { wall: started.elapsed().as_secs_f64(), cpu, memory: f64::NAN })
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Tidings rereads a file that is under two seconds old, and git one that is as old as its index.
pub fn settle() {
    std::thread::sleep(Duration::from_secs(3));
}

/// A program that stays, until this is dropped.
pub struct Resident(pub Child);

impl Resident {
    /// The sum of a field of `smaps_rollup` over the process tree, in MiB.
    pub fn memory(&self, field: &str) -> f64 {
        tree(self.0.id()).into_iter().map(|process| memory_of(process, field)).sum()
    }

    /// The share of one core that the process tree takes over `span`.
    pub fn load(&self, span: Duration) -> f64 {
        let ticks =
            || -> f64 { tree(self.0.id()).into_iter().map(|it| stat(it, 11) + stat(it, 12)).sum() };
        let before = ticks();
        std::thread::sleep(span);
        // A tick is a hundredth of a second, so this is a percentage.
        (ticks() - before) / span.as_secs_f64()
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn memory_of(process: u32, field: &str) -> f64 {
    let text = std::fs::read_to_string(format!("/proc/{process}/smaps_rollup")).unwrap_or_default();
    let line = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    line.and_then(|it| it.split_whitespace().next()?.parse().ok()).unwrap_or(0.0) / 1024.0
}

/// A number in `/proc/PID/stat`, counted from after the name.
fn stat(process: u32, at: usize) -> f64 {
    let text = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    text.rsplit(')')
        .next()
        .and_then(|it| it.split_whitespace().nth(at)?.parse().ok())
        .unwrap_or(0.0)
}

fn tree(root: u32) -> Vec<u32> {
    let all = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = all.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let children = all.filter(|&process| stat(process, 1) == f64::from(root));
    children.flat_map(tree).chain([root]).collect()
}
