//! Prints the results as text, for a run without `--json`.

use crate::compare::{FIGURES, WAYS};
use serde_json::Value;

pub fn print(results: &Value) {
    if let Some(lands) = results["lands"].as_object() {
        for (name, figures) in lands {
            print_land_table(name, figures);
        }
    }
    for (key, figures) in results.as_object().into_iter().flatten() {
        if key != "lands" {
            print_values(key, figures);
        }
    }
}

/// A column for each way, and a row for each figure.
fn print_land_table(name: &str, figures: &Value) {
    let title = format!("land {name}: median (worst)");
    print!("{title:24}");
    for way in WAYS {
        print!("{way:>24}");
    }
    println!();

    for figure in FIGURES {
        print!("  {:22}", figure.key);
        for way in WAYS {
            print!("{:>24}", table_cell(&figures[way][figure.key]));
        }
        println!();
    }
    let floor_ms = figures["floorMs"].as_f64().unwrap_or(f64::NAN);
    let width = 24 * WAYS.len();
    println!("  {:22}{floor_ms:>width$.2}\n", "floorMs");
}

fn table_cell(figure: &Value) -> String {
    if let Some(median) = figure["median"].as_f64()
        && let Some(worst) = figure["worst"].as_f64()
    {
        format!("{median:.2} ({worst:.2})")
    } else {
        "-".to_owned()
    }
}

/// Prints a line for each value nested in `value`, labelled with its dotted path.
fn print_values(path: &str, value: &Value) {
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                print_values(&format!("{path}.{key}"), field);
            }
        }
        Value::Null if path.contains(".net") => println!("{path:44}too small to tell"),
        Value::Null => println!("{path:44}not measured: it needs a display, or Linux"),
        number if number.is_f64() => {
            println!("{path:44}{:.2}", number.as_f64().unwrap_or_default());
        }
        other => println!("{path:44}{other}"),
    }
}
