//! Tests on the real engine and of the real programs. They are one binary, because each would link the engine.

mod call_sites;
mod collision;
mod deposit;
mod executor;
mod failure;
mod lands_command;
mod overlap;
mod round_trip;
mod slow_loads;
mod unloading;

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
