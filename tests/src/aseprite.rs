//! Writes small Aseprite files, and their exports, in which each frame has a colour of its own.

use crate::Fixture;
use driftlands_pipeline::scaffold;
use image::{Rgba, RgbaImage};
use serde_json::json;

/// A name, its first and last frames, and Aseprite's number for its direction.
pub type Tag = (&'static str, u16, u16, u8);

/// An idle and a walk in four directions, and a death.
pub const WALKER: [Tag; 6] = [
    ("Idle", 0, 1, 0),
    ("Walk Down", 2, 3, 0),
    ("Walk Left", 4, 5, 0),
    ("walk_east", 6, 7, 0),
    ("walkUp", 8, 9, 0),
    ("Death", 10, 12, 0),
];

/// Frame `n` has a block of 4×6 at (3, 8) whose red is `n`, and lasts `100 + n` ms.
pub struct Sprite<'a> {
    pub side: u16,
    pub tags: &'a [Tag],
}

impl Sprite<'_> {
    fn frames(&self) -> u16 {
        self.tags.iter().map(|tag| tag.2 + 1).max().unwrap_or(3)
    }

    /// The bytes of an `.aseprite`.
    pub fn file(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for frame in 0..self.frames() {
            let mut chunks = Vec::new();
            if frame == 0 {
                chunks.push(chunk(0x2004, &words(&[1, 0, 0, 0, 0, 0, 255, 0, 0])));
                chunks.push(chunk(0x2018, &self.tag_list()));
            }
            // Its pixels are one stored block of zlib.
            let pixels = [frame as u8, 200, 0, 255].repeat(24);
            let (low, high) = pixels.iter().fold((1, 0), |(low, high), &byte| {
                let low = (low + u32::from(byte)) % 65_521;
                (low, (high + low) % 65_521)
            });
            let cel = [
                &words(&[0, 3, 8])[..],
                &[255],
                &words(&[2, 0]),
                &[0; 5],
                &words(&[4, 6]),
                &[0x78, 1, 1],
                &words(&[96, !96]),
                &pixels,
                &(high << 16 | low).to_be_bytes(),
            ];
            chunks.push(chunk(0x2005, &cel.concat()));
            let (count, data) = (chunks.len() as u16, chunks.concat());
            let length = data.len() as u16 + 16;
            body.extend(words(&[length, 0, 0xf1fa, count, 100 + frame, 0, count, 0]));
            body.extend(data);
        }
        let length = body.len() as u16 + 128;
        let mut file = words(&[
            length,
            0,
            0xa5e0,
            self.frames(),
            self.side,
            self.side,
            32,
            1,
        ]);
        file.resize(128, 0);
        [file, body].concat()
    }

    fn tag_list(&self) -> Vec<u8> {
        let mut list = words(&[self.tags.len() as u16, 0, 0, 0, 0]);
        for &(name, first, last, direction) in self.tags {
            list.extend(words(&[first, last]));
            list.push(direction);
            list.extend(words(&[0, 0, 0, 0, 0, 0, name.len() as u16]));
            list.extend(name.as_bytes());
        }
        list
    }

    /// Writes `<stem>.json` and `<stem>.png`, as a trimmed hash or as a whole array.
    pub fn export(&self, fixture: &Fixture, stem: &str, is_trimmed_hash: bool) {
        let side = u32::from(self.side);
        let [x, y, w, h] = if is_trimmed_hash {
            [3, 8, 4, 6]
        } else {
            [0, 0, side, side]
        };
        let sheet = RgbaImage::from_fn(w * u32::from(self.frames()), h, |across, down| {
            let is_drawn = (3..7).contains(&(across % w + x)) && (8..14).contains(&(down + y));
            Rgba(if is_drawn {
                [(across / w) as u8, 200, 0, 255]
            } else {
                [0; 4]
            })
        });
        fixture.write(&format!("{stem}.png"), scaffold::png(&sheet));

        let mut frames = Vec::new();
        for n in 0..u32::from(self.frames()) {
            let frame = json!({
                "frame": {"x": n * w, "y": 0, "w": w, "h": h},
                "spriteSourceSize": {"x": x, "y": y, "w": w, "h": h},
                "sourceSize": {"w": side, "h": side},
                "duration": 100 + n,
            });
            let key = is_trimmed_hash.then(|| format!("\"sprite {n}.aseprite\":"));
            frames.push(format!("{}{frame}", key.unwrap_or_default()));
        }
        let tags = self.tags.iter().map(|&(name, from, to, direction)| {
            let direction =
                ["forward", "reverse", "pingpong", "pingpong_reverse"][direction as usize];
            json!({"name": name, "from": from, "to": to, "direction": direction})
        });
        let meta = json!({"image": format!("C:\\{stem}.png"), "frameTags": Vec::from_iter(tags)});
        let (open, close) = if is_trimmed_hash {
            ('{', '}')
        } else {
            ('[', ']')
        };
        let text = format!(
            "{{\"frames\":{open}{}{close},\"meta\":{meta}}}",
            frames.join(",")
        );
        fixture.write(&format!("{stem}.json"), text);
    }
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn chunk(chunk_type: u16, data: &[u8]) -> Vec<u8> {
    [&words(&[data.len() as u16 + 6, 0, chunk_type])[..], data].concat()
}
