//! Labels, layout and errors, with stencils written as the generator writes them.

use stencilopt_runtime::tables::{Block, Constant, Field, Host, Machine, Part, Set, Target};
use stencilopt_runtime::{Assembler, Error, Label};

/// One host, at this address.
struct Hosts<const IS_ARM: bool>(usize);
type X86 = Assembler<Hosts<false>>;
type Arm = Assembler<Hosts<true>>;

impl<const IS_ARM: bool> Set for Hosts<IS_ARM> {
    const MACHINE: &'static Machine = if IS_ARM { &Machine::AARCH64 } else { &Machine::X86_64 };
    const HOSTS: &'static [Host] = &[Host { name: "show", is_weak: false }];
    const CONSTANTS: &'static [Constant] = &[Constant(Block(&[3, 4], 32), &[])];

    fn addresses(&self) -> impl IntoIterator<Item = *const ()> {
        [self.0 as *const ()]
    }
}

const NONE: Block = Block(&[], 1);

fn x86() -> X86 {
    Assembler::new(Hosts(0x5000))
}

fn plain(asm: &mut X86, bytes: &'static [u8]) {
    asm.append([Block(bytes, 1), NONE, NONE]);
}

/// An instruction that ends with a distance.
fn refer(asm: &mut X86, bytes: &'static [u8], field: Field, target: Target) {
    let mut patcher = asm.append([Block(bytes, 1), NONE, NONE]);
    let fixups = [patcher.fixup(Part::Hot, bytes.len() - 4, field, target, -4)];
    patcher.link(fixups);
    match (bytes[0], target) {
        (0xe9, Target::Label(_)) => patcher.may_drop(),
        (0x0f, Target::Label(_)) => patcher.may_flip(0, 6, 1, 1),
        _ => {}
    }
}

fn jmp(asm: &mut X86, label: Label) {
    refer(asm, &[0xe9, 0, 0, 0, 0], Field::Branch32, Target::Label(label));
}

fn je(asm: &mut X86, label: Label) {
    refer(asm, &[0x0f, 0x84, 0, 0, 0, 0], Field::Branch32, Target::Label(label));
}

fn link<S: Set>(asm: &mut Assembler<S>, address: u64) -> Result<Vec<u8>, Error> {
    let mut memory = vec![0; asm.size()];
    asm.link(&mut memory, address).map(|()| memory)
}

/// The hot code, for labels `[start, a, b]`, of which `start` is bound.
fn hot(build: impl Fn(&mut X86, [Label; 3])) -> Vec<u8> {
    let mut asm = x86();
    let labels = [(); 3].map(|()| asm.label());
    asm.bind(labels[0]);
    build(&mut asm, labels);
    link(&mut asm, 0).unwrap().into_iter().take_while(|&byte| byte != 0xcc).collect()
}

#[test]
fn labels_work_forwards_and_backwards() {
    let code = hot(|asm, [start, end, _]| {
        jmp(asm, end);
        je(asm, start);
        asm.bind(end);
    });
    assert_eq!(code, [0xe9, 6, 0, 0, 0, 0x0f, 0x84, 0xf5, 0xff, 0xff, 0xff]);
}

#[test]
fn a_jump_to_the_next_label_is_dropped() {
    let code = hot(|asm, [_, next, _]| {
        plain(asm, &[0x90]);
        jmp(asm, next);
        asm.bind(next);
        je(asm, next);
    });
    assert_eq!(code, [0x90, 0x0f, 0x84, 0xfa, 0xff, 0xff, 0xff]);
}

#[test]
fn a_branch_over_a_jump_is_flipped() {
    let code = hot(|asm, [start, next, _]| {
        je(asm, next);
        jmp(asm, start);
        asm.bind(next);
    });
    assert_eq!(code, [0x0f, 0x85, 0xfa, 0xff, 0xff, 0xff]);
}

