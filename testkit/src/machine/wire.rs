//! The bytes that pass to and from `driver.c`, which describes them.

use super::load::{LoadError, Object};
use super::observation::{Call, Exit, Observation};
use super::state::{Registers, State};
use super::world::{Behaviour, EXTERNALS};
use crate::target::Arch;

const READY: u64 = 0x79_6461_6572;
const END_OF_JOB: u64 = 0;
const CALL: u64 = 1;
const CHANGE: u64 = 2;
const EXITED: u64 = 3;
const NO_RETURN: u64 = 4;
const SIGNALLED: u64 = 5;
const ENDLESS: u64 = 6;

fn put(bytes: &mut Vec<u8>, number: u64) {
    bytes.extend_from_slice(&number.to_le_bytes());
}

pub(super) fn preamble(states: &[State]) -> Vec<u8> {
    let mut bytes = Vec::new();
    put(&mut bytes, states.len() as u64);
    for state in states {
        bytes.extend_from_slice(state.registers.general.map(u64::to_le_bytes).as_flattened());
        bytes.extend_from_slice(state.registers.vector.map(u128::to_le_bytes).as_flattened());
        put(&mut bytes, state.flags.into());
        bytes.extend_from_slice(&*state.memory);
        bytes.extend_from_slice(&state.stack);
    }
    bytes
}

pub(super) fn job(object: &Object, entry: &str, states: &[State]) -> Result<Vec<u8>, LoadError> {
    let mut bytes = Vec::new();
    put(&mut bytes, object.entry(entry)?);
    for alike in states.chunk_by(|a, b| a.holes == b.holes) {
        let image = object.patch(&alike[0].holes)?;
        put(&mut bytes, alike.len() as u64);
        for part in [&image.code, &image.data, &image.got] {
            put(&mut bytes, part.len() as u64);
            bytes.extend_from_slice(part);
        }
    }
    Ok(bytes)
}

/// The observations of each job that was finished, or `None` if the driver never came to run one.
pub(super) fn results(arch: Arch, bytes: &[u8]) -> Option<Vec<Vec<Observation>>> {
    let mut reader = Reader { arch, bytes };
    (reader.number()? == READY).then(|| std::iter::from_fn(|| reader.job()).collect())
}

struct Reader<'a> {
    arch: Arch,
    bytes: &'a [u8],
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.bytes.split_first_chunk()?;
        self.bytes = rest;
        Some(*first)
    }

    fn number(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }

    fn job(&mut self) -> Option<Vec<Observation>> {
        let mut runs = Vec::new();
        let blank = Observation::bare(self.arch, Exit::Wrecked);
        let mut run = blank.clone();
        loop {
            run.exit = match self.number()? {
                END_OF_JOB => return Some(runs),
                CALL => {
                    run.calls.push(self.call()?);
                    continue;
                }
                CHANGE => {
                    run.changes.push((self.number()?, self.number()?));
                    continue;
                }
                EXITED => {
                    let exit = EXTERNALS.get(self.number()? as usize)?;
                    run.registers = Some(self.registers()?);
                    Exit::To(exit.name)
                }
                NO_RETURN => Exit::NoReturn,
                SIGNALLED => Exit::Signal(self.number()? as u8),
                ENDLESS => Exit::Endless,
                _ => return None,
            };
            runs.push(std::mem::replace(&mut run, blank.clone()));
        }
    }

    fn call(&mut self) -> Option<Call> {
        let callee = EXTERNALS.get(self.number()? as usize)?;
        let count = callee.words + callee.doubles + usize::from(callee.behaviour == Behaviour::Swap);
        let arguments = (0..count).map(|_| self.number()).collect::<Option<_>>()?;
        Some(Call { function: callee.name, arguments, stack_pointer: self.number()?, memory_hash: self.number()? })
    }

    fn registers(&mut self) -> Option<Box<Registers>> {
        let mut registers = Box::<Registers>::default();
        for register in &mut registers.general {
            *register = self.number()?;
        }
        for register in &mut registers.vector {
            *register = u128::from_le_bytes(self.take()?);
        }
        Some(registers)
    }
}
