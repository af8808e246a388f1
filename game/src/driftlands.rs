//! The one type that a game talks to.

use crate::{
    Frame, LandEvent, LandView, Project, SaveFile, Transport, autosave::Autosave, remotes::Remotes,
    session::Session, stage::Stage,
};
use driftlands_rules::{
    Client, DockingId, Ending, EntityId, Finding, Game, Host, HostOptions, Ledger, Machine, NoGame,
    Point, Pose, Refusal, Save, Snap, World,
};
use fyrox::{asset::manager::ResourceManager, core::pool::Handle, scene::node::Node};
use std::{collections::VecDeque, fmt, time::Instant};

/// Events that wait for a game that reads them only as script messages, or not at all.
const KEPT_EVENTS: usize = 4096;

/// Home and the lands of one project, in one scene.
///
/// It is a plain struct, so that it runs the same under a `Plugin` and on an engine stepped by hand.
/// Each frame: tell it where the player is with [`set_body`](Self::set_body), call
/// [`update`](Self::update), then read [`poll_event`](Self::poll_event), [`take_snap`](Self::take_snap)
/// and [`failure`](Self::failure).
pub struct Driftlands<G: Game = NoGame> {
    project: Project,
    stage: Stage,
    remotes: Remotes,
    session: Option<Session<G>>,
    /// A session that waits for home, or for the one before it to drain.
    next_session: Option<Session<G>>,
    events: VecDeque<LandEvent>,
    notices: VecDeque<String>,
    ledger: Ledger,
    ledger_peak: Ledger,
    started: Instant,
    real_ms: u64,
}

impl<G: Game> Driftlands<G> {
    /// Roots `resources` at the project, and starts to load home.
    pub fn new(project: Project, resources: &ResourceManager) -> Self {
        Self {
            stage: Stage::new(resources, &project),
            project,
            remotes: Remotes::default(),
            session: None,
            next_session: None,
            events: VecDeque::new(),
            notices: VecDeque::new(),
            ledger: Ledger::default(),
            ledger_peak: Ledger::default(),
            started: Instant::now(),
            real_ms: 0,
        }
    }

    /// The project.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Ends the session, if there is one, and hosts a new world. Its time starts once home is in the scene.
    pub fn host(&mut self, game: G, options: &HostOptions) {
        self.begin(Session::host(
            Host::new(self.project.definitions().clone(), game, options),
            None,
        ));
    }

    /// As [`host`](Self::host), for the world in `file`, or a new one if it has none. The world is saved
    /// there as it changes, and when the session ends. Warnings come as notices.
    ///
    /// # Errors
    /// If the game cannot read its own part of the save.
    pub fn host_saved(
        &mut self,
        game: G,
        options: &HostOptions,
        mut file: SaveFile,
    ) -> Result<(), Box<Finding>> {
        self.notices
            .extend(file.warning.take().map(|warning| warning.message));
        let host = match file.found.take() {
            Some(save) => self.resumed(game, options, &save)?,
            None => Host::new(self.project.definitions().clone(), game, options),
        };
        self.begin(Session::host(host, Some(Autosave::new(file))));
        Ok(())
    }

