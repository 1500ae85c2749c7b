//! The tables as JSON. docs/tables.md has the schema.

use std::fmt::{self, Result, Write};

use stencilopt_runtime::tables::Field;

use super::text::{push_hex, push_indented};
use crate::Convention;
use crate::tables::extract::{
    Blob, FormBody, Input, PARTS, Parameter, Patch, PatchValue, StencilTable, Tables, VariantCondition,
};
use crate::value::formula::Step;

/// Displays a string as a JSON string literal.
struct JsonString<'a>(&'a str);

impl fmt::Display for JsonString<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' | '\0'..' ' => write!(f, "\\u{:04x}", character as u32)?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}

/// Prints `items` between `brackets`, each on its own line indented to `depth`, or all on one line if `depth` is 0.
fn list<T>(
    out: &mut String,
    brackets: [char; 2],
    depth: usize,
    items: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut String, T) -> Result,
) -> Result {
    out.push(brackets[0]);
    let mut is_empty = true;
    for item in items {
        match (is_empty, depth) {
            (true, 0) => {}
            (false, 0) => out.push_str(", "),
            _ => write!(out, "{}\n{:2$}", if is_empty { "" } else { "," }, "", 2 * depth)?,
        }
        print(out, item)?;
        is_empty = false;
    }
    if !is_empty && depth > 0 {
        write!(out, "\n{:1$}", "", 2 * depth - 2)?;
    }
    out.write_char(brackets[1])
}

const ARRAY: [char; 2] = ['[', ']'];

fn lower(name: impl fmt::Debug) -> String {
    format!("{name:?}").to_ascii_lowercase()
}

pub fn print(tables: &Tables, out: &mut String) -> Result {
    // A reader of version 1 would ignore a constant's patches, so tables that have any are version 2.
    let version = if tables.constants.iter().all(|constant| constant.patches.is_empty()) { 1 } else { 2 };
    write!(out, "{{\n  \"version\": {version},\n  \"target\": \"{}\",\n  \"fields\": ", tables.target)?;
    let of_stencils = || tables.stencils.iter().flat_map(StencilTable::bodies).flat_map(|body| &body.patches);
    let patches = || of_stencils().chain(tables.constants.iter().flat_map(|constant| &constant.patches));
    let used = Field::ALL.iter().filter(|&&field| patches().any(|patch| patch.field == field));
    list(out, ['{', '}'], 2, used, |out, &it| field(out, it))?;
    out.push_str(",\n  \"hosts\": ");
    list(out, ARRAY, 2, &tables.hosts, |out, host| write!(out, "{}", JsonString(&host.name)))?;
    out.push_str(",\n  \"weak_hosts\": ");
    let weak = tables.hosts.iter().filter(|host| host.is_weak);
    list(out, ARRAY, 2, weak, |out, host| write!(out, "{}", JsonString(&host.name)))?;
    out.push_str(",\n  \"constants\": ");
    list(out, ARRAY, 2, &tables.constants, |out, constant| {
        block(out, &constant.block)?;
        if constant.patches.is_empty() {
            return Ok(());
        }
        // Reopen the block's JSON object to add the patches as a member.
        out.pop();
        out.push_str(", \"patches\": ");
        list(out, ARRAY, 3, &constant.patches, |out, it| patch(out, it, &[], tables))?;
        out.write_char('}')
    })?;
    out.push_str(",\n  \"stencils\": ");
    list(out, ARRAY, 2, &tables.stencils, |out, it| stencil(out, it, tables))?;
    out.write_str("\n}\n")
}

fn field(out: &mut String, field: Field) -> Result {
    let encoding = field.encoding();
    write!(out, "\"{field:?}\": {{\"size\": {}, \"base\": \"{}\", \"range\": ", encoding.size, lower(encoding.base))?;
    match encoding.range {
        (i64::MIN, i64::MAX) => out.push_str("null"),
        (least, greatest) => write!(out, "[{least}, {greatest}]")?,
    }
    write!(out, ", \"multiple\": {}, \"reach\": \"{}\", \"bits\": ", encoding.multiple, lower(encoding.reach))?;
    list(out, ARRAY, 0, encoding.bits, |out, bits| {
        write!(out, "{{\"from\": {}, \"width\": {}, \"to\": {}}}", bits.from, bits.width, bits.to)
    })?;
    out.write_char('}')
}

fn block(out: &mut String, block: &Blob) -> Result {
    write!(out, "{{\"align\": {}, \"bytes\": \"", block.align)?;
    push_hex(out, "", &block.bytes);
    out.write_str("\"}")
}

