//! Sorts the types that a compile error names into families, such as numbers or text.

/// `rustc`'s code for the error "mismatched types".
pub const WRONG_TYPE: &str = "E0308";
/// `rustc`'s code for a type that lacks a needed trait, as in "cannot add `char` to `u32`".
pub const UNMET_BOUND: &str = "E0277";

const NUMBERS: &str = "integer {integer} usize isize u8 u16 u32 u64 i8 i16 i32 i64";

/// A group of types that get the same advice. For example, `i32` and `usize` are both `Number`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// The type `()`, which a block has if it gives no value.
    Unit,
    Bool,
    Number,
    Char,
    Text,
    /// Any `Option<T>`.
    Optional,
    /// The `Result<(), _>` that `write!` returns.
    WriteResult,
    Tuple,
    Array,
    Vector,
    Puzzle,
    Other,
}

/// A type as `rustc` spells it in a message, such as `Option<u32>`.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub family: Family,
    pub name: &'a str,
}

impl<'a> Type<'a> {
    pub fn named(name: &'a str) -> Type<'a> {
        let name = name.trim_matches('`');
        let family = match name {
            "()" => Family::Unit,
            "bool" => Family::Bool,
            "char" => Family::Char,
            "&str" | "str" | "&'static str" | "String" => Family::Text,
            "EightPuzzle" => Family::Puzzle,
            _ if NUMBERS.split(' ').any(|number| number == name) => Family::Number,
            _ if name.starts_with("Option<") => Family::Optional,
            _ if name.starts_with("Result<()") => Family::WriteResult,
            _ if name.starts_with("Vec<") => Family::Vector,
            _ if name.starts_with('(') => Family::Tuple,
            _ if name.starts_with('[') => Family::Array,
            _ => Family::Other,
        };
        Type { family, name }
    }

    /// The family of the type without any leading `&` or `&mut`: `Char` for `&char`.
    pub fn referent(self) -> Family {
        let name = self.name.trim_start_matches('&').trim_start_matches("mut ");
        Type::named(name).family
    }

    /// The family of the innermost type: `Char` for `Option<char>` or `[[char; 3]; 3]`.
    pub fn inner(self) -> Family {
        let name = self.name.rsplit(['<', '[']).next().unwrap_or_default();
        Type::named(name.split(['>', ';', ']']).next().unwrap_or_default()).referent()
    }

    /// How deeply arrays or vectors nest in the type: 0 for `char`, and 2 for `[[char; 3]; 3]`.
    pub fn depth(self) -> usize {
        self.name.matches('[').count() + self.name.matches("Vec<").count()
    }
}
