//! Reads `stencilopt.toml`, and turns each setting into a command-line flag. So settings have the same names, values
//! and checks as the flags.
//!
//! A key at the top goes to each command that has that flag, and one in a table such as `[opt]` to that command alone.
//! The command line wins over a table, and a table over the top.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Response;
use crate::{Error, Problem};

const FILE_NAME: &str = "stencilopt.toml";

/// The options that say where the settings are.
#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct SettingsFlags {
    /// Take further options from this file [default: the nearest stencilopt.toml, from the current folder up]
    #[arg(long, global = true, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Read no stencilopt.toml
    #[arg(long, global = true, conflicts_with = "settings")]
    no_settings: bool,
}

impl SettingsFlags {
    fn path(self) -> Option<PathBuf> {
        let nearest = || std::env::current_dir().ok()?.ancestors().map(|it| it.join(FILE_NAME)).find(|it| it.exists());
        if self.no_settings { None } else { self.settings.or_else(nearest) }
    }
}

/// One key of the settings file, with its value.
struct Setting<'t> {
    /// The command in whose table the key is, or `None` for a key at the top.
    command: Option<&'t str>,
    key: &'t str,
    /// The key's bytes in the file.
    place: Range<usize>,
    value: &'t Spanned<DeValue<'t>>,
}

/// What is wrong with the settings file, and the bytes at fault.
type SettingError = (Problem, Range<usize>);

/// Parses a command line, after adding the flags from the settings file that the command line does not override.
pub(super) fn apply(cli: Command, arguments: Vec<OsString>) -> Result<ArgMatches, Response> {
    let given = cli.clone().get_matches_from(&arguments);
    let Some(path) = SettingsFlags::from_arg_matches(&given).expect("they are its own matches").path() else {
        return Ok(given);
    };
    let text = std::fs::read_to_string(&path).map_err(|error| Response::cannot("read", &path, &error))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    merge(&cli, arguments, &text, folder)
        .map(|arguments| cli.get_matches_from(arguments))
        .map_err(|(problem, place)| Response::refused(&path, &Error::at(problem, text.as_bytes(), place)))
}

/// Returns `arguments` with the flags for the settings in `text` added. `folder` is the settings file's folder.
fn merge(
    cli: &Command,
    mut arguments: Vec<OsString>,
    text: &str,
    folder: &Path,
) -> Result<Vec<OsString>, SettingError> {
    let table = DeTable::parse(text)
        .map_err(|error| (Problem::BadSetting(error.message().to_owned()), error.span().unwrap_or_default()))?;
    let mut given = cli.clone().get_matches_from(&arguments);
    for Setting { command: only, key, place, value } in settings(cli, table.get_ref()) {
        let owners = || cli.get_subcommands().filter(|command| only.is_none_or(|name| name == command.get_name()));
        if !owners().any(|command| flag(command, key).is_some()) {
            return Err((Problem::UnknownSetting(key.to_owned()), place));
        }
        let (name, matches) = given.subcommand().expect("a command is required");
        let Some((command, flag)) = owners().find(|it| it.get_name() == name).and_then(|it| Some((it, flag(it, key)?)))
        else {
            continue;
        };
        // A flag also overrides the settings that it excludes, as `-o` does `out-dir`.
        let groups = command.get_groups().filter(|&group| !group.clone().is_multiple());
        let rivals = groups.filter(|group| group.get_args().any(|id| id == flag.get_id())).flat_map(|it| it.get_args());
        let is_overridden =
            rivals.chain([flag.get_id()]).any(|id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine))
                || only.is_none() && table.get_ref().get(name).is_some_and(|own| own.get_ref().get(key).is_some());
        if is_overridden {
            continue;
        }
        let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
        arguments.splice(end..end, flags(flag, value, folder)?);
        given = cli.clone().try_get_matches_from(&arguments).map_err(|error| {
            let message = error.to_string();
            let cause = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
            (Problem::BadSetting(cause.to_owned()), value.span())
        })?;
    }
    Ok(arguments)
}

/// The keys of the commands' tables, and then those at the top.
fn settings<'t>(cli: &Command, top: &'t DeTable<'t>) -> Vec<Setting<'t>> {
    let mut settings = Vec::new();
    for entry @ (name, value) in top {
        let setting = |command, (key, value): (&'t Spanned<std::borrow::Cow<str>>, _)| Setting {
            command,
            key: key.get_ref(),
            place: key.span(),
            value,
        };
        match value.get_ref() {
            DeValue::Table(own) if cli.find_subcommand(&**name.get_ref()).is_some() => {
                settings.extend(own.iter().map(|entry| setting(Some(&**name.get_ref()), entry)))
            }
            _ => settings.push(setting(None, entry)),
        }
    }
    settings.sort_by_key(|setting| (setting.command.is_none(), setting.place.start));
    settings
}

/// The flag of `command` whose long name is `key`. A flag without a long name is found by its letter.
fn flag<'c>(command: &'c Command, key: &str) -> Option<&'c Arg> {
    command.get_arguments().find(|flag| match flag.get_long() {
        Some(long) => long == key,
        None => flag.get_short().is_some_and(|letter| key.chars().eq([letter])),
    })
}

/// Turns a setting into command-line arguments. A relative path is taken from `folder`, which holds the settings file.
fn flags(flag: &Arg, value: &Spanned<DeValue>, folder: &Path) -> Result<Vec<OsString>, SettingError> {
    let name = flag.get_long().map_or_else(|| format!("-{}", flag.get_short().unwrap_or('-')), |it| format!("--{it}"));
    let is_switch = matches!(flag.get_action(), ArgAction::SetTrue);
    let text: OsString = match value.get_ref() {
        DeValue::Boolean(is_on) if is_switch => return Ok(is_on.then(|| name.into()).into_iter().collect()),
        DeValue::Array(values) if matches!(flag.get_action(), ArgAction::Append) => {
            let each: Result<Vec<_>, _> = values.iter().map(|value| flags(flag, value, folder)).collect();
            return Ok(each?.concat());
        }
        // A program's bare name is looked up in `PATH`.
        DeValue::String(text) if flag.get_value_hint() == ValueHint::CommandName && !text.contains(['/', '\\']) => {
            (**text).into()
        }
        DeValue::String(text) if flag.get_value_hint() != ValueHint::Unknown => folder.join(&**text).into(),
        DeValue::String(text) if !is_switch => (**text).into(),
        DeValue::Integer(number) if !is_switch => number.to_string().into(),
        other => return Err((Problem::BadSetting(format!("`{name}` takes no {}", other.type_str())), value.span())),
    };
    Ok(vec![[name.into(), "=".into(), text].into_iter().collect()])
}
