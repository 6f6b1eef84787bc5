//! How the system starts this app again: at login, and for a click on a notification.

use std::path::Path;

use auto_launch::{AutoLaunch, AutoLaunchBuilder, WindowsEnableMode};

use crate::{Args, Failure};

pub fn item(args: &Args) -> Result<AutoLaunch, Failure> {
    let words = command_line(args)?;
    let mut item = AutoLaunchBuilder::new();
    item.set_app_name("Tidings").set_app_path(&words[0]).set_args(&words[1..]);
    Ok(item.set_windows_enable_mode(WindowsEnableMode::CurrentUser).build()?)
}

/// The program and its arguments, each of which stays one word when they are joined by spaces.
pub fn command_line(args: &Args) -> std::io::Result<Vec<String>> {
    let mut words = vec![quoted(&std::env::current_exe()?)];
    if let Some(folder) = &args.data_dir {
        words.extend(["--data-dir".into(), quoted(&std::path::absolute(folder)?)]);
    }
    Ok(words)
}

fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(target_os = "macos") {
        // A launch agent has each word in an element of XML.
        path.replace('&', "&amp;").replace('<', "&lt;")
    } else if cfg!(windows) {
        // A backslash before the closing quote would escape it.
        format!("\"{path}{}\"", if path.ends_with('\\') { "." } else { "" })
    } else {
        // A desktop entry is unescaped twice: as a string, and as a command line.
        let escaped = path.chars().map(|it| match it {
            '\\' => r"\\\\".into(),
            '"' | '`' | '$' => format!(r"\\{it}"),
            '%' => "%%".into(),
            _ => String::from(it),
        });
        format!("\"{}\"", String::from_iter(escaped))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_spaces_and_signs_stays_one_word() {
        let expected = match std::env::consts::OS {
            "macos" => "R&amp;D 5% $a",
            "windows" => r#""R&D 5% $a""#,
            _ => r#""R&D 5%% \\$a""#,
        };
        assert_eq!(quoted(Path::new("R&D 5% $a")), expected);
    }
}