    /// As [`host`](Self::host), for a world that you kept yourself with [`save`](Self::save).
    ///
    /// # Errors
    /// If the game cannot read its own part of the save.
    pub fn resume(
        &mut self,
        game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<(), Box<Finding>> {
        let host = self.resumed(game, options, save)?;
        self.begin(Session::host(host, None));
        Ok(())
    }

    fn resumed(
        &mut self,
        game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<Host<G>, Box<Finding>> {
        // Boot looked only at the pool, and a saved land may have left it.
        let (definitions, mut options) = (self.project.definitions(), options.clone());
        let missing = self.project.catalog(definitions.lands().map(|(id, _)| id));
        options.without_content.extend(
            missing
                .into_iter()
                .filter_map(|finding| Some(finding.template?.into())),
        );
        let (host, warnings) = Host::resume(definitions.clone(), game, &options, save)?;
        self.notices
            .extend(warnings.into_iter().map(|warning| warning.message));
        Ok(host)
    }

    /// Lets clients join, through `transport`, the world that you have just begun to host. With no such call a
    /// world is solo, and opens no port.
    pub fn serve(&mut self, transport: impl Transport + 'static) {
        if let Some(session) = self.next_session.as_mut().or(self.session.as_mut()) {
            session.transport = Some(Box::new(transport));
        }
    }

    /// Ends the session, if there is one, and joins the host at the other end of `transport`. Until the
    /// host's snapshot has come, the world has no sockets.
    pub fn join(&mut self, transport: impl Transport + 'static) {
        self.begin(Session::client(
            Client::new(self.project.definitions().clone()),
            Box::new(transport),
        ));
    }

    fn begin(&mut self, session: Session<G>) {
        self.leave();
        self.next_session = Some(session);
    }

    /// The hosted world, also after its session has ended, to keep in a file of your own.
    pub fn save(&self) -> Option<Save> {
        self.next_session.as_ref().or(self.session.as_ref())?.save()
    }

    /// The next line for the player or the log: a warning about the save, or who joined or went.
    pub fn poll_notice(&mut self) -> Option<String> {
        self.notices.pop_front()
    }

    /// Ends the session. Keep updating until [`is_drained`](Self::is_drained).
    pub fn leave(&mut self) {
        self.next_session = None;
        self.session
            .iter_mut()
            .for_each(|session| session.end(Ending::Left));
    }

    /// One tick of the session and one slice of loading, building and unloading.
    pub fn update(&mut self, mut frame: Frame) {
        self.real_ms = frame
            .real_ms
            .unwrap_or_else(|| self.started.elapsed().as_millis() as u64);
        self.stage.prepare(&mut frame, self.real_ms);
        if self.stage.home() == Ok(true)
            && self.next_session.is_some()
            && self.session.as_ref().is_none_or(Session::is_over)
        {
            self.session = self.next_session.take();
        }

        let mut ledger = Ledger::default();
        if let Some(session) = &mut self.session {
            // The scene's progress goes in first, so that a land that is ready in the tick of its dock is on time.
            self.stage.advance(session.machine_mut(), &mut frame);
            session.tick(self.real_ms, |notice| self.notices.push_back(notice));
            self.notices
                .drain(..self.notices.len().saturating_sub(KEPT_EVENTS));
            self.stage.carry_out(
                session.machine_mut(),
                &mut frame.scene.graph,
                self.real_ms,
                |event, graph| {
                    // Fyrox logs the whole of a message that no one hears.
                    let scripts = frame
                        .scripts
                        .filter(|_| graph.linear_iter().any(|node| node.has_scripts_assigned()));
                    scripts
                        .iter()
                        .for_each(|scripts| scripts.send_global(event.clone()));
                    if self.events.len() == KEPT_EVENTS {
                        self.events.pop_front();
                    }
                    self.events.push_back(event);
                },
            );
            self.remotes
                .update(session.machine_mut(), &mut frame.scene.graph, self.real_ms);
            ledger = session.machine().ledger();
        }
        self.stage.count(&frame.scene.graph, &mut ledger);
        ledger.parked_entities = self.remotes.parked(&frame.scene.graph);
        (self.ledger, self.ledger_peak) = (ledger, self.ledger_peak.max(ledger));
    }

    /// The next lifecycle event.
    pub fn poll_event(&mut self) -> Option<LandEvent> {
        self.events.pop_front()
    }

    /// This machine's slots, gates and ending, from the first tick of a session until the next session is asked for.
    pub fn machine(&self) -> Option<&Machine> {
        self.session
            .as_ref()
            .filter(|_| self.next_session.is_none())
            .map(Session::machine)
    }

    /// The replicated world: the schedule, lands, entities and known templates.
    pub fn world(&self) -> Option<&World> {
        self.machine().map(Machine::world)
    }

    /// What stopped home from loading or ended the session, for the game to show.
    pub fn failure(&self) -> Option<&Finding> {
        self.stage.home().err().or_else(|| {
            self.session
                .as_ref()
                .filter(|_| self.next_session.is_none())?
                .failure()
        })
    }

    /// Whether there is no session, and all that the last one held is gone or known to have leaked.
    pub fn is_drained(&self) -> bool {
        self.next_session.is_none()
            && self.session.as_ref().is_none_or(Session::is_over)
            && self.stage.store.is_idle()
            && self.ledger.land_nets == 0
    }

    /// Says where the local player's body is. `look` is yours, and reaches every machine with the position.
    pub fn set_body(&mut self, at: Point, look: u8) {
        self.session
            .iter_mut()
            .for_each(|session| session.machine_mut().set_body(at, look));
    }

    /// Takes the host's command to move the player, if one waits: move the body there at once. To fade
    /// first, watch [`Machine::pending_snap`] and call this when the screen is dark. A session starts with one.
    pub fn take_snap(&mut self) -> Option<Snap> {
        self.session.as_mut()?.machine_mut().take_snap()
    }

    /// Gives the host a command of the local player's, about `land` if it is about one.
    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command) {
        self.session
            .iter_mut()
            .for_each(|session| session.command(land, command, self.real_ms));
    }

    /// The next reason why one of the local player's commands changed nothing.
    pub fn poll_refusal(&mut self) -> Option<Refusal> {
        self.session.as_mut()?.machine_mut().poll_refusal()
    }

    /// Hands over the node of another player or an enemy. Build it disabled: Driftlands enables it at
    /// its first position, moves it from then on, and removes it when the entity goes.
    pub fn bind(&mut self, entity: EntityId, node: Handle<Node>) {
        self.remotes.bind(entity, node);
    }

    /// The node that is bound to `entity`.
    pub fn node_of(&self, entity: EntityId) -> Option<Handle<Node>> {
        self.remotes.node(entity)
    }

    /// Where `entity`'s node stands and how it looks, once it has been placed.
    pub fn pose_of(&self, entity: EntityId) -> Option<Pose> {
        self.remotes.pose(entity, self.real_ms)
    }

    /// How each land that is in the scene is drawn.
    pub fn views(&self) -> impl Iterator<Item = LandView> {
        self.stage.views()
    }

    /// What was held at the end of the last update.
    pub fn ledger(&self) -> Ledger {
        self.ledger
    }

    /// The highest that each count has been.
    pub fn ledger_peak(&self) -> Ledger {
        self.ledger_peak
    }

    /// The bytes of the loaded lands, GPU copies and colliders included.
    pub fn resident_bytes(&self) -> u64 {
        self.stage.resident_bytes()
    }

    /// A line for each release after which something else still held a land's resources, naming them.
    pub fn leaks(&self) -> &[String] {
        self.stage.store.leaks()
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
