//! Unpacks a pack's atlases and tiles on two threads, each of which takes a block at a time.

use super::{atlas, tile_chunks};
use driftlands_project::pack::{Block, DDS_HEADER_BYTES, DDS_MAGIC, PackedFile};
use fyrox::{
    asset::io::ResourceIo,
    core::{SafeLock, parking_lot::Mutex, uuid::Uuid},
    resource::texture::Texture,
};
use std::{
    mem::{self, MaybeUninit},
    panic,
    path::Path,
    thread, vec,
};

/// What the large files of a pack hold.
pub struct Contents {
    pub atlases: Vec<(Uuid, Texture)>,
    pub layers: Vec<tile_chunks::Layer>,
}

/// Whether `file` is one for [`alongside`].
pub fn is_large(file: &PackedFile) -> bool {
    match file.id {
        Some(_) => file.blocks[0].starts_with(DDS_MAGIC),
        None => file.path.ends_with(tile_chunks::SUFFIX),
    }
}

enum Task<'a> {
    TileList(&'a PackedFile<'a>),
    /// A block of an atlas, and its place there.
    Block(&'a Block<'a>, &'a mut [MaybeUninit<u8>]),
}

/// Some blocks, and room for them that is not cleared: one thread would do that alone, and the
/// first touch of so much memory takes as long as unpacking into it.
struct Buffer<'a> {
    blocks: &'a [Block<'a>],
    bytes: Vec<u8>,
}

impl<'a> Buffer<'a> {
    fn new(blocks: &'a [Block<'a>]) -> Self {
        let bytes = Vec::with_capacity(blocks.iter().map(Block::unpacked_bytes).sum());
        Self { blocks, bytes }
    }

    fn add_tasks<'b>(&'b mut self, tasks: &mut Vec<Task<'b>>) {
        let mut room = self.bytes.spare_capacity_mut();
        for block in self.blocks {
            let (place, rest) = mem::take(&mut room).split_at_mut(block.unpacked_bytes());
            tasks.push(Task::Block(block, place));
            room = rest;
        }
    }

    /// # Safety
    /// Each of its tasks must have been done.
    unsafe fn into_bytes(mut self) -> Vec<u8> {
        let length = self.blocks.iter().map(Block::unpacked_bytes).sum();
        // SAFETY: the tasks' places cover this length, and each task fills its own.
        unsafe { self.bytes.set_len(length) };
        self.bytes
    }
}

/// Unpacks the large `files` on another thread while this one does `work`, and then on both.
/// An error follows the pack's name in a sentence.
pub fn alongside<T>(
    files: &[PackedFile],
    io: &dyn ResourceIo,
    work: impl FnOnce() -> T,
) -> (T, Result<Contents, String>) {
    // The lists come first, because they are the longest tasks.
    let mut tasks = Vec::new();
    let mut buffers = Vec::new();
    for file in files {
        let Some(id) = file.id else {
            tasks.push(Task::TileList(file));
            continue;
        };
        let is_header_apart = file.blocks[0].unpacked_bytes() == DDS_HEADER_BYTES;
        let (header, pixels) = file.blocks.split_at(usize::from(is_header_apart));
        buffers.push((id, &file.path, Buffer::new(header), Buffer::new(pixels)));
    }
    for (_, _, header, pixels) in &mut buffers {
        header.add_tasks(&mut tasks);
        pixels.add_tasks(&mut tasks);
    }
    let (outcome, layers) = share(tasks, work);

    let contents = layers.and_then(|layers| {
        let mut atlases = Vec::new();
        for (id, path, header, pixels) in buffers {
            // SAFETY: `share` gives layers only when every task has been done.
            let (header, pixels) = unsafe { (header.into_bytes(), pixels.into_bytes()) };
            let texture = atlas::read(header, pixels, Path::new(path), io)
                .map_err(|cause| format!("has {path}, which cannot be read: {cause}"))?;
            atlases.push((id, texture));
        }
        Ok(Contents { atlases, layers })
    });
    (outcome, contents)
}

/// Does `work`, and all of `tasks` unless one fails.
fn share<T>(
    tasks: Vec<Task>,
    work: impl FnOnce() -> T,
) -> (T, Result<Vec<tile_chunks::Layer>, String>) {
    let queue = Mutex::new(tasks.into_iter());
    thread::scope(|scope| {
        // Without this thread, the tasks are done below.
        let helper = thread::Builder::new()
            .name("driftlands-unpack".into())
            .spawn_scoped(scope, || do_tasks(&queue));
        let outcome = work();
        let ours = do_tasks(&queue);
        let theirs = match helper.map(|helper| helper.join()) {
            Ok(Ok(theirs)) => theirs,
            Ok(Err(cause)) => panic::resume_unwind(cause),
            Err(_) => Ok(Vec::new()),
        };
        let layers = ours.and_then(|mut layers| {
            layers.extend(theirs?);
            Ok(layers)
        });
        (outcome, layers)
    })
}

/// Takes tasks from `queue` until it is empty, and gives the layers that were in them.
fn do_tasks(queue: &Mutex<vec::IntoIter<Task>>) -> Result<Vec<tile_chunks::Layer>, String> {
    let next_task = || queue.safe_lock().next();
    let mut layers = Vec::new();
    while let Some(task) = next_task() {
        match task {
            Task::TileList(file) => layers.extend(tile_chunks::read(&file.unpack()?.bytes)),
            Task::Block(block, place) => {
                place.fill(MaybeUninit::new(0));
                // SAFETY: it has just been filled.
                block.unpack_into(unsafe { place.assume_init_mut() })?;
            }
        }
    }
    Ok(layers)
}
