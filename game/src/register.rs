//! Tells Fyrox about the types that Driftlands puts in a scene.

use crate::{
    Flipbook, LandNet, LandObject, SortingGroup,
    stage::{DepthSorter, DormantScript, EventSink},
};
use fyrox::{
    core::{reflect::Reflect, type_traits::TypeUuidProvider},
    engine::SerializationContext,
    scene::{
        base::BaseBuilder,
        node::{Node, NodeTrait, constructor::NodeConstructor},
    },
    script::ScriptTrait,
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
    // A constructor with no variants stays out of the editor's Create menu.
    add_node::<LandNet>(context, |constructor| constructor);
    add_node::<DepthSorter>(context, |constructor| constructor);
    add_node::<SortingGroup>(context, |constructor| {
        constructor
            .with_variant("Sorting Group", |_| {
                let base = BaseBuilder::new().with_name("Sorting Group");
                Node::new(SortingGroup::new(base)).into()
            })
            .with_group("2D")
    });

    add_script::<LandObject>(context, "LandObject");
    add_script::<Flipbook>(context, "Flipbook");
    add_script::<DormantScript>(context, "~ Driftlands: dormant script");
    add_script::<EventSink>(context, "~ Driftlands: event sink");
}

fn add_node<T>(context: &SerializationContext, add_variants: fn(NodeConstructor) -> NodeConstructor)
where
    T: NodeTrait + Reflect + Default + TypeUuidProvider,
{
    let constructor = NodeConstructor {
        default: Arc::new(|| Node::new(T::default())),
        variants: Vec::new(),
        group: "",
        assembly_name: T::type_assembly_name(),
    };
    // `add` would panic at a second call.
    context
        .node_constructors
        .add_custom(T::type_uuid(), add_variants(constructor));
}

fn add_script<T>(context: &SerializationContext, name: &str)
where
    T: ScriptTrait + Default + TypeUuidProvider,
{
    let scripts = &context.script_constructors;
    if !scripts.map().contains_key(&T::type_uuid()) {
        scripts.add::<T>(name);
    }
}
