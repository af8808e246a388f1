//! The command line. Add your own flags here.

use driftlands::rules::Finding;

const USAGE: &str = "The flags are --host [ADDRESS], --join INVITATION and --override-scene PATH.";

#[derive(Debug, Default)]
pub struct Flags {
    /// The address to listen at.
    pub host: Option<String>,
    /// The invitation to join with.
    pub join: Option<String>,
    /// The land that the editor's Play button tries. Fyrox reads this flag only if there is no other.
    pub scene: Option<String>,
}

impl Flags {
    /// A flag that is not known is an error, because a mistyped one could open the wrong world.
    pub fn read() -> Result<Self, Box<Finding>> {
        let mut flags = Self::default();
        let mut words = std::env::args().skip(1).peekable();
        while let Some(word) = words.next() {
            // A flag's value is all up to the next flag, since an invitation is two words.
            let (name, attached) = word.split_once('=').unwrap_or((&word, ""));
            let mut value = attached.to_owned();
            while let Some(next) = words.next_if(|next| !next.starts_with('-')) {
                value = format!("{value} {next}");
            }
            match (name, value.trim()) {
                ("--host", "") => flags.host = Some("0.0.0.0".to_owned()),
                ("--host", address) => flags.host = Some(address.to_owned()),
                ("--join", invitation) => flags.join = Some(invitation.to_owned()),
                ("--override-scene" | "-o", path) => flags.scene = Some(path.to_owned()),
                _ => {
                    let message = format!("{name} is not a flag. {USAGE}");
                    return Err(Box::new(Finding::error("flags.unknown", message)));
                }
            }
        }
        Ok(flags)
    }
}
