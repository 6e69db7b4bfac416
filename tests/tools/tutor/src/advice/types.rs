//! The types that an error names.

/// The codes of the two errors that say that a type does not fit.
pub const WRONG_TYPE: &str = "E0308";
pub const UNMET_BOUND: &str = "E0277";

const NUMBERS: &str = "integer {integer} usize isize u8 u16 u32 u64 i8 i16 i32 i64";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Nothing,
    Bool,
    Number,
    Char,
    Text,
    /// An `Option`.
    Maybe,
    /// What `write!` gives.
    Written,
    Tuple,
    Array,
    Vector,
    Puzzle,
    Other,
}

#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub family: Family,
    pub name: &'a str,
}

impl<'a> Type<'a> {
    pub fn named(name: &'a str) -> Type<'a> {
        let name = name.trim_matches('`');
        let family = match name {
            "()" => Family::Nothing,
            "bool" => Family::Bool,
            "char" => Family::Char,
            "&str" | "str" | "&'static str" | "String" => Family::Text,
            "EightPuzzle" => Family::Puzzle,
            _ if NUMBERS.split(' ').any(|number| number == name) => Family::Number,
            _ if name.starts_with("Option<") => Family::Maybe,
            _ if name.starts_with("Result<()") => Family::Written,
            _ if name.starts_with("Vec<") => Family::Vector,
            _ if name.starts_with('(') => Family::Tuple,
            _ if name.starts_with('[') => Family::Array,
            _ => Family::Other,
        };
        Type { family, name }
    }

    /// Its family, without any `&` before it.
    pub fn referent(self) -> Family {
        let name = self.name.trim_start_matches('&').trim_start_matches("mut ");
        Type::named(name).family
    }

    /// What it holds or refers to, at the bottom: `Char` for `Option<char>` or `[[char; 3]; 3]`.
    pub fn inner(self) -> Family {
        let name = self.name.rsplit(['<', '[']).next().unwrap_or_default();
        Type::named(name.split(['>', ';', ']']).next().unwrap_or_default()).referent()
    }

    /// How many indices reach a single item.
    pub fn depth(self) -> usize {
        self.name.matches('[').count() + self.name.matches("Vec<").count()
    }
}
