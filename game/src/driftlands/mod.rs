//! The one type that a game talks to.

mod coop;
mod events;
mod hosting;
mod scene;

use crate::{
    Frame, LandEvent, Project, Transport,
    event::EventQueue,
    scene::{remotes::Remotes, roster::Roster, swept_bodies::SweptBodies},
    stage::Stage,
};
use driftlands_rules::{
    DockingId, Ending, Finding, Game, Host, Ledger, Machine, NoGame, Outcome, Point, Refusal, Save,
    Snap, Ticket, World,
};
use driftlands_server::Session;
use fyrox::{
    asset::manager::ResourceManager, core::log::Log, event::Event as OsEvent, scene::graph::Graph,
};
use std::{
    fmt, mem, thread,
    time::{Duration, Instant},
};

/// Runs one project's home island and lands in one Fyrox scene. Keep it in your plugin.
///
/// Start a session with [`start`](Self::start). Then, in each frame: say where
/// the player is with [`set_body`](Self::set_body), call [`update`](Self::update), and read
/// [`poll`](Self::poll), [`take_snap`](Self::take_snap) and [`failure`](Self::failure).
///
/// `G` is your [`Game`]: the commands and state that the host runs. This is a plain struct, so it
/// works the same under a `Plugin` and on an engine that you step by hand.
///
/// Dropping it ends the session, and waits up to 10 s for the last save and 2 s for the goodbye to
/// the other players. Cmd-Q on macOS ends the process with nothing dropped, so pass each event of
/// `Plugin::on_os_event` to [`on_os_event`](Self::on_os_event).
pub struct Driftlands<G: Game = NoGame> {
    project: Project,
    stage: Stage,
    remotes: Remotes,
    roster: Roster,
    swept_bodies: SweptBodies,
    /// Where the game last said that the local player is.
    body: Point,
    session: Option<Session<G>>,
    /// A session that waits for home, or for the one before it to drain.
    next_session: Option<Session<G>>,
    /// What was given to [`serve`](Self::serve) before there was a world to serve.
    unused_transport: Option<Box<dyn Transport>>,
    /// Each session counts its tickets from one. This goes on counting, so that no two are the same.
    last_ticket: u64,
    events: EventQueue,
    ledger: Ledger,
    ledger_peak: Ledger,
    /// For how long a client tries to reconnect.
    reconnect_ms: u64,
    started: Instant,
    /// The real time of the last update.
    real_ms: u64,
}

impl<G: Game> Driftlands<G> {
    /// Points `resources` at the project's folder, and starts to load home. Call it once, in
    /// `Plugin::init`, before you load resources of your own.
    pub fn new(project: Project, resources: &ResourceManager) -> Self {
        Self {
            stage: Stage::new(resources, &project),
            project,
            remotes: Remotes::default(),
            roster: Roster::default(),
            swept_bodies: SweptBodies::default(),
            body: Point::default(),
            session: None,
            next_session: None,
            unused_transport: None,
            last_ticket: 0,
            events: EventQueue::default(),
            ledger: Ledger::default(),
            ledger_peak: Ledger::default(),
            reconnect_ms: 0,
            started: Instant::now(),
            real_ms: 0,
        }
    }

    /// The project that was given to [`new`](Self::new).
    pub fn project(&self) -> &Project {
        &self.project
    }

    fn begin(&mut self, mut session: Session<G>) {
        let transport = self.unused_transport.take();
        self.leave();
        if let Some(transport) = transport {
            session.serve(transport);
        }
        session.count_tickets_after(self.last_ticket);
        while let Some(notice) = session.poll_notice() {
            self.events.push_notice(&notice);
        }
        self.next_session = Some(session);
    }

    /// The session that is running or has ended, for code that a dedicated server shares. It is
    /// `None` until its first tick.
    pub fn session(&self) -> Option<&Session<G>> {
        if self.next_session.is_some() {
            return None;
        }
        self.session.as_ref()
    }

