//! `lands play`: each line of a game is printed after its player's number.

use super::{args::Play, printer::Printer};
use crate::{Pipeline, PlayEvent, PlayOptions};
use anyhow::Result;
use driftlands::rules::printable;
use serde_json::json;
use std::io::{self, Write};

pub fn run(printer: &mut Printer, pipeline: &mut Pipeline, flags: &Play) -> Result<()> {
    let options = PlayOptions {
        players: flags.players,
        lag_ms: flags.lag,
        loss_percent: flags.loss,
        land: flags.land.clone(),
        executor: flags.executor.clone(),
        arguments: flags.arguments.clone(),
    };
    // That nobody reads the output is no reason to stop playing.
    pipeline.play(&options, |event| _ = print(printer, event))?;
    if printer.json {
        printer.line(json!({ "players": flags.players }))?;
    }
    Ok(())
}

fn print(printer: &mut Printer, event: PlayEvent) -> io::Result<()> {
    let text = match event {
        PlayEvent::Building(line) => line.to_owned(),
        PlayEvent::Started => "Playing. Ctrl-C, or closing player 1's window, ends it.".to_owned(),
        PlayEvent::Line { player, text, .. } => format!("[{player}] {text}"),
    };
    match event {
        PlayEvent::Line { is_problem, .. } if !is_problem && !printer.json => printer.line(text),
        _ => writeln!(io::stderr(), "{}", printable(&text)),
    }
}
