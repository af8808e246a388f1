//! Maps that are too large, or not of the size that they say.

use super::*;

/// 5,000 tiles of grass in zlib.
const PACKED_GRASS: &str = "eNrtw0ENAAAMA6Grf9OTsQ8krJqqqqqqqqqqqqqqqqqqqqqqqqqq7w+SZROJ";

#[test]
fn a_layer_of_the_wrong_size_is_refused_by_name() {
    let packed = format!(r#"<data encoding="base64" compression="zlib">{PACKED_GRASS}</data>"#);
    let sized = |size: &str| format!(r#"<layer name="Odd" {size}>{packed}</layer>"#);
    for (layers, words) in [
        (
            layer(r#"name="Odd""#, &"0".repeat(49)),
            "`Odd` has more tiles than the 48",
        ),
        (
            layer(r#"name="Odd""#, &"0".repeat(47)),
            "`Odd` has 47 tiles",
        ),
        (
            sized(r#"width="8" height="6""#),
            "`Odd` has more tiles than the 48",
        ),
        (
            sized(r#"width="60000" height="60000""#),
            "`Odd` is 60000×60000 tiles, past the limit",
        ),
        (
            sized(r#"width="1024" height="1024""#).repeat(65),
            "cells in all, past the limit",
        ),
        ("<group>".repeat(200), "nests past the limit"),
    ] {
        let fixture = plain(&layers);
        let said = import(&fixture, &[]).unwrap_err();
        assert!(said.contains(words) && said.contains("map.tmx"), "{said}");
    }
}

#[test]
fn what_a_tile_set_says_of_its_own_size_is_not_needed() {
    for claim in ["", r#"tilecount="4000000000""#] {
        let fixture = plain(&grass());
        fixture.replace("cartes à moi/own.tsx", r#"tilecount="4""#, claim);
        fixture.replace("cartes à moi/own.tsx", r#"width="70" height="20""#, "");
        import(&fixture, &[]).unwrap();
    }
}
