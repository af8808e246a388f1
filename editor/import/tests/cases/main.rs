//! Converts small maps, each of which shows one thing that a designer may have authored.

mod ground;
mod harness;
mod ldtk;
mod objects;
mod tiled;
mod walls;
