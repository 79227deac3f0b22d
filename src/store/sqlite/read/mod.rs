//! The reads of a transaction, with a file for each of the seam's three groups.

mod definitions;
mod edges;
mod lane_members;
mod records;
mod summaries;
