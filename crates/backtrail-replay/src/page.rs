//! Joins the page's sources and a replay's data into one file.

use crate::data::Data;

const BODY: &str = include_str!("../page/body.html");
const STYLES: [&str; 3] = [
    include_str!("../page/page.css"),
    include_str!("../page/panels.css"),
    include_str!("../page/views.css"),
];

/// Each module comes after those that it imports.
const MODULES: [&str; 18] = [
    include_str!("../page/data.js"),
    include_str!("../page/dom.js"),
    include_str!("../page/domain.js"),
    include_str!("../page/run.js"),
    include_str!("../page/cursor.js"),
    include_str!("../page/scene.js"),
    include_str!("../page/chessboard.js"),
    include_str!("../page/grid.js"),
    include_str!("../page/graph.js"),
    include_str!("../page/table.js"),
    include_str!("../page/layout.js"),
    include_str!("../page/paint.js"),
    include_str!("../page/tree.js"),
    include_str!("../page/counters.js"),
    include_str!("../page/cards.js"),
    include_str!("../page/player.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/main.js"),
];

const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

pub fn html(data: &Data<'_>) -> String {
    let json = serde_json::to_string(data).expect("the data holds only strings, numbers and lists");
    // Without a `<`, no name can close the script element or open a comment.
    let json = json.replace('<', r"\u003c");
    // The modules become one, so their imports, which take a line each, are dropped.
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let style = STYLES.concat();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>Backtrail replay</title>
<style>
{style}</style>
</head>
<body>
{BODY}<script type="application/json" id="data">{json}</script>
<script type="module">
{script}</script>
</body>
</html>
"#
    )
}
