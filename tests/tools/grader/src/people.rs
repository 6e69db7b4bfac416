//! Who a student is, and whether two mentions are of one student.

pub mod identity;
pub mod matcher;
