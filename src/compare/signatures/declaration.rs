//! A function's C type as the user writes it, and its parser.

use std::fmt;
use std::str::FromStr;

use crate::{BadPattern, Convention, Pattern};

/// The most scalars that a signature may have. Arrays are expanded, so this bounds the size of a layout.
const MAX_SCALARS: u32 = 256;
/// How deeply structs and arrays may nest. This bounds the recursion over types.
const MAX_NESTING: u32 = 16;

/// The type of the functions whose names match a [`Pattern`], for [`verify`](crate::verify) and [`lift`](crate::lift).
///
/// It is written `NAME: RESULT(PARAMETER, ...)`. A type is `bool`, `i8`, `i16`, `i32`, `i64`, `ptr`, `f32`, `f64`, or a
/// struct in braces, whose fields may be arrays. The result may be `void`, and `preserve_none` may precede it.
///
/// ```
/// use stencilopt::{Options, Signature};
///
/// let signature: Signature = "make_*: {i64, f64, i8[3]}(ptr, i32)".parse()?;
/// let options = Options { signatures: vec![signature], ..Options::default() };
/// # Ok::<(), stencilopt::BadSignature>(())
/// ```
#[derive(Clone, Debug)]
pub struct Signature {
    pub(crate) names: Pattern,
    pub(super) convention: Convention,
    pub(super) result: Option<CType>,
    pub(super) parameters: Vec<CType>,
}

#[derive(Clone, Debug)]
pub(super) enum CType {
    Bool,
    /// An integer of this many bytes.
    Integer(u8),
    Float(u8),
    Pointer,
    Struct(Vec<CType>),
    Array(Box<CType>, u32),
}

pub(super) const SCALARS: [(&str, CType); 8] = [
    ("bool", CType::Bool),
    ("i8", CType::Integer(1)),
    ("i16", CType::Integer(2)),
    ("i32", CType::Integer(4)),
    ("i64", CType::Integer(8)),
    ("ptr", CType::Pointer),
    ("f32", CType::Float(4)),
    ("f64", CType::Float(8)),
];

/// Why a text is not a valid [`Signature`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadSignature {
    /// The text does not start with a name and a colon.
    Nameless,
    /// The name is not a valid [`Pattern`].
    Name(BadPattern),
    /// What was expected, and the rest of the text from there.
    Expected(&'static str, String),
    /// The signature has `...`, and variadic functions are not supported.
    Variadic,
    /// The signature has too many scalars, or nests too deeply.
    TooLarge,
}

impl fmt::Display for BadSignature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            BadSignature::Nameless => f.write_str("start with the function's name, as in `make: {i64, i64}(ptr, i32)`"),
            BadSignature::Name(error) => error.fmt(f),
            BadSignature::Expected(what, rest) if rest.is_empty() => write!(f, "expected {what} at the end"),
            BadSignature::Expected(what, rest) => write!(f, "expected {what} at `{rest}`"),
            BadSignature::Variadic => f.write_str("a variadic function may read any argument; give it no signature"),
            BadSignature::TooLarge => {
                write!(f, "a signature has at most {MAX_SCALARS} scalars, in at most {MAX_NESTING} levels")
            }
        }
    }
}

impl std::error::Error for BadSignature {}

impl FromStr for Signature {
    type Err = BadSignature;

    fn from_str(text: &str) -> Result<Self, BadSignature> {
        let (names, rest) =
            text.rsplit_once(':').filter(|(names, _)| !names.trim().is_empty()).ok_or(BadSignature::Nameless)?;
        let names = names.trim().parse().map_err(BadSignature::Name)?;
        let mut parser = Parser { rest };
        let convention = if parser.eat("preserve_none") { Convention::PreserveNone } else { Convention::C };
        let result = if parser.eat("void") { None } else { Some(parser.ty(0)?) };
        parser.expect("(", "`(`")?;
        let mut parameters = Vec::new();
        if !parser.eat(")") {
            parameters = if parser.eat("void") { Vec::new() } else { parser.list(|parser| parser.ty(0))? };
            parser.expect(")", "`,` or `)`")?;
        }
        if !parser.rest.trim().is_empty() {
            return Err(parser.expected("nothing more"));
        }
        if count_scalars(result.iter().chain(&parameters)) > MAX_SCALARS {
            return Err(BadSignature::TooLarge);
        }
        Ok(Signature { names, convention, result, parameters })
    }
}

fn count_scalars<'t>(types: impl IntoIterator<Item = &'t CType>) -> u32 {
    let count = |ty: &CType| match ty {
        CType::Struct(fields) => count_scalars(fields),
        CType::Array(element, length) => count_scalars([&**element]).saturating_mul(*length),
        _ => 1,
    };
    types.into_iter().map(count).fold(0, u32::saturating_add)
}

struct Parser<'t> {
    rest: &'t str,
}

impl Parser<'_> {
    /// The next word, or else the next character.
    fn token(&self) -> &str {
        let rest = self.rest.trim_start();
        let word = rest.len() - rest.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_').len();
        &rest[..word.max(rest.chars().next().map_or(0, char::len_utf8))]
    }

    fn skip(&mut self) {
        self.rest = &self.rest.trim_start()[self.token().len()..];
    }

    fn eat(&mut self, token: &str) -> bool {
        (self.token() == token).then(|| self.skip()).is_some()
    }

    fn expected(&self, what: &'static str) -> BadSignature {
        BadSignature::Expected(what, self.rest.trim().to_owned())
    }

    fn expect(&mut self, token: &str, what: &'static str) -> Result<(), BadSignature> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn list(&mut self, item: impl Fn(&mut Self) -> Result<CType, BadSignature>) -> Result<Vec<CType>, BadSignature> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn ty(&mut self, depth: u32) -> Result<CType, BadSignature> {
        if self.eat("{") {
            let fields = self.list(|parser| parser.field(deeper(depth)?))?;
            return self.expect("}", "`,` or `}`").map(|()| CType::Struct(fields));
        }
        if self.rest.trim_start().starts_with("...") {
            return Err(BadSignature::Variadic);
        }
        let scalar = SCALARS.into_iter().find(|(name, _)| self.eat(name));
        scalar
            .map(|(_, ty)| ty)
            .ok_or_else(|| self.expected("bool, i8, i16, i32, i64, ptr, f32, f64 or a struct in braces"))
    }

    fn field(&mut self, mut depth: u32) -> Result<CType, BadSignature> {
        let (element, mut lengths) = (self.ty(depth)?, Vec::new());
        while self.eat("[") {
            depth = deeper(depth)?;
            let length = self.token().parse().ok().filter(|&length| length > 0);
            lengths.push(length.ok_or_else(|| self.expected("a length of at least 1"))?);
            self.skip();
            self.expect("]", "`]`")?;
        }
        Ok(lengths.into_iter().rfold(element, |element, length| CType::Array(Box::new(element), length)))
    }
}

fn deeper(depth: u32) -> Result<u32, BadSignature> {
    if depth < MAX_NESTING { Ok(depth + 1) } else { Err(BadSignature::TooLarge) }
}
