//! Parses LDtk's JSON, and names each field that `document` does not read.

use crate::read::shortened;
use serde::de::DeserializeOwned;
use serde_ignored::Path;
use std::collections::BTreeSet;

/// A file of nothing but unknown fields names only so many.
const MAX_NAMED: usize = 100;

/// The fields that cannot matter to a land, by what holds them. Each is a setting of the editor
/// itself, a copy of a field that is read, or a rule whose results the file has too. The `root`
/// is a project, or a level in a file of its own.
const HARMLESS: [(&str, &str); 16] = [
    (
        "root",
        "__header__ appBuildId backupLimit backupOnSave backupRelPath customCommands \
        defaultEntityHeight defaultEntityWidth defaultLevelBgColor defaultPivotX defaultPivotY \
        dummyWorldIid exportLevelBg exportPng exportTiled externalLevels flags identifierStyle \
        imageExportMode jsonStyle jsonVersion levelNamePattern minifyJson nextUid pngFilePattern \
        simplifiedExport toc tutorialDesc",
    ),
    (
        "root worlds",
        "defaultLevelHeight defaultLevelWidth worldGridHeight worldGridWidth worldLayout",
    ),
    ("worlds", "identifier iid"),
    (
        "root levels",
        "__smartColor bgColor bgPivotX bgPivotY iid uid useAutoIdentifier worldX worldY",
    ),
    (
        "layerInstances",
        "__tilesetRelPath __type iid levelId optionalRules overrideTilesetUid pxOffsetX pxOffsetY \
        seed",
    ),
    ("autoLayerTiles gridTiles", "d"),
    (
        "entityInstances",
        "__grid __smartColor __worldX __worldY defUid",
    ),
    ("fieldInstances", "__tile __type defUid realEditorValues"),
    (
        "layers",
        "__type autoRuleGroups autoSourceLayerDefUid autoTilesKilledByOtherLayerUid \
        autoTilesetDefUid biomeFieldUid canSelectWhenInactive displayOpacity doc excludedTags \
        gridSize guideColor guideGridHei guideGridWid guideOpacity hideFieldsWhenInactive \
        hideInList identifier inactiveOpacity layerUidsPreventingAutoTilingHere parallaxScaling \
        pxOffsetX pxOffsetY renderInWorldView requiredTags tilesetDefUid type uiColor \
        uiFilterTags useAsyncRender",
    ),
    ("intGridValuesGroups", "color"),
    (
        "tilesets",
        "__cHei __cWid cachedPixelData embedAtlas savedSelections tags tagsSourceEnumUid",
    ),
    (
        "entities",
        "allowOutOfBounds color doc exportToToc fillOpacity hollow keepAspectRatio limitBehavior \
        limitScope lineOpacity maxCount maxHeight maxWidth minHeight minWidth nineSliceBorders \
        pivotX pivotY renderMode resizableX resizableY showName tileId tileOpacity tileRect \
        tileRenderMode tilesetId uiTileRect uid",
    ),
    (
        "fieldDefs levelFields",
        "acceptFileTypes allowOutOfLevelRef allowedRefTags allowedRefs allowedRefsEntityUid \
        arrayMaxLength arrayMinLength autoChainRef doc editorAlwaysShow editorCutLongValues \
        editorDisplayColor editorDisplayMode editorDisplayPos editorDisplayScale editorLinkStyle \
        editorShowInWorld editorTextPrefix editorTextSuffix exportToToc isArray searchable \
        symmetricalRef textLangageMode textLanguageMode tilesetUid type uid useForSmartColor",
    ),
    ("defaultOverride", "id"),
    (
        "enums externalEnums",
        "externalFileChecksum externalRelPath iconTilesetUid tags uid",
    ),
    ("values", "__tileSrcRect color tileId tileRect"),
];

/// Parses `text`, and adds a phrase to `dropped` for each kind of field that `T` has no use for.
pub fn parse<T: DeserializeOwned>(text: &str, dropped: &mut BTreeSet<String>) -> Result<T, String> {
    let mut json = serde_json::Deserializer::from_str(text);
    let parsed = serde_ignored::deserialize(&mut json, |path| {
        if let Path::Map { parent, key } = path
            && dropped.len() < MAX_NAMED
        {
            let holder = last_key(parent);
            if !is_harmless(holder, &key) {
                let key = shortened(&key);
                dropped.insert(format!("LDtk's field `{key}` of `{holder}`"));
            }
        }
    });
    let whole = parsed.and_then(|value| json.end().map(|()| value));
    whole.map_err(|cause| format!("its JSON is wrong: {cause}"))
}

fn last_key<'a>(path: &'a Path) -> &'a str {
    match path {
        Path::Root => "root",
        Path::Map { key, .. } => key,
        Path::Seq { parent, .. }
        | Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => last_key(parent),
    }
}

fn is_harmless(holder: &str, field: &str) -> bool {
    let has = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let mut all = HARMLESS.iter();
    all.any(|(holders, fields)| has(holders, holder) && has(fields, field))
}