    /// The session that is running, has ended or is about to start. Leave its ticks and its events
    /// to [`update`](Self::update).
    pub fn session_mut(&mut self) -> Option<&mut Session<G>> {
        self.next_session.as_mut().or(self.session.as_mut())
    }

    fn latest_session(&self) -> Option<&Session<G>> {
        self.next_session.as_ref().or(self.session.as_ref())
    }

    /// The world that this machine hosts, or is about to.
    fn host_mut(&mut self) -> Option<&mut Host<G>> {
        self.session_mut()?.as_host_mut()
    }

    fn is_session_over(&self) -> bool {
        self.session.as_ref().is_none_or(Session::is_over)
    }

    /// A copy of the hosted world, to keep in a file of your own and give to [`resume`](Self::resume).
    /// It still works after the session has ended. A client gets `None`.
    ///
    /// So does a game whose state is unfit to save. That is logged; [`try_save`](Self::try_save)
    /// returns it.
    pub fn save(&self) -> Option<Save> {
        self.try_save().unwrap_or_else(|finding| {
            Log::err(finding.to_string());
            None
        })
    }

    /// A copy of the hosted world, as from [`save`](Self::save), or `None` if no world is hosted.
    ///
    /// # Errors
    /// If the game's [`Saved`](Game::Saved) cannot be written, or could never be read back. Keep
    /// your last good save then.
    pub fn try_save(&self) -> Result<Option<Save>, Box<Finding>> {
        self.latest_session()
            .and_then(Session::try_save)
            .transpose()
    }

    /// Call this when a world from [`save`](Self::save) has reached a file of your own. Clients then
    /// never send its commands again, so they cannot undo a backup that is restored on purpose.
    /// Without it, a client that reconnects to a restarted host sends its last minute of commands.
    pub fn confirm_saved(&mut self, save: &Save) {
        if let Some(host) = self.host_mut() {
            host.handle_saved(save);
        }
    }

    /// Ends the session. Before you exit, keep updating until [`is_drained`](Self::is_drained), so
    /// that the last save is written and the other players are told.
    pub fn leave(&mut self) {
        self.unused_transport = None;
        if let Some(session) = &mut self.session {
            session.end(Ending::Left);
            self.events.collect(session);
        }
        if let Some(mut session) = self.next_session.take() {
            session.finish();
            self.events.collect(&mut session);
        }
    }

    /// Pass it each event of `Plugin::on_os_event`. When the window is closed or the user presses
    /// Cmd-Q, it ends the session, and waits for the last save and the goodbye to the other players.
    pub fn on_os_event(&mut self, event: &OsEvent<()>) {
        if crate::helpers::is_last_event(event) {
            self.finish();
        }
    }

    /// Ends the session, and waits until it has let go of its save and its port. Its lands stay
    /// until the next updates.
    fn finish(&mut self) {
        self.leave();
        if let Some(session) = &mut self.session {
            session.finish();
            self.events.collect(session);
        }
    }

    /// Ticks the session, and does a frame's share of loading, building and unloading. Call it once
    /// in every frame, with or without a session.
    ///
    /// It turns continuous collision detection on in each dynamic 2D body of the scene, so that no slow
    /// frame carries one through a wall. Fyrox can take a frame to give a new body its colliders.
    pub fn update(&mut self, mut frame: Frame) {
        self.run_frame(&mut frame);
    }

    /// Ends the session, and updates until it [is drained](Self::is_drained) or `timeout` has passed.
    /// It says which. Call it when no more frames will come, as after
    /// [`is_last_event`](crate::helpers::is_last_event).
    pub fn leave_and_wait(&mut self, mut frame: Frame, timeout: Duration) -> bool {
        self.leave();
        let started = Instant::now();
        while !self.is_drained() && started.elapsed() < timeout {
            self.run_frame(&mut frame);
            thread::sleep(Duration::from_millis(2));
        }
        self.is_drained()
    }

