//! Each form is needed by a pair of compiler outputs, and none changes what a function does.

mod loops;
mod random;
mod rules;
mod world;

use super::NormalForm;
use crate::api::verify::compare_in;
use crate::{Contract, Convention, Names, Options, Verdict};

/// Two compilations of one file in `tests/proof/spellings`.
#[derive(Clone, Copy, Debug)]
struct Pair([&'static str; 2]);

const X86: Pair = Pair(["levels.x86_64-O1", "levels.x86_64-Oz"]);
const ARM: Pair = Pair(["levels.aarch64-O1", "levels.aarch64-Oz"]);
const FRESH_X86: Pair = Pair(["fresh.x86_64-O1", "fresh.x86_64-Oz"]);
const FRESH_ARM: Pair = Pair(["fresh.aarch64-O1", "fresh.aarch64-Oz"]);
const VERSIONS: Pair = Pair(["versions.aarch64-19", "versions.aarch64-22"]);
const COUNTS_X86: Pair = Pair(["counts.x86_64-O1", "counts.x86_64-Oz"]);
const COUNTS_ARM: Pair = Pair(["counts.aarch64-O1", "counts.aarch64-Oz"]);
const FORMS_X86: Pair = Pair(["forms.x86_64-plain", "forms.x86_64-other"]);
const FORMS_ARM: Pair = Pair(["forms.aarch64-plain", "forms.aarch64-other"]);
const SLOTS: Pair = Pair(["slots.x86_64-plain", "slots.x86_64-other"]);
const PAIRS: [Pair; 9] = [X86, ARM, FRESH_X86, FRESH_ARM, COUNTS_X86, COUNTS_ARM, VERSIONS, FORMS_X86, FORMS_ARM];

impl Pair {
    fn read(self) -> [Vec<u8>; 2] {
        self.0.map(|name| {
            std::fs::read(format!("{}/tests/proof/spellings/{name}.s", env!("CARGO_MANIFEST_DIR"))).unwrap()
        })
    }

    fn options(self) -> Options {
        let live = if self.0[0].contains("x86") { "rdi rsi rdx rcx xmm0 xmm1" } else { "x0 x1 x2 x3 v0 v1" };
        let live_out = live.split(' ').map(str::to_owned).collect();
        Options {
            names: Names { entry: "op_.*".parse().unwrap(), ..Names::default() },
            contract: Some(Contract { live_out, convention: Some(Convention::C), ..Contract::default() }),
            ..Options::default()
        }
    }

    fn proved(self, forms: &[NormalForm], stencils: &str) -> String {
        let ([before, after], mut options) = (self.read(), self.options());
        options.names.entry = format!("op_({})", stencils.replace(' ', "|")).parse().unwrap();
        let compared = compare_in(forms, &before, &after, &options).unwrap();
        let proved = compared.iter().filter(|it| it.verdict == Verdict::Proved && !it.is_identical);
        proved.map(|it| &it.name["op_".len()..]).collect::<Vec<_>>().join(" ")
    }
}

/// The stencils prove with all forms, and none does if this one is left out.
#[track_caller]
fn needs(form: NormalForm, pair: Pair, stencils: &str) {
    let others: Vec<_> = NormalForm::exact().into_iter().filter(|&other| other != form).collect();
    assert_eq!([pair.proved(&NormalForm::exact(), stencils), pair.proved(&others, stencils)], [stencils, ""]);
}

#[test]
fn quotients_are_needed() {
    let divisions = "divide_by_10 divide_by_7 divide_signed_by_3 divide_signed_by_8";
    needs(NormalForm::Quotients, X86, &format!("{divisions} remainder_by_16 remainder_by_100"));
    needs(NormalForm::Quotients, ARM, &format!("{divisions} remainder_by_100"));
    for pair in [COUNTS_X86, COUNTS_ARM] {
        needs(NormalForm::Quotients, pair, "two_divisions short_quotient half");
    }
}

#[test]
fn remainders_are_needed() {
    needs(NormalForm::Remainders, ARM, "remainder_by_16");
    needs(NormalForm::Remainders, FRESH_X86, "leap_year");
}

#[test]
fn signs_are_needed() {
    for pair in [FORMS_X86, FORMS_ARM] {
        needs(NormalForm::Signs, pair, "negate_product negative copy_sign_by_xor");
    }
}

#[test]
fn parameters_are_needed() {
    for pair in [FORMS_X86, FORMS_ARM] {
        needs(NormalForm::Parameters, pair, "same_in_each_arm sibling");
    }
}

/// The lifter and the terms give these one form, so there is no pass to leave out.
#[test]
fn many_spellings_need_no_pass() {
    let stencils = "remainder negate magnitude copy_sign copy_single_sign diamond shift_count narrow commuted mirrored \
                    multiply symbol_offset pool pool_mask stored_immediate spilled";
    assert_eq!([FORMS_X86, FORMS_ARM].map(|pair| pair.proved(&[], stencils)), [stencils; 2]);
    assert_eq!(SLOTS.proved(&[], "stack_offset"), "stack_offset");
}

#[test]
fn a_jump_table_of_bytes_shows_no_difference() {
    let ([before, after], mut options) = (FRESH_ARM.read(), FRESH_ARM.options());
    options.names.entry = "op_operate".parse().unwrap();
    assert!(!matches!(compare_in(&[], &before, &after, &options).unwrap()[0].verdict, Verdict::Different(_)));
}

#[test]
fn comparisons_are_needed() {
    needs(NormalForm::Comparisons, VERSIONS, "same_untagged");
}

#[test]
fn branches_are_needed() {
    needs(NormalForm::Branches, ARM, "both");
}

#[test]
fn rotation_is_needed() {
    needs(NormalForm::Rotation, X86, "count_bits power");
    needs(NormalForm::Rotation, FRESH_ARM, "search all_equal");
}

#[test]
fn equalities_are_needed() {
    needs(NormalForm::Equalities, ARM, "find");
}

#[test]
fn widths_are_needed() {
    needs(NormalForm::Widths, FRESH_ARM, "hash_bytes");
    for pair in [FORMS_X86, FORMS_ARM] {
        needs(NormalForm::Widths, pair, "narrow_product narrow_signed narrow_comparison");
    }
}

#[test]
fn shifts_are_needed() {
    needs(NormalForm::Shifts, VERSIONS, "tagged_index");
}

#[test]
fn flag_sums_are_needed() {
    needs(NormalForm::FlagSums, VERSIONS, "order_bit");
}

#[test]
fn strides_are_needed() {
    needs(NormalForm::Strides, ARM, "sum fill");
    needs(NormalForm::Strides, COUNTS_X86, "eight_times");
}

#[test]
fn trips_are_needed() {
    needs(NormalForm::Trips, COUNTS_X86, "int_index long_index downwards from_one");
    needs(NormalForm::Trips, COUNTS_ARM, "int_index unsigned_index long_index downwards from_one");
}

#[test]
fn memory_order_is_needed() {
    for (pair, stencils) in [(X86, "store_constants store_bytes"), (ARM, "store_constants")] {
        let proved = [&[NormalForm::MemoryOrder][..], &NormalForm::exact()].map(|forms| pair.proved(forms, stencils));
        assert_eq!(proved, [stencils, ""]);
    }
}
