//! An object as a tree of tables: working it out from a schema, putting an instance together, and taking one apart.
//! Nothing here knows one kind of database from another.

mod assemble;
mod columns;
mod contradiction;
mod heading;
mod parts;
mod relation;
mod resolve;
mod step;

pub use assemble::{RowSource, assemble, size_of, too_large};
pub use contradiction::check_joins;
pub use heading::{heading, lost_columns};
pub use parts::{JsonCell, Part};
pub use relation::{ForeignKey, Relation, Schema};
pub use resolve::resolve;