#[test]
fn a_jump_stays_when_a_label_refers_to_it_or_to_its_end() {
    let at_jump = hot(|asm, [start, next, other]| {
        je(asm, next);
        asm.bind(other);
        jmp(asm, start);
        asm.bind(next);
    });
    assert_eq!(at_jump, [0x0f, 0x84, 5, 0, 0, 0, 0xe9, 0xf5, 0xff, 0xff, 0xff]);
    let at_end = hot(|asm, [_, next, other]| {
        jmp(asm, next);
        asm.bind(other);
        asm.bind(next);
        je(asm, other);
    });
    assert_eq!(at_end, [0xe9, 0, 0, 0, 0, 0x0f, 0x84, 0xfa, 0xff, 0xff, 0xff]);
    let not_adjacent = hot(|asm, [start, next, _]| {
        je(asm, next);
        plain(asm, &[0x90]);
        jmp(asm, start);
        asm.bind(next);
    });
    assert_eq!(not_adjacent.len(), 12);
}

#[test]
fn hot_code_comes_first_then_cold_code_then_shared_data() {
    let mut asm = x86();
    for _ in 0..2 {
        let mut patcher = asm.append([Block(&[1, 0, 0, 0, 0], 1), Block(&[2, 0, 0, 0, 0], 1), NONE]);
        let fixups = [
            patcher.fixup(Part::Hot, 1, Field::Abs32, Target::Part(Part::Cold), 0),
            patcher.fixup(Part::Cold, 1, Field::Abs32, Target::Constant(0), 1),
        ];
        patcher.link(fixups);
    }
    let memory = link(&mut asm, 0x100).unwrap();
    assert_eq!(memory[..11], [1, 32, 1, 0, 0, 1, 37, 1, 0, 0, 0xcc]);
    assert_eq!(memory[32..42], [2, 65, 1, 0, 0, 2, 65, 1, 0, 0]);
    assert_eq!(memory[64..], [3, 4]);
    assert_eq!(link(&mut asm, 0x110), Err(Error::BadMemory { size: 66, align: 32 }));
    assert_eq!(asm.link(&mut [0; 65], 0), Err(Error::BadMemory { size: 66, align: 32 }));
}

#[test]
fn a_near_host_is_called_directly_and_a_far_one_through_its_veneer() {
    let mut asm = x86();
    refer(&mut asm, &[0xe8, 0, 0, 0, 0], Field::Branch32, Target::Host(0));
    assert_eq!(link(&mut asm, 0x1000).unwrap()[..5], [0xe8, 0xfb, 0x3f, 0, 0]);
    let far = link(&mut asm, 1 << 40).unwrap();
    assert_eq!(far[..5], [0xe8, 11, 0, 0, 0]);
    assert_eq!(far[16..], [0xff, 0x25, 2, 0, 0, 0, 0xcc, 0xcc, 0, 0x50, 0, 0, 0, 0, 0, 0]);
    // Data has no veneer.
    refer(&mut asm, &[0x8b, 0x05, 0, 0, 0, 0], Field::Rel32, Target::Host(0));
    assert_eq!(link(&mut asm, 1 << 40), Err(Error::OutOfReach { offset: 7, field: Field::Rel32, target: 0x5000 }));
}

#[test]
fn mistakes_are_errors_until_the_assembler_is_cleared() {
    let mut asm = x86();
    let label = asm.label();
    jmp(&mut asm, label);
    assert_eq!(link(&mut asm, 0), Err(Error::UnboundLabel(label)));
    asm.bind(label);
    asm.bind(label);
    assert_eq!(link(&mut asm, 0), Err(Error::LabelBoundTwice(label)));
    asm.clear();
    asm.bind(label);
    assert_eq!(link(&mut asm, 0), Err(Error::ForeignLabel(label)));
    asm.clear();
    asm.append([Block(&[0; 4], 1), NONE, NONE]).fields("load").set(Part::Hot, 0, Field::Abs32, 1 << 32);
    assert_eq!(link(&mut asm, 0), Err(Error::DoesNotFit { stencil: "load", field: Field::Abs32, value: 1 << 32 }));
    asm.clear();
    assert_eq!(link(&mut asm, 0), Ok(vec![0xcc; 16]));
}

