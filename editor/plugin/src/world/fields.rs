//! The World tab's text fields: what each shows, and the edit that typing in it asks for.

use driftlands::rules::{
    TemplateId,
    defs::{Band, BandNode, Config, Seconds, Tide},
    limits,
};
use driftlands_pipeline::world::WorldEdit;
use std::{collections::BTreeMap, str::FromStr};

const NEW_BAND_SWINGS: u16 = 3;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorldField {
    Tide(TideField),
    Offset(u8),
    Budget,
    Weight(TemplateId),
    FromCycle(TemplateId),
    RestCycles(TemplateId),
    /// A field of the band at this index.
    BandId(usize),
    /// A field of the band at the first index, for its kind of node at the second.
    BandNode(usize, usize),
    BandSwings(usize, usize),
    BandWeight(usize, usize),
    NewBand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TideField {
    Period,
    Window,
    Grace,
    Lead,
}

impl TideField {
    pub const ALL: [Self; 4] = [Self::Period, Self::Window, Self::Grace, Self::Lead];

    pub fn label(self) -> &'static str {
        match self {
            Self::Period => "Period",
            Self::Window => "Window",
            Self::Grace => "Eviction grace",
            Self::Lead => "Preload lead",
        }
    }

    fn of(self, tide: &mut Tide) -> &mut Seconds {
        match self {
            Self::Period => &mut tide.period_seconds,
            Self::Window => &mut tide.window_seconds,
            Self::Grace => &mut tide.eviction_grace_seconds,
            Self::Lead => &mut tide.preload_lead_seconds,
        }
    }
}

impl WorldField {
    /// What the field shows for `config`.
    pub fn text(&self, config: &Config) -> String {
        let band = |index: &usize| config.bands.get(*index);
        let node = |index, node: &usize| band(index)?.nodes().into_iter().nth(*node);
        let entry = |id: &TemplateId| config.pool.iter().find(|entry| entry.template == *id);
        let text = match self {
            Self::Tide(field) => Some(field.of(&mut config.tide.clone()).0.to_string()),
            Self::Offset(index) => {
                let socket = config.sockets.get(usize::from(*index));
                socket.map(|socket| socket.offset_seconds.0.to_string())
            }
            Self::Budget => Some(config.budget_mb.to_string()),
            Self::Weight(id) => Some(entry(id).map_or(0, |entry| entry.weight).to_string()),
            Self::FromCycle(id) => entry(id).map(|entry| entry.from_cycle.to_string()),
            Self::RestCycles(id) => entry(id).map(|entry| entry.rest_cycles.to_string()),
            Self::BandId(index) => band(index).map(|band| band.id.clone()),
            Self::BandNode(band, index) => node(band, index).map(|node| node.node),
            Self::BandSwings(band, index) => node(band, index).map(|node| node.swings.to_string()),
            Self::BandWeight(band, index) => node(band, index).map(|node| node.weight.to_string()),
            Self::NewBand => None,
        };
        text.unwrap_or_default()
    }

    /// Whether one edit saves both fields. The tide's lengths limit each other, so they go together.
    pub fn is_saved_with(&self, other: &Self) -> bool {
        self == other || matches!((self, other), (Self::Tide(_), Self::Tide(_)))
    }

    /// The edit that saves this field's text. `typed` has the text of each field that is not saved.
    ///
    /// The error says why the text is no value at all. The pipeline judges the value.
    pub fn edit(
        &self,
        typed: &BTreeMap<Self, String>,
        config: &Config,
    ) -> Result<WorldEdit, String> {
        let text_of = |field: &Self| match typed.get(field) {
            Some(text) => text.clone(),
            None => field.text(config),
        };
        let text = text_of(self);
        let band = |index: usize| config.bands.get(index).ok_or("That band is gone.");
        Ok(match *self {
            Self::Tide(_) => {
                let mut tide = config.tide.clone();
                for field in TideField::ALL {
                    *field.of(&mut tide) = seconds(&text_of(&Self::Tide(field)))?;
                }
                WorldEdit::SetTide(tide)
            }
            Self::Offset(index) => WorldEdit::SetOffset(index, seconds(&text)?),
            Self::Budget => WorldEdit::SetBudgetMb(whole_number(&text, u32::MAX)?),
            Self::Weight(ref id) => {
                WorldEdit::SetWeight(id.clone(), whole_number(&text, u32::MAX)?)
            }
            Self::FromCycle(ref id) => {
                WorldEdit::SetFromCycle(id.clone(), whole_number(&text, u32::MAX)?)
            }
            Self::RestCycles(ref id) => {
                WorldEdit::SetRestCycles(id.clone(), whole_number(&text, limits::REST_CYCLES)?)
            }
            Self::BandId(index) => change_band(band(index)?, |band| band.id = text),
            Self::BandNode(index, node) => change_node(band(index)?, node, |it| it.node = text),
            Self::BandSwings(index, node) => {
                let swings = whole_number(&text, u16::MAX)?;
                change_node(band(index)?, node, |it| it.swings = swings)
            }
            Self::BandWeight(index, node) => {
                let weight = whole_number(&text, u32::MAX)?;
                change_node(band(index)?, node, |it| it.weight = weight)
            }
            Self::NewBand => WorldEdit::AddBand(Band::new(&text, &text, NEW_BAND_SWINGS)),
        })
    }
}

fn change_band(band: &Band, change: impl FnOnce(&mut Band)) -> WorldEdit {
    let mut changed = band.clone();
    change(&mut changed);
    WorldEdit::ChangeBand(band.id.clone(), changed)
}

fn change_node(band: &Band, index: usize, change: impl FnOnce(&mut BandNode)) -> WorldEdit {
    let mut nodes = band.nodes();
    if let Some(node) = nodes.get_mut(index) {
        change(node);
    }
    change_band(band, |band| band.set_nodes(&nodes))
}

fn seconds(text: &str) -> Result<Seconds, String> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() => Ok(Seconds(seconds)),
        _ => Err(format!(
            "`{text}` is not a number of seconds, such as 90 or 2.5."
        )),
    }
}

fn whole_number<T: FromStr + Into<u32>>(text: &str, max: T) -> Result<T, String> {
    let max = max.into();
    text.parse().map_err(|_| {
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            format!("{text} is too large. The limit is {max}.")
        } else {
            format!("`{text}` is not a whole number, such as 3.")
        }
    })
}
