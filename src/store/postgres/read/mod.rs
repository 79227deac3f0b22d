//! The reads of the seam, in its three parts.

mod definitions;
mod lane_members;
mod records;
mod summaries;