    fn run_frame(&mut self, frame: &mut Frame) {
        if let Some(window) = frame.window {
            crate::play_window::place(window);
        }
        self.real_ms = match frame.real_ms {
            Some(real_ms) => real_ms,
            None => self.started.elapsed().as_millis() as u64,
        };
        if self.stage.is_in_other_scene(frame) {
            self.leave_scene(frame);
        }
        self.stage.update_content(frame, self.real_ms);
        if self.next_session.is_some() && self.stage.is_home_ready() && self.is_session_over() {
            self.session = self.next_session.take();
            self.events.clear_messages();
            self.stage.buildings.doubt_all();
        }
        self.update_session(frame);
        let graph = &mut frame.scenes[frame.scene].graph;
        if self.stage.is_home_ready() {
            self.roster.update(graph);
            self.swept_bodies.update(graph, &self.roster);
        }
        self.stage.update_sorter(graph);
        self.update_ledger(graph);
    }

    /// Takes all that Driftlands has made out of the scene that it used before `frame`.
    fn leave_scene(&mut self, frame: &mut Frame) {
        if let Some(session) = &mut self.session {
            let message = "The scene changed while a session was running. Call `leave` first, and host or join again in the new scene.";
            session.end(Ending::failed("scene.changed", message));
        }
        self.roster = Roster::default();
        self.swept_bodies = SweptBodies::default();
        let remotes = mem::take(&mut self.remotes);
        let old = self.stage.scene();
        match frame.scenes.try_get_mut(old) {
            Ok(scene) if old != frame.scene => {
                remotes.remove_all(&mut scene.graph);
                self.stage.leave_scene(Some(&mut scene.graph));
            }
            _ => self.stage.leave_scene(None),
        }
    }

    fn update_session(&mut self, frame: &mut Frame) {
        let Some(session) = &mut self.session else {
            return;
        };
        let scene = &mut frame.scenes[frame.scene];
        // The scene's progress goes in first, so that a land that is ready in the tick of its dock is on time.
        self.stage.advance_slots(session.machine_mut(), scene);
        session.tick(self.real_ms);
        if self.stage.is_home_ready() {
            self.roster.update(&mut scene.graph);
        }
        let watchers = &mut self.stage.surroundings.watchers;
        watchers.update(&scene.graph, &self.roster, self.body);
        self.stage.stow(&mut scene.graph);

        let raise = |event: LandEvent| {
            if let Some(scripts) = frame.scripts {
                scripts.send_global(event.clone());
            }
            self.events.push_land(event);
        };
        let machine = session.machine_mut();
        self.stage
            .apply_effects(machine, &mut scene.graph, self.real_ms, raise);
        self.stage.bind_entities(machine, &mut self.remotes, scene);
        let Stage {
            buildings,
            supplies,
            surroundings,
            ..
        } = &mut self.stage;
        self.remotes.update(machine, &mut scene.graph, surroundings);
        let views = &surroundings.watchers.views;
        buildings.draw(machine, views, &supplies.kinds, &self.remotes, scene);
        self.events.collect(session);
    }

    fn update_ledger(&mut self, graph: &mut Graph) {
        let mut ledger = match &self.session {
            Some(session) => session.machine().ledger(),
            None => Ledger::default(),
        };
        self.stage.count(graph, &mut ledger);
        ledger.parked_entities = self.remotes.parked(graph);
        self.ledger = ledger;
        self.ledger_peak = self.ledger_peak.max(ledger);
    }

    /// This machine's side of the session: which lands it has loaded, which shore gates are open,
    /// and whether the session has ended. It is `None` until a session's first tick.
    pub fn machine(&self) -> Option<&Machine> {
        self.session().map(Session::machine)
    }

    /// The state that all machines share: the schedule, lands, entities and known templates. It is
    /// `None` until a session's first tick.
    pub fn world(&self) -> Option<&World> {
        self.machine().map(Machine::world)
    }

    /// The game that this machine hosts, for the host's own UI to read. To change it, send it a
    /// [`command`](Self::command). It is `None` on a client, and until a session's first tick.
    pub fn game(&self) -> Option<&G> {
        Some(self.session()?.as_host()?.game())
    }

