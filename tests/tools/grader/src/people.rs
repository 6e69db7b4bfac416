//! Says who a student is, and whether a name or id in one list means a student in another.

pub mod identity;
pub mod matcher;
