//! Where a land stands once it has been added to a project.

/// Whether a land is part of the game yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandStatus {
    /// The game, packs and shipments leave it out, and its findings are only warnings.
    /// [`Pipeline::publish`](crate::Pipeline::publish) ends that.
    Draft,
    /// It is validated, packed and shipped, and docks if it is in the pool.
    Published,
}

/// Where a land stands after it was made, published or recovered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Created {
    /// The indices, in the config, of the sockets (home's piers) that the land may dock at. If there
    /// are none, it was not added to the pool and will not appear in the game.
    pub sockets: Vec<u8>,
    /// Lines to show to the user: each thing that an import proposed, kept or dropped, and why the
    /// land fits no socket, if so.
    pub notes: Vec<String>,
    /// Whether it is a draft. A draft has no `sockets`.
    pub status: LandStatus,
}

impl Created {
    pub(crate) fn draft() -> Self {
        Self {
            sockets: Vec::new(),
            notes: Vec::new(),
            status: LandStatus::Draft,
        }
    }
}
