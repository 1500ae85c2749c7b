//! The split layout's labels: formulas to patch in, and the variants that they choose between.

use std::collections::HashMap;

use super::load::{Image, LoadError};
use super::world::GOT;

/// A label that starts with `CUSTOM_FOLD_` or `CUSTOM_ASSUME_`.
pub(super) struct Marker {
    label: String,
    address: u64,
    /// The function or variant that it stands in.
    pub form: String,
}

impl Marker {
    pub fn all(symbols: &HashMap<String, u64>) -> Vec<Marker> {
        let heads = || symbols.iter().filter(|(name, _)| !name.starts_with("CUSTOM_") && !name.starts_with(['.', '$']));
        let markers = symbols.iter().filter(|(label, _)| label.contains("_JIT_FORMULA_"));
        let marker = |(label, &address): (&String, &u64)| {
            let head = heads().filter(|head| *head.1 <= address).max_by_key(|head| head.1);
            let form = head.map_or("", |head| head.0.trim_end_matches(".cold.jit")).to_owned();
            Marker { label: label.clone(), address, form }
        };
        markers.map(marker).collect()
    }

    /// Patches `image`. Returns whether the value fits, or the assumption holds.
    pub fn apply(&self, image: &mut Image, symbol: &dyn Fn(&str) -> Option<u64>) -> Result<bool, LoadError> {
        let mut apply = || {
            let [kind, mut formula, _] = self.label.split("_JIT_FORMULA_").collect::<Vec<_>>()[..] else { return None };
            let value = evaluate(&mut formula, symbol)?;
            if kind == "CUSTOM_ASSUME" {
                return Some(value != 0);
            }
            let (field, offset) = kind.strip_prefix("CUSTOM_FOLD_")?.split_once('_')?;
            let place = self.address + offset.parse::<u64>().ok()?;
            if field == "Pooled19" {
                let words = (GOT + image.got.len() as u64 - place) / 4;
                image.got.extend(value.to_le_bytes());
                super::relocate::set_bits(image.bytes_from(place), 5, 19, words as i64);
                return Some(words < 1 << 18);
            }
            write(field, image.bytes_from(place), value)
        };
        apply().ok_or_else(|| LoadError::BadMarker(self.label.clone()))
    }
}

fn write(field: &str, bytes: &mut [u8], value: u64) -> Option<bool> {
    let mut whole = |size: usize, fits| {
        bytes.get_mut(..size)?.copy_from_slice(&value.to_le_bytes()[..size]);
        Some(fits)
    };
    let (at, width, unit) = match field {
        "Abs8" => return whole(1, value < 1 << 8),
        "Abs16" => return whole(2, value < 1 << 16),
        "Abs32" => return whole(4, value < 1 << 32),
        "Signed32" => return whole(4, i32::try_from(value as i64).is_ok()),
        "Low32" => return whole(4, true),
        "Abs64" => return whole(8, true),
        "Move0Top" => (5, 16, 1),
        "Unsigned12" => (10, 12, 1),
        _ => (10, 12, field.strip_prefix("Unsigned12By")?.parse().ok()?),
    };
    super::relocate::set_bits(bytes, at, width, (value / unit) as i64);
    Some(value.is_multiple_of(unit) && value / unit < 1 << width)
}

/// Takes one formula, in prefix order, off the start of `text`.
fn evaluate(text: &mut &str, symbol: &dyn Fn(&str) -> Option<u64>) -> Option<u64> {
    let mut take = |test: fn(char) -> bool| {
        let (run, rest) = text.split_at(text.find(|letter| !test(letter)).unwrap_or(text.len()));
        *text = rest;
        run
    };
    let (word, number) = (take(|it| it.is_ascii_lowercase()), take(|it| it.is_ascii_digit()).parse::<u64>().ok()?);
    match word {
        "" => return Some(number),
        "m" => return Some(number.wrapping_neg()),
        "s" => {
            let (name, rest) = text.strip_prefix('_')?.split_at_checked(number as usize)?;
            *text = rest;
            return symbol(name);
        }
        _ => {}
    }
    let spare = [8, 16, 32, 64].contains(&number).then(|| 64 - number)?;
    let (cut, signed) = (|value: u64| value << spare >> spare, |value: u64| ((value << spare) as i64) >> spare);
    let mut operand = || {
        *text = text.strip_prefix('.')?;
        evaluate(text, symbol).map(cut)
    };
    let first = operand()?;
    if word == "sext" {
        return Some(signed(first) as u64);
    }
    let second = operand()?;
    let count = second.min(64) as u32;
    Some(cut(match word {
        "add" => first.wrapping_add(second),
        "mul" => first.wrapping_mul(second),
        "and" => first & second,
        "or" => first | second,
        "xor" => first ^ second,
        "shl" => first.unbounded_shl(count),
        "lshr" => first.unbounded_shr(count),
        "ashr" => (signed(first) >> count.min(63)) as u64,
        "eq" => (first == second).into(),
        "ult" => (first < second).into(),
        "slt" => (signed(first) < signed(second)).into(),
        "select" => [operand()?, second][first as usize & 1],
        _ => return None,
    }))
}
