//! The `blocks.xml` form.
//!
//! XML libraries stop at the first error, as the standard demands. This reader goes on, to report every fault at once.

pub(super) mod escape;
mod nesting;
mod spelling;
mod start_tag;
mod tokens;

pub(super) use nesting::parse;
