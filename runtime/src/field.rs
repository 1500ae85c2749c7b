//! How a value is encoded in an instruction or a word of data. This table is the only description of that: the runtime
//! patches according to it, and `stencilopt` prints it into generated C and JSON.

/// What is subtracted from a value before it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// Nothing.
    Zero,
    /// The address of the field.
    Place,
    /// The address of the field's 4 KiB page. The value is first rounded down to its own page.
    Page,
}

/// What a linker may do when the target is too far for the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Nothing: it is an error.
    Fixed,
    /// A call or jump, which can go to a host's veneer.
    Veneer,
    /// A short conditional branch, which can go to a jump in a nearby island.
    Island,
    /// A short load of a word that no fixup writes, which can read a copy of it in a nearby island.
    Pool,
}

/// A run of bits that moves from the value to the field.
#[derive(Clone, Copy, Debug)]
pub struct Bits {
    /// The lowest bit in the value.
    pub from: u8,
    /// How many bits move.
    pub width: u8,
    /// The lowest bit in the field's word.
    pub to: u8,
}

/// One row of the table.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    /// The size in bytes of the little-endian word that holds the field.
    pub size: usize,
    /// What the value is relative to.
    pub base: Base,
    /// The least and the greatest value that fit, once the base is subtracted.
    pub range: (i64, i64),
    /// What the value must be a multiple of, once the base is subtracted.
    pub multiple: u64,
    /// Where the value's bits go in the word. The word's other bits are preserved.
    pub bits: &'static [Bits],
    /// What the linker may do if the target is out of range.
    pub reach: Reach,
}

const ANY: (i64, i64) = (i64::MIN, i64::MAX);

const fn signed(bits: u32) -> (i64, i64) {
    (-1 << (bits - 1), (1 << (bits - 1)) - 1)
}

const fn unsigned(bits: u32) -> (i64, i64) {
    (0, (1 << bits) - 1)
}

macro_rules! fields {
    ($(#[$doc:meta] $name:ident: $size:literal, $base:ident, $range:expr, $multiple:literal,
        [$($from:literal + $width:literal => $to:literal),+], $reach:ident;)+) => {
        /// A place for a value in an instruction or in data.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Field {
            $(#[$doc] $name,)+
        }

        impl Field {
            /// Every field, in the order of their numbers.
            pub const ALL: &[Field] = &[$(Field::$name),+];

            /// The field's row of the table.
            #[inline(always)]
            pub const fn encoding(self) -> &'static Encoding {
                match self {
                    $(Field::$name => const { &Encoding {
                        size: $size,
                        base: Base::$base,
                        range: $range,
                        multiple: $multiple,
                        bits: &[$(Bits { from: $from, width: $width, to: $to }),+],
                        reach: Reach::$reach,
                    } },)+
                }
            }

            /// [`Field::write`] for a field known only at run time: each arm is compiled for its own row.
            #[inline(always)]
            pub(crate) fn dispatch(self, word: &mut [u8], value: u64, place: u64) -> bool {
                match self {
                    $(Field::$name => Field::$name.write(word, value, place),)+
                }
            }
        }
    };
}

