//! The types that an error names.

use super::site::Site;

pub const NUMBERS: [&str; 12] = [
    "integer",
    "{integer}",
    "usize",
    "isize",
    "u8",
    "u16",
    "u32",
    "u64",
    "i8",
    "i16",
    "i32",
    "i64",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Nothing,
    Bool,
    Number,
    Char,
    Text,
    Option,
    Result,
    Tuple,
    Array,
    Vec,
    Puzzle,
    Reference,
    Other,
}

#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub kind: Kind,
    pub name: &'a str,
}

impl<'a> Type<'a> {
    pub fn named(name: &'a str) -> Type<'a> {
        let name = name.trim_matches('`');
        let kind = match name {
            "()" => Kind::Nothing,
            "bool" => Kind::Bool,
            "char" => Kind::Char,
            "&str" | "str" | "&'static str" | "String" => Kind::Text,
            "EightPuzzle" => Kind::Puzzle,
            _ if NUMBERS.contains(&name) => Kind::Number,
            _ if name.starts_with("Option<") => Kind::Option,
            _ if name.starts_with("Result<()") => Kind::Result,
            _ if name.starts_with("Vec<") => Kind::Vec,
            _ if name.starts_with('(') => Kind::Tuple,
            _ if name.starts_with('[') => Kind::Array,
            _ if name.starts_with('&') => Kind::Reference,
            _ => Kind::Other,
        };
        Type { kind, name }
    }

    /// With its article, and without `rustc`'s name for a number of no particular type.
    pub fn in_words(self) -> String {
        match self.name {
            "integer" | "{integer}" => "a number".into(),
            name if name.starts_with(['i', 'O', 'E']) => format!("an `{name}`"),
            name => format!("a `{name}`"),
        }
    }

    pub fn is_an_iterator(self) -> bool {
        ["Map<", "Filter<", "Flatten<", "Iter<", "Chars<"]
            .iter()
            .any(|start| self.name.starts_with(start))
    }

    pub fn is_single(self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Char)
    }

    /// Whether they are the same, but for what `rustc` has not settled yet.
    pub fn is_like(self, other: Type) -> bool {
        let is_unsettled = |name: &str| name.contains("integer") || name.contains('_');
        self.name == other.name
            || self.kind == other.kind && (is_unsettled(self.name) || is_unsettled(other.name))
    }

    /// Whole, or as an item.
    pub fn can_hold(self, value: Type) -> bool {
        self.is_like(value) || self.kind == Kind::Array && self.inner().is_like(value)
    }

    /// Itself, without any `&` before it.
    pub fn referent(self) -> Type<'a> {
        match self.kind {
            Kind::Reference => Type::named(self.name[1..].trim_start_matches("mut ")).referent(),
            _ => self,
        }
    }

    /// How many indices reach a single item.
    pub fn depth(self) -> usize {
        self.name.matches('[').count() + self.name.matches("Vec<").count()
    }

    /// What it holds or refers to, at the bottom: `char` for `Option<char>` or `[[char; 3]; 3]`.
    pub fn inner(self) -> Type<'a> {
        let name = self.name.rsplit(['<', '[']).next().unwrap_or_default();
        let name = name.split(['>', ';', ']']).next().unwrap_or_default();
        Type::named(name).referent()
    }
}

pub struct Mismatch<'a> {
    pub wanted: Type<'a>,
    pub found: Type<'a>,
}

impl<'a> Mismatch<'a> {
    pub fn of(site: &Site<'a>) -> Option<Mismatch<'a>> {
        match site.says("can't compare") {
            true => Some(Mismatch::between(site.quoted(0), site.quoted(1))),
            false => Mismatch::in_label(site.label()),
        }
    }

    pub fn in_label(label: &'a str) -> Option<Mismatch<'a>> {
        let (wanted, found) = label.strip_prefix("expected ")?.split_once(", found ")?;
        Some(Mismatch::between(wanted, found))
    }

    fn between(wanted: &'a str, found: &'a str) -> Mismatch<'a> {
        Mismatch {
            wanted: Type::named(wanted),
            found: Type::named(found),
        }
    }
}
