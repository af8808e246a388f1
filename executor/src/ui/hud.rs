//! What is on screen during play.

use super::{
    Page,
    chart::Chart,
    debug,
    satchel::Satchel,
    sockets::{SocketCard, WARNING_MS},
    widgets::*,
};
use crate::Lands;
use crate::{game, play::Play, start::Started, view::View};
use driftlands::rules::{Machine, PlayerId, Point};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment as Across, Thickness, VerticalAlignment as Down,
        copypasta::ClipboardProvider,
        widget::{WidgetBuilder, WidgetMessage},
    },
    keyboard::KeyCode,
    plugin::PluginContext,
    scene::Scene,
};

/// How long news stays on the banner.
const NEWS_MS: u64 = 4_000;
const NOTICE_SECONDS: f32 = 10.0;
const NOTICES: usize = 5;
const KEYS: &str =
    "WASD  walk      Space  swing      M  chart      + −  zoom      F3  details      Esc  leave";

#[derive(Debug)]
pub struct Hud {
    player: Option<PlayerId>,
    invitation: Option<String>,
    tide: Widget,
    list: Widget,
    satchel: Satchel,
    chart: Chart,
    /// Each with the seconds that it has left.
    notices: Vec<(String, f32)>,
    board: (Widget, Label),
    cards: Vec<SocketCard>,
    banner: (Widget, Label),
    details: (Widget, Label),
    fade: (Widget, f32),
}

/// A panel around one text.
fn note(
    ctx: &mut BuildContext,
    place: WidgetBuilder,
    label: impl FnOnce(&mut BuildContext, WidgetBuilder) -> Widget,
) -> (Widget, Label) {
    let label = label(
        ctx,
        WidgetBuilder::new().with_margin(Thickness {
            left: 14.0,
            top: 7.0,
            right: 14.0,
            bottom: 8.0,
        }),
    );
    let content = snug(ctx, WidgetBuilder::new(), label);
    (panel(ctx, place.with_child(content)), Label::new(label))
}

impl Hud {
    pub fn page(ctx: &mut BuildContext, view: &View, started: &Started) -> Page {
        let fade = block(ctx, WidgetBuilder::new(), INK);
        let list = column(
            ctx,
            WidgetBuilder::new().with_margin(Thickness {
                left: 14.0,
                top: 6.0,
                right: 14.0,
                bottom: 8.0,
            }),
            [],
        );
        let tide = panel(ctx, pinned(Across::Left, Down::Top, 14.0).with_child(list));
        let banner = note(
            ctx,
            pinned(Across::Center, Down::Bottom, 90.0).with_visibility(false),
            |ctx, widget| heading(ctx, widget, "", 21.0, CREAM),
        );
        let details = note(
            ctx,
            pinned(Across::Right, Down::Top, 14.0).with_visibility(false),
            |ctx, widget| text(ctx, widget, "", 14.0, CREAM),
        );
        let invitation = started
            .invitation
            .iter()
            .map(|invitation| format!("Friends join with  {invitation}      C  copy\n\n"));
        let help = invitation.collect::<String>() + KEYS;
        let (keys, _) = note(
            ctx,
            pinned(Across::Left, Down::Bottom, 14.0),
            |ctx, widget| text(ctx, widget, &help, 14.0, MIST),
        );
        let board = note(
            ctx,
            pinned(Across::Center, Down::Top, 14.0).with_visibility(false),
            |ctx, widget| paragraph(ctx, widget.with_width(440.0), "", 15.0, CREAM),
        );
        let (satchel, chart) = (Satchel::new(ctx, view), Chart::new(ctx));
        let root = screen(
            ctx,
            [
                fade,
                tide,
                banner.0,
                keys,
                satchel.widget,
                board.0,
                chart.widget,
                details.0,
            ],
        );
        let (cards, notices) = (Vec::new(), Vec::new());
        let hud = Self {
            player: started.player,
            invitation: started.invitation.clone(),
            tide,
            list,
            satchel,
            chart,
            notices,
            board,
            cards,
            banner,
            details,
            fade: (fade, 1.0),
        };
        Page {
            root,
            hud: Some(hud),
            ..Page::default()
        }
    }

    pub fn tell(&mut self, notice: &str) {
        self.notices.retain(|(shown, _)| shown != notice);
        self.notices.push((notice.to_owned(), NOTICE_SECONDS));
        self.notices
            .drain(..self.notices.len().saturating_sub(NOTICES));
    }