fn stencil(out: &mut String, stencil: &StencilTable, tables: &Tables) -> Result {
    write!(out, "{{\n      \"name\": {},\n      \"parameters\": ", JsonString(&stencil.name))?;
    list(out, ARRAY, 0, &stencil.parameters, |out, parameter| {
        write!(out, "{{\"name\": {}, \"type\": \"{}\"}}", JsonString(&parameter.name), parameter.kind.name())
    })?;
    if let Some(contract) = &stencil.contract {
        let convention = match contract.convention {
            Some(Convention::C) => "\"c\"",
            Some(Convention::PreserveNone) => "\"preserve-none\"",
            None => "null",
        };
        write!(out, ",\n      \"contract\": {{\"convention\": {convention}, \"arguments\": ")?;
        list(out, ARRAY, 0, &contract.live_out, |out, register| write!(out, "{}", JsonString(register)))?;
        out.push('}');
    }
    out.push_str(",\n      \"steps\": ");
    list(out, ARRAY, 4, &stencil.steps, |out, step| match *step {
        Step::Number(number) => write!(out, "{{\"kind\": \"number\", \"value\": \"{number:#x}\"}}"),
        Step::Symbol(Input::Hole(index)) => {
            write!(out, "{{\"kind\": \"hole\", \"name\": {}}}", JsonString(&stencil.parameters[index].name))
        }
        Step::Symbol(Input::Host(index)) => {
            write!(out, "{{\"kind\": \"host\", \"name\": {}}}", JsonString(&tables.hosts[index].name))
        }
        Step::Operation(opcode, _, ref operands) => {
            write!(out, "{{\"kind\": \"{}\", \"operands\": {operands:?}}}", opcode.name())
        }
    })?;
    out.push_str(",\n      \"variants\": ");
    list(out, ARRAY, 4, &stencil.variants, |out, (conditions, variant)| {
        let mut members = "      \"conditions\": ".to_owned();
        list(&mut members, ARRAY, 0, conditions, |out, &VariantCondition { step, field }| match field {
            Some(field) => write!(out, "{{\"step\": {step}, \"fits\": \"{field:?}\"}}"),
            None => write!(out, "{{\"step\": {step}}}"),
        })?;
        body(&mut members, variant, stencil, tables)?;
        out.push_str("{\n");
        push_indented(out, &members);
        out.write_str("\n        }")
    })?;
    body(out, &stencil.body, stencil, tables)?;
    out.write_str("\n    }")
}

fn body(out: &mut String, body: &FormBody, stencil: &StencilTable, tables: &Tables) -> Result {
    for (name, part) in PARTS.map(lower).iter().zip(&body.parts) {
        write!(out, ",\n      \"{name}\": ")?;
        block(out, part)?;
    }
    out.push_str(",\n      \"patches\": ");
    list(out, ARRAY, 4, &body.patches, |out, it| patch(out, it, &stencil.parameters, tables))?;
    if let Some(branch) = body.last_branch {
        let (patch, end, (byte, mask)) = (branch.patch, branch.end, branch.condition);
        write!(
            out,
            ",\n      \"last_branch\": {{\"patch\": {patch}, \"end\": {end}, \"byte\": {byte}, \"mask\": {mask}}}"
        )?;
    }
    body.last_jump.map_or(Ok(()), |patch| write!(out, ",\n      \"last_jump\": {{\"patch\": {patch}}}"))
}

fn patch(out: &mut String, patch: &Patch, parameters: &[Parameter], tables: &Tables) -> Result {
    let (Patch { part, offset, field, value, addend }, parts) = (*patch, PARTS.map(lower));
    write!(
        out,
        "{{\"part\": \"{}\", \"offset\": {offset}, \"field\": \"{field:?}\", \"value\": ",
        parts[part as usize]
    )?;
    let (kind, name) = match value {
        PatchValue::Hole(index) => ("hole", &parameters[index].name),
        PatchValue::Label(index) => ("label", &parameters[index].name),
        PatchValue::Part(part) => ("part", &parts[part as usize]),
        PatchValue::Host(index) => ("host", &tables.hosts[index].name),
        PatchValue::HostSlot(index) => ("host_slot", &tables.hosts[index].name),
        PatchValue::Next => return write!(out, "{{\"kind\": \"next\"}}, \"addend\": {addend}}}"),
        PatchValue::Step(index) => {
            return write!(out, "{{\"kind\": \"step\", \"index\": {index}}}, \"addend\": {addend}}}");
        }
        PatchValue::Constant(index) => {
            return write!(out, "{{\"kind\": \"constant\", \"index\": {index}}}, \"addend\": {addend}}}");
        }
    };
    write!(out, "{{\"kind\": \"{kind}\", \"name\": {}}}, \"addend\": {addend}}}", JsonString(name))
}
