//! The field table against encodings that `llvm-mc -show-encoding` gives.

use stencilopt_runtime::tables::{Base, Field};

fn patched(field: Field, instruction: u32, value: i64, place: u64) -> Option<u32> {
    let mut word = instruction.to_le_bytes();
    field.write(&mut word, value as u64, place).then(|| u32::from_le_bytes(word))
}

#[test]
fn aarch64_fields_make_the_assemblers_words() {
    for (text, field, zero, value, expected) in [
        ("b .-4", Field::Branch26, 0x1400_0000, -4, 0x17ff_ffff),
        ("b.ne .+1048572", Field::Branch19, 0x5400_0001, 1_048_572, 0x547f_ffe1),
        ("tbz w3, #5, .-32768", Field::Branch14, 0x3628_0003, -32768, 0x362c_0003),
        ("ldr x1, .+8", Field::Literal19, 0x5800_0001, 8, 0x5800_0041),
        ("adr x1, .+7", Field::Adr21, 0x1000_0001, 7, 0x7000_0021),
        ("adrp x1, .-0x3000", Field::Page21, 0x9000_0001, -0x2001, 0xb0ff_ffe1),
        ("add x1, x1, #0xabc", Field::Low12, 0x9100_0021, 0x5abc, 0x912a_f021),
        ("ldr x1, [x1, #0xab8]", Field::Low12By8, 0xf940_0021, 0x5ab8, 0xf945_5c21),
        ("ldr q1, [x1, #0xff0]", Field::Low12By16, 0x3dc0_0021, 0x1ff0, 0x3dc3_fc21),
        ("movk x1, #0x1234, lsl #32", Field::Move32, 0xf2c0_0001, 0x7777_1234_5555_6666, 0xf2c2_4681),
    ] {
        assert_eq!(patched(field, zero, value, 0), Some(expected), "{text}");
    }
    // A page is that of the place, not of the distance.
    assert_eq!(patched(Field::Page21, 0x9000_0001, 0x2000, 0x1ffc), Some(0xb000_0001));
}

#[test]
fn a_value_beyond_a_field_is_refused_and_one_at_its_edge_is_kept() {
    for &field in Field::ALL {
        let encoding = field.encoding();
        let step = if encoding.base == Base::Page { 4096 } else { encoding.multiple as i64 };
        let (least, greatest) = (encoding.range.0, encoding.range.1 / step * step);
        let covered =
            encoding.bits.iter().fold(0, |mask, bits| mask | (u64::MAX >> (64 - bits.width)) << bits.from) as i64;
        for value in [least, greatest] {
            let mut word = [0xa5; 8];
            assert!(field.write(&mut word, value as u64, 0), "{field:?} {value}");
            assert_eq!(field.read(&word) & covered, value & covered, "{field:?}");
            assert_eq!(word[encoding.size..], [0xa5; 8][encoding.size..], "{field:?}");
        }
        let misaligned = (encoding.multiple > 1).then_some(1);
        for value in [least.checked_sub(step), greatest.checked_add(step), misaligned].into_iter().flatten() {
            let mut word = [0xa5; 8];
            assert!(!field.write(&mut word, value as u64, 0), "{field:?} {value}");
            assert_eq!(word, [0xa5; 8]);
        }
    }
}