    pub fn update(
        &mut self,
        context: &mut PluginContext,
        scene: Handle<Scene>,
        lands: &Lands,
        play: &Play,
    ) {
        let ui = context.user_interfaces.first_mut();
        let Some(machine) = lands.machine() else {
            return;
        };
        for socket in &machine.world().definitions().config().sockets[self.cards.len()..] {
            let card = SocketCard::new(&mut ui.build_ctx(), &socket.side.to_string());
            ui.send(card.widget, WidgetMessage::LinkWith(self.list));
            self.cards.push(card);
        }
        (0..)
            .zip(&mut self.cards)
            .for_each(|(socket, card)| card.update(ui, machine, socket));

        self.player.iter().for_each(|&player| {
            self.satchel
                .update(ui, &game::inventory(machine.world(), player))
        });
        let chart =
            ui[self.chart.widget].visibility() != context.input_state.is_key_pressed(KeyCode::KeyM);
        set_visible(ui, self.chart.widget, chart);
        set_visible(ui, self.tide, !chart);
        if chart {
            self.chart.update(ui, machine.world());
        }
        if let Some(invitation) = self
            .invitation
            .clone()
            .filter(|_| context.input_state.is_key_pressed(KeyCode::KeyC))
        {
            let copied = ui
                .clipboard_mut()
                .is_some_and(|mut clipboard| clipboard.set_contents(invitation).is_ok());
            self.tell(if copied {
                "The invitation is on the clipboard."
            } else {
                "This system has no clipboard to copy to."
            });
        }
        self.notices
            .iter_mut()
            .for_each(|(_, seconds)| *seconds -= context.dt);
        self.notices.retain(|(_, seconds)| *seconds > 0.0);
        set_visible(ui, self.board.0, !self.notices.is_empty());
        self.board.1.set(
            ui,
            &self
                .notices
                .iter()
                .map(|(notice, _)| &**notice)
                .collect::<Vec<_>>()
                .join("\n"),
            CREAM,
        );

        let news = news(
            machine,
            play,
            play.player.position(&context.scenes[scene].graph),
        );
        set_visible(ui, self.banner.0, news.is_some());
        news.into_iter()
            .for_each(|(line, colour)| self.banner.1.set(ui, &line, colour));

        let details =
            ui[self.details.0].visibility() != context.input_state.is_key_pressed(KeyCode::F3);
        set_visible(ui, self.details.0, details);
        if details {
            self.details
                .1
                .set(ui, &debug::lines(lands, context.graphics_context), CREAM);
        }

        if std::mem::replace(&mut self.fade.1, play.fade) != play.fade {
            set_visible(ui, self.fade.0, play.fade > 0.0);
            ui.send(
                self.fade.0,
                WidgetMessage::Background(brush(INK.with_new_alpha((play.fade * 255.0) as u8))),
            );
        }
    }
}

/// The one thing that the player most needs to know now.
fn news(machine: &Machine, play: &Play, at: Point) -> Option<(String, Color)> {
    let world = machine.world();
    if machine.local_entity().is_none() {
        return Some(("Connecting...".into(), CREAM));
    }
    if play
        .since_deposit
        .is_some_and(|seconds| seconds * 1000.0 < NEWS_MS as f32)
    {
        return Some(("The tide has set you down at home.".into(), VIOLET));
    }
    if let Some(land) = world.land_under(at) {
        let left_ms = land.docking().close_ms.saturating_sub(world.now_ms());
        let line = || {
            format!(
                "{} closes in {}. The tide will carry you home.",
                title(&land.docking().template),
                countdown(left_ms)
            )
        };
        let is_new_to_it = || play.target.is_some() && play.since_swing > 8.0;
        let hint = || is_new_to_it().then(|| ("Hold Space to swing.".into(), CREAM));
        return (1..=WARNING_MS)
            .contains(&left_ms)
            .then(|| (line(), AMBER))
            .or_else(hint);
    }
    let fresh = world.lands().iter().find(|land| {
        machine.is_gate_open(land.id().socket) && world.now_ms() < land.docking().dock_ms + NEWS_MS
    })?;
    let side = world
        .definitions()
        .config()
        .sockets
        .get(usize::from(fresh.id().socket))?
        .side;
    Some((
        format!(
            "{} has docked at the {side} pier.",
            title(&fresh.docking().template)
        ),
        GREEN,
    ))
}
