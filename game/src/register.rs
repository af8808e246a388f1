//! Tells Fyrox about the types that Driftlands puts in a scene.

use crate::{LandNet, LandObject};
use fyrox::{
    core::{reflect::Reflect, type_traits::TypeUuidProvider},
    engine::SerializationContext,
    scene::node::{Node, constructor::NodeConstructor},
};
use std::sync::Arc;

/// Lets Fyrox load a scene that has Driftlands' types in it, such as an island with objects, or a scene that
/// was saved while a land was docked. Call it in `Plugin::register`.
///
/// [`Driftlands::new`](crate::Driftlands::new) and [`mount`](crate::mount) do this too, but an
/// editor runs neither. Calling it twice is harmless.
///
/// ```
/// use fyrox::plugin::{PluginRegistrationContext, error::GameResult};
///
/// fn register(context: PluginRegistrationContext) -> GameResult {
///     driftlands::register(context.serialization_context);
///     Ok(())
/// }
/// ```
pub fn register(context: &SerializationContext) {
    let land_net = NodeConstructor {
        default: Arc::new(|| Node::new(LandNet::default())),
        // With no variants, it stays out of the editor's Create menu.
        variants: Vec::new(),
        group: "",
        assembly_name: LandNet::type_assembly_name(),
    };
    // `add` would panic at a second call.
    context
        .node_constructors
        .add_custom(LandNet::type_uuid(), land_net);

    let scripts = &context.script_constructors;
    if !scripts.map().contains_key(&LandObject::type_uuid()) {
        scripts.add::<LandObject>("LandObject");
    }
}
