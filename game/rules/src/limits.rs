//! The sizes past which Driftlands refuses, naming the limit.

/// Cells along either side of a land or of home.
pub const LAND_SIDE_CELLS: u32 = 1024;
/// How far from the origin a cell of a definition may lie.
pub const COORDINATE: i32 = 16_384;
/// Sockets of one world.
pub const SOCKETS: usize = 16;
/// Templates of one project.
pub const TEMPLATES: usize = 1024;
/// Characters of a template's or a band's id.
pub const ID_CHARS: usize = 64;
/// Nodes of one land. With every socket full, their swings still fit one message.
pub const NODES: u64 = 8192;
/// Enemies of one land.
pub const ENEMIES: u32 = 256;
/// Players of one session.
pub const PLAYERS: usize = 64;
/// Bytes of one message.
pub const MESSAGE_BYTES: usize = 1 << 20;
/// Bytes of one JSON or map file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Real time that a land has to load in.
pub const LOAD_DEADLINE_MS: u64 = 30_000;
/// Real time after which a silent peer is dropped.
pub const PEER_TIMEOUT_MS: u64 = 15_000;
/// Bytes that one pack may unpack to.
pub const PACK_BYTES: u64 = 512 << 20;
