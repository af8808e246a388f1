//! Tests on the real engine and of the real programs. They are one binary, because each would link the engine.

mod adopt;
mod budget;
mod building;
mod call_sites;
mod collision;
mod conflict_markers;
mod coop;
mod crowds;
mod damage;
mod declared_kinds;
mod dedicated;
mod deposit;
mod depth;
mod diff;
mod dormancy;
mod drafts;
mod edits;
mod exact_text;
mod executor;
mod failure;
mod frozen_art;
mod game_things;
mod host_exit;
mod import;
mod interrupted_commands;
mod kind_art;
mod kinds;
mod land_changes;
mod lands_command;
mod ledger;
mod linked_files;
mod manual;
mod menu;
mod merging;
mod names;
mod new_lands;
mod objects;
mod other_platforms;
mod outages;
mod output_files;
mod output_folders;
mod overlap;
mod packages;
mod packed_play;
mod packs;
mod play;
mod project_id;
mod project_lock;
mod quic;
mod remotes;
mod round_trip;
mod rules;
mod save_command;
mod save_file;
mod save_owner;
mod saves;
mod scenes;
mod server;
mod shared_assets;
mod shared_engine;
mod shared_sheets;
mod sheets;
mod shipments;
mod slow_loads;
mod stable_text;
mod starter;
mod starting;
mod unfit_state;
mod unloading;
mod updates;

#[global_allocator]
static HEAP: driftlands_tests::Heap = driftlands_tests::Heap;

/// Every event of a docking that a host sees whole, in order.
const WHOLE: [&str; 9] = [
    "PreloadStarted",
    "LandNetSpawned",
    "LandActivated",
    "SoftClosed",
    "SoftCloseDeposit",
    "EvictionExpired",
    "LandNetDespawned",
    "LandTornDown",
    "Released",
];
