//! The reads of the seam, in its three parts.

mod definitions;
mod records;
mod summaries;
