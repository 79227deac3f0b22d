//! The reads of a transaction, with a file for each of the seam's three groups.

mod definitions;
mod records;
mod summaries;
