//! The files that the pipeline reads and writes.

pub mod budget;
mod budget_page;
pub mod catalog;
pub mod import_record;
pub mod manifest;
pub mod merge;
pub mod report;
pub mod scene;
pub mod visitor_tree;
