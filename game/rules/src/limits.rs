//! The largest sizes and longest waits that Driftlands accepts.
//!
//! Anything past a limit is refused with a message that names the limit.
//!
//! A large world reaches a joiner in pieces of 32 kB, at most 1 MB of them unacknowledged, while the
//! others play on. In play, a client is sent at most 256 kB of values and messages a tick.

/// The most cells along either side of a land, or of home.
pub const LAND_SIDE_CELLS: u32 = 1024;
/// The furthest that ground may lie from its own land's origin, in cells along either axis.
pub const COORDINATE: i32 = 16_384;
/// The most sockets in one world. A socket is a place where lands dock.
pub const SOCKETS: usize = 16;
/// The most templates in one project. A template is a kind of land.
pub const TEMPLATES: usize = 1024;
/// The most cycles that a pool entry may make its land rest.
pub const REST_CYCLES: u32 = crate::tide::Pace::MAX_REST_CYCLES;
/// The most characters in the id of a template, a band or an object, in a kind, and in a key's name.
pub const ID_CHARS: usize = 64;
/// The most harvestable nodes on one land.
pub const NODES: u64 = 8192;
/// The most enemies on one land.
pub const ENEMIES: u32 = 256;
/// The most objects on one land, or on home.
pub const OBJECTS: usize = 4096;
/// The most cells along either side of an object.
pub const OBJECT_SIDE_CELLS: u32 = 256;
/// The most entities that a game may have spawned at one time, fixed ones apart.
pub const GAME_ENTITIES: usize = 8192;
/// The most fixed entities in one world.
pub const BUILT_THINGS: usize = 65_536;
/// The most cells along either side of a fixed entity.
pub const BUILT_SIDE_CELLS: u8 = 16;
/// How many cells a floor may lie outside the rectangle around all islands.
pub const BUILT_MARGIN_CELLS: i32 = 64;
/// The most values in one world.
pub const VALUES: usize = 65_536;
/// The most bytes in one value, or in one of the game's one-off messages.
pub const VALUE_BYTES: usize = 4 << 20;
/// The most bytes in all of a world's values together.
///
/// Field names are not counted, up to seven times the rest.
pub const STATE_BYTES: usize = 24 << 20;
/// The most players whose values a client has: those who are here, and those who were here last.
pub const RECENT_PLAYERS: usize = 256;
/// The most bytes in one save.
pub const SAVE_BYTES: u64 = 1 << 30;
/// The most players in one session.
pub const PLAYERS: usize = 64;
/// The most bytes in one message between a host and a client.
pub const MESSAGE_BYTES: usize = 1 << 20;
/// The most bytes in one JSON file or map file.
pub const FILE_BYTES: u64 = 64 << 20;
/// The most fields and items of lists in one definition file. Each takes far more memory than text.
pub const FILE_ENTRIES: usize = 250_000;
/// The same for a `cells.json`, where lists of cells do not count.
pub const CELLS_FILE_ENTRIES: usize = 1_000_000;
/// The longest that a land may take to load, in real time.
pub const LOAD_DEADLINE_MS: u64 = 30_000;
/// The longest that the other end of a connection may stay silent, in real time.
pub const PEER_TIMEOUT_MS: u64 = 15_000;
/// The most bytes that one pack, the built form of a land, may unpack to.
pub const PACK_BYTES: u64 = 512 << 20;
