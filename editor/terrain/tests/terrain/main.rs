//! The brushes, stamps and jetties, with two sheets that are laid out in different ways.

mod biomes;
mod brushes;
mod definition;
mod island;
mod jetties;
mod merges;
mod seams;
mod selections;
mod sheets;