#[test]
fn every_pooled_load_of_a_long_program_reads_its_word() {
    const LOADS: Block = Block(&0x5800_0001_5800_0000_u64.to_le_bytes(), 1);
    let mut asm = Arm::new(Hosts(0x1234_5678));
    let labels: Vec<_> = (0..300_000).map(|_| asm.label()).collect();
    for (&label, number) in labels.iter().zip(0_u64..) {
        asm.bind(label);
        let mut patcher = asm.append([LOADS, NONE, Block(&[0; 8], 8)]);
        patcher.fields("load").set(Part::Data, 0, Field::Abs64, !number);
        let fixups = [(0, Target::Part(Part::Data)), (4, Target::HostSlot(0))]
            .map(|(offset, word)| patcher.fixup(Part::Hot, offset, Field::Pooled19, word, 0));
        patcher.link(fixups);
    }
    let memory = link(&mut asm, 0x7000).unwrap();
    let target = |at: usize, field: Field| at.strict_add_signed(field.read(&memory[at..]) as isize);
    let word = |at| u64::from_le_bytes(*memory[target(at, Field::Pooled19)..].first_chunk().unwrap());
    for (label, number) in labels.into_iter().zip(0_u64..) {
        let at = asm.offset(label).unwrap();
        let at = if memory[at + 3] & 0xfc == 0x14 { target(at, Field::Branch26) } else { at };
        assert_eq!([word(at), word(at + 4)], [!number, 0x1234_5678]);
    }
}

#[test]
fn every_short_branch_of_a_long_program_arrives() {
    const BRANCH: Block = Block(&0x5400_0000_u32.to_le_bytes(), 1);
    let mut asm = Arm::new(Hosts(0));
    let (start, end) = (asm.label(), asm.label());
    asm.bind(start);
    let copies: Vec<_> = (0..400_000).map(|copy| (asm.label(), if copy % 3 == 0 { start } else { end })).collect();
    for &(label, exit) in &copies {
        asm.bind(label);
        let mut patcher = asm.append([BRANCH, BRANCH, NONE]);
        let fixups = [
            patcher.fixup(Part::Hot, 0, Field::Branch19, Target::Part(Part::Cold), 0),
            patcher.fixup(Part::Cold, 0, Field::Branch19, Target::Label(exit), 0),
        ];
        patcher.link(fixups);
    }
    asm.bind(end);
    asm.append([Block(&[0xff; 4], 1), NONE, NONE]);
    let memory = link(&mut asm, 0).unwrap();
    let target = |at: usize, field: Field| at.strict_add_signed(field.read(&memory[at..]) as isize);
    let past_jump = |at: usize| if memory[at + 3] & 0xfc == 0x14 { target(at, Field::Branch26) } else { at };
    let place = |label| past_jump(asm.offset(label).unwrap());
    let mut hot = 0;
    for (label, exit) in copies {
        assert_eq!(past_jump(hot), place(label));
        let cold = past_jump(target(place(label), Field::Branch19));
        assert!(cold > place(end));
        assert_eq!(past_jump(target(cold, Field::Branch19)), place(exit));
        hot = place(label) + 4;
    }
}

#[test]
#[cfg(all(feature = "std", target_os = "linux"))]
fn finished_code_is_executable_and_not_writable() {
    let mut asm = x86();
    let label = asm.label();
    plain(&mut asm, &[0x90]);
    asm.bind(label);
    let code = asm.finish().unwrap();
    assert_eq!(code.address(label), Some(code.entry().wrapping_add(1)));
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let holds_code = |line: &&str| {
        let mut bounds = line.split(['-', ' ']).map(|number| usize::from_str_radix(number, 16).unwrap());
        (bounds.next().unwrap()..bounds.next().unwrap()).contains(&(code.entry() as usize))
    };
    assert_eq!(maps.lines().find(holds_code).unwrap().split(' ').nth(1), Some("r-xp"));
}

#[test]
fn a_host_that_is_used_needs_an_address() {
    let mut asm = X86::new(Hosts(0));
    let mut patcher = asm.append([Block(&[0xe8, 0, 0, 0, 0], 1), NONE, NONE]);
    let fixups = [patcher.fixup(Part::Hot, 1, Field::Branch32, Target::Host(0), -4)];
    patcher.link(fixups);
    assert_eq!(asm.link(&mut [0; 256], 0x1000), Err(Error::NoHost("show")));
}