    /// Pauses the hosted world for every machine, or lets it run again, and says whether this
    /// machine hosts one. The tide and [`Game::tick`] stand still, and commands are refused.
    ///
    /// Hold your player still while [`World::is_paused`]. In co-op, go on calling
    /// [`update`](Self::update), or the clients will not hear of it.
    pub fn set_paused(&mut self, paused: bool) -> bool {
        let Some(host) = self.host_mut() else {
            return false;
        };
        host.set_paused(paused);
        true
    }

    /// What stopped home from loading or ended the session. Check it after each update, and show it
    /// to the player.
    pub fn failure(&self) -> Option<&Finding> {
        if let Some(failure) = self.stage.home_failure() {
            return Some(failure);
        }
        self.session()?.failure()
    }

    /// Whether there is no session, and all that the last one held is gone or known to have leaked.
    /// Wait for this after [`leave`](Self::leave).
    pub fn is_drained(&self) -> bool {
        self.next_session.is_none() && self.is_session_over() && self.stage.is_idle()
    }

    /// Says where the local player is, in cells. Call it before each update. `look` is a byte of your
    /// own, such as a facing direction, that reaches every machine with the position.
    pub fn set_body(&mut self, at: Point, look: u8) {
        self.body = at;
        if let Some(session) = &mut self.session {
            session.machine_mut().set_body(at, look);
        }
    }

    /// Takes the host's command to move the player, if one waits: move the body there at once. To fade
    /// first, watch [`Machine::pending_snap`] and call this when the screen is dark. A session starts with one.
    pub fn take_snap(&mut self) -> Option<Snap> {
        self.session.as_mut()?.machine_mut().take_snap()
    }

    /// Sends the host a command from the local player, for your [`Game::resolve`]. If it is about a
    /// land, name that `land`, and the host refuses it once the land has closed.
    ///
    /// The ticket gets one [outcome](crate::Event::Outcome). A command that is given just after
    /// [`host`](Self::host) or [`join`](Self::join) waits for the world, and one with no session is refused.
    ///
    /// A guest of a saved world hears `Ok` once the command is in the save, at most about half a second
    /// after its effects show. While the host's disk fails it hears `Ok` all the same, so that play goes on.
    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command) -> Ticket {
        self.last_ticket += 1;
        let ticket = Ticket(self.last_ticket);
        match self.next_session.as_mut().or(self.session.as_mut()) {
            Some(session) if session.machine().ending().is_none() => {
                session.command(land, command, self.real_ms);
                self.events.collect(session);
            }
            _ => {
                let result = Err(Refusal::Disconnected);
                self.events.push_outcome(Outcome { ticket, result });
            }
        }
        ticket
    }

    /// Counts of all that was held at the end of the last update, for tests and debug overlays. Once
    /// [`is_drained`](Self::is_drained), any count above zero is a leak.
    ///
    /// `LandNet` nodes and land colliders are counted in the scene, so a copy that you make of one
    /// counts too.
    pub fn ledger(&self) -> Ledger {
        self.ledger
    }

    /// The highest that each count of the [`ledger`](Self::ledger) has been, over all sessions.
    pub fn ledger_peak(&self) -> Ledger {
        self.ledger_peak
    }

    /// An estimate of the memory that the loaded lands take, GPU copies and colliders included.
    pub fn resident_bytes(&self) -> u64 {
        self.stage.resident_bytes()
    }

    /// A line for each land that could not be unloaded because something, usually the game, still
    /// held its resources. Each line names the files, and is also logged.
    pub fn leaks(&self) -> &[String] {
        self.stage.leaks()
    }
}

impl<G: Game> Drop for Driftlands<G> {
    /// No one is left to poll, but a notice that the last save failed is logged.
    fn drop(&mut self) {
        // A panic may have left the game's state half changed.
        if !thread::panicking() {
            self.finish();
        }
    }
}

impl<G: Game> fmt::Debug for Driftlands<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driftlands")
            .field("project", &self.project.root())
            .field("ledger", &self.ledger)
            .finish_non_exhaustive()
    }
}
