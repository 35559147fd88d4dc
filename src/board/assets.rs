//! The page's files, embedded in the binary.

use crate::view::Presentation;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const DRAWING: &str = "image/svg+xml";

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../assets/board/", $name)))),*]
    };
}

const FILES: &[(&str, &[(&str, &str)])] = &[
    ("text/html; charset=utf-8", embed!["index.html"]),
    (STYLE, embed!["page.css", "board.css", "panels.css"]),
    (DRAWING, embed!["icons.svg", "logo.svg"]),
    (
        SCRIPT,
        embed![
            "analysis.js",
            "api.js",
            "arrows.js",
            "board.js",
            "dom.js",
            "files.js",
            "game.js",
            "graph.js",
            "guide.js",
            "library.js",
            "main.js",
            "moves.js",
            "notice.js",
            "players.js",
            "pointer.js",
            "promotion.js",
            "score.js",
            "seat.js",
            "store.js",
            "toolbar.js",
            "weights.js",
        ],
    ),
];

/// The media type and text of the file at `path`.
pub fn find<G: Presentation>(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = match path.strip_prefix('/')? {
        "pieces.svg" => return Some((DRAWING, G::DRAWINGS)),
        "theme.css" => return Some((STYLE, G::THEME)),
        "" => "index.html",
        name => name,
    };
    FILES.iter().find_map(|&(media, files)| {
        files.iter().find(|(name, _)| *name == wanted).map(|&(_, text)| (media, text))
    })
}
