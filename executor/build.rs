//! Lists the sample world's files, for `sample.rs` to build into the program.

use std::{env, fs, io, path::Path};

fn list(root: &Path, folder: &str, lines: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let file = format!("{folder}/{}", entry?.file_name().to_string_lossy());
        if root.join(&file).is_dir() {
            list(root, &file, lines)?;
        } else if !file.ends_with(".registry") && !file.contains("/.") {
            lines.push(format!(
                "({file:?}, include_bytes!({:?})),",
                root.join(&file)
            ));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../data");
    let mut lines = Vec::new();
    list(&fs::canonicalize("..")?, "data", &mut lines)?;
    lines.sort();
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("sample.rs"),
        format!("&[{}]", lines.join("\n")),
    )
}
