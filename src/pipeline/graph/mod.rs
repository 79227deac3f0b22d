//! An object as a tree of tables: working it out from a schema, putting an instance together, and taking one apart.
//! Nothing here knows one kind of database from another.

mod assemble;
mod contradiction;
mod parts;
mod relation;
mod resolve;
mod step;

pub use assemble::{RowSource, assemble};
pub use contradiction::contradiction;
pub use parts::{JsonCell, Part};
pub use relation::{ForeignKey, Relation, Schema};
pub use resolve::resolve;
