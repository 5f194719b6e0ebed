//! Writes each case's page, and what the engine says of its searches, for the browser's tests.

#[path = "../replay/cases.rs"]
mod cases;

use std::error::Error;
use std::path::PathBuf;

use backtrail::Domain;
use backtrail_replay::Replay;
use serde_json::{Value, json};

fn spelt(domain: &Domain) -> Value {
    domain.ranges().map(|run| json!([run.start().to_string(), run.end().to_string()])).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: page_fixtures FOLDER")?);
    for case in cases::all() {
        let runs = case.runs.iter().map(|cases::Truth { nodes, statistics: counted }| {
            let domains = nodes.iter().map(|node| node.iter().map(spelt).collect::<Value>());
            json!({
                "domains": domains.collect::<Value>(),
                "counts": {
                    "nodes": counted.nodes,
                    "decisions": counted.decisions,
                    "failures": counted.failures,
                    "solutions": counted.solutions,
                },
            })
        });
        let path = folder.join(case.name);
        case.replay.save(path.with_extension("html"))?;
        std::fs::write(path.with_extension("json"), runs.collect::<Value>().to_string())?;
    }

    let (model, _) = cases::queens_model(8);
    let mut replay = Replay::new("Cut", &model).max_steps(50);
    replay.save(folder.join("no-runs.html"))?;
    replay.record("Run", &model.solver()?);
    Ok(replay.save(folder.join("cut.html"))?)
}