fields! {
    /// A byte.
    Abs8: 1, Zero, unsigned(8), 1, [0 + 8 => 0], Fixed;
    /// Two bytes.
    Abs16: 2, Zero, unsigned(16), 1, [0 + 16 => 0], Fixed;
    /// Four bytes that are zero-extended.
    Abs32: 4, Zero, unsigned(32), 1, [0 + 32 => 0], Fixed;
    /// Four bytes that are sign-extended.
    Signed32: 4, Zero, signed(32), 1, [0 + 32 => 0], Fixed;
    /// Eight bytes.
    Abs64: 8, Zero, ANY, 1, [0 + 64 => 0], Fixed;
    /// The low half of a value, on i686, where addresses wrap.
    Low32: 4, Zero, ANY, 1, [0 + 32 => 0], Fixed;
    /// The high half of a 64-bit hole on i686.
    High32: 4, Zero, ANY, 1, [32 + 32 => 0], Fixed;
    /// A distance in four bytes.
    Rel32: 4, Place, signed(32), 1, [0 + 32 => 0], Fixed;
    /// A distance in eight bytes.
    Rel64: 8, Place, ANY, 1, [0 + 64 => 0], Fixed;
    /// A distance on i686, which reaches everything.
    Wrap32: 4, Place, ANY, 1, [0 + 32 => 0], Fixed;
    /// x86-64 `call`, `jmp` and `jcc`.
    Branch32: 4, Place, signed(32), 1, [0 + 32 => 0], Veneer;
    /// AArch64 `b` and `bl`.
    Branch26: 4, Place, signed(28), 4, [2 + 26 => 0], Veneer;
    /// AArch64 `b.cond`, `cbz` and `cbnz`.
    Branch19: 4, Place, signed(21), 4, [2 + 19 => 5], Island;
    /// AArch64 `tbz` and `tbnz`.
    Branch14: 4, Place, signed(16), 4, [2 + 14 => 5], Fixed;
    /// AArch64 `ldr` of a literal.
    Literal19: 4, Place, signed(21), 4, [2 + 19 => 5], Fixed;
    /// AArch64 `ldr` of a word that holds a host's address or a hole's value.
    Pooled19: 4, Place, signed(21), 4, [2 + 19 => 5], Pool;
    /// AArch64 `adr`.
    Adr21: 4, Place, signed(21), 1, [0 + 2 => 29, 2 + 19 => 5], Fixed;
    /// AArch64 `adrp`.
    Page21: 4, Page, signed(33), 1, [12 + 2 => 29, 14 + 19 => 5], Fixed;
    /// The offset in a page, for AArch64 `add` or an access to one byte.
    Low12: 4, Zero, ANY, 1, [0 + 12 => 10], Fixed;
    /// The offset in a page, for an access to 2 bytes.
    Low12By2: 4, Zero, ANY, 2, [1 + 11 => 10], Fixed;
    /// The offset in a page, for an access to 4 bytes.
    Low12By4: 4, Zero, ANY, 4, [2 + 10 => 10], Fixed;
    /// The offset in a page, for an access to 8 bytes.
    Low12By8: 4, Zero, ANY, 8, [3 + 9 => 10], Fixed;
    /// The offset in a page, for an access to 16 bytes.
    Low12By16: 4, Zero, ANY, 16, [4 + 8 => 10], Fixed;
    /// The immediate of AArch64 `add`, `sub` or `cmp`, or the offset of an access to one byte.
    Unsigned12: 4, Zero, unsigned(12), 1, [0 + 12 => 10], Fixed;
    /// The offset of an access to 2 bytes.
    Unsigned12By2: 4, Zero, unsigned(13), 2, [1 + 12 => 10], Fixed;
    /// The offset of an access to 4 bytes.
    Unsigned12By4: 4, Zero, unsigned(14), 4, [2 + 12 => 10], Fixed;
    /// The offset of an access to 8 bytes.
    Unsigned12By8: 4, Zero, unsigned(15), 8, [3 + 12 => 10], Fixed;
    /// The offset of an access to 16 bytes.
    Unsigned12By16: 4, Zero, unsigned(16), 16, [4 + 12 => 10], Fixed;
    /// Bits 0 to 15, for AArch64 `movz` or `movk`.
    Move0: 4, Zero, ANY, 1, [0 + 16 => 5], Fixed;
    /// Bits 16 to 31, for AArch64 `movz` or `movk`.
    Move16: 4, Zero, ANY, 1, [16 + 16 => 5], Fixed;
    /// Bits 32 to 47, for AArch64 `movz` or `movk`.
    Move32: 4, Zero, ANY, 1, [32 + 16 => 5], Fixed;
    /// Bits 48 to 63, for AArch64 `movz` or `movk`.
    Move48: 4, Zero, ANY, 1, [48 + 16 => 5], Fixed;
    /// Bits 0 to 15 of a value that has no higher ones.
    Move0Top: 4, Zero, unsigned(16), 1, [0 + 16 => 5], Fixed;
    /// Bits 16 to 31 of a value that has no higher ones.
    Move16Top: 4, Zero, unsigned(32), 1, [16 + 16 => 5], Fixed;
    /// Bits 32 to 47 of a value that has no higher ones.
    Move32Top: 4, Zero, unsigned(48), 1, [32 + 16 => 5], Fixed;
}

impl Bits {
    #[inline(always)]
    const fn mask(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }
}

impl Field {
    /// Whether the field can hold `value`, from which its base is already subtracted.
    #[inline(always)]
    pub fn fits(self, value: u64) -> bool {
        let Encoding { range: (least, greatest), multiple, .. } = *self.encoding();
        (least..=greatest).contains(&(value as i64)) && value & (multiple - 1) == 0
    }

    /// Stores `value` in the field at the start of `word`, whose address will be `place`.
    /// If the value does not fit, returns false and changes nothing.
    #[inline(always)]
    #[must_use]
    pub fn write(self, word: &mut [u8], value: u64, place: u64) -> bool {
        let encoding = self.encoding();
        let value = match encoding.base {
            Base::Zero => value,
            Base::Place => value.wrapping_sub(place),
            Base::Page => (value & !0xfff).wrapping_sub(place & !0xfff),
        };
        if !self.fits(value) {
            return false;
        }
        let mut merged = self.load(word);
        for bits in encoding.bits {
            merged = merged & !(bits.mask() << bits.to) | (value >> bits.from & bits.mask()) << bits.to;
        }
        word[..encoding.size].copy_from_slice(&merged.to_le_bytes()[..encoding.size]);
        true
    }

    /// Decodes the field at the start of `word`: moves its bits back to their positions in the value, and sign-extends
    /// from the highest.
    pub fn read(self, word: &[u8]) -> i64 {
        let word = self.load(word);
        let (mut value, mut unused_bits) = (0, 0);
        for bits in self.encoding().bits {
            value |= (word >> bits.to & bits.mask()) << bits.from;
            unused_bits = 64 - bits.from - bits.width;
        }
        (value << unused_bits) as i64 >> unused_bits
    }

    #[inline(always)]
    fn load(self, word: &[u8]) -> u64 {
        let size = self.encoding().size;
        let mut bytes = [0; 8];
        bytes[..size].copy_from_slice(&word[..size]);
        u64::from_le_bytes(bytes)
    }
}
