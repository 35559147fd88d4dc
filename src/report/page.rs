//! The frame of an HTML report: one file without scripts or links, in a light and a dark scheme.
//!
//! `maud` escapes all text, so names from users stay text.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

/// A whole page, with `cards` laid out in a grid under the heading and the `tiles`.
pub fn page(title: &str, subtitle: &str, tiles: &[Markup], cards: &[Markup]) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header { p.brand { "Dragonfish" } h1 { (title) } p { (subtitle) } }
                dl.tiles { @for tile in tiles { (tile) } }
                main { @for card in cards { (card) } }
            }
        }
    };
    markup.into_string()
}

/// A headline figure, with a remark such as its margin.
pub fn tile(label: &str, figure: impl Render, remark: impl Render) -> Markup {
    html! { div { dt { (label) } dd { strong { (figure) } " " span { (remark) } } } }
}

/// A titled section, half as wide as the page where there is room.
pub fn card(title: &str, explanation: &str, content: impl Render) -> Markup {
    html! { section { h2 { (title) } p { (explanation) } (content) } }
}

/// A table that scrolls sideways on a narrow screen. Its card takes the whole width of the page.
pub fn table<Heading: Render>(headings: impl IntoIterator<Item = Heading>, rows: Markup) -> Markup {
    html! {
        div.wide { table {
            thead { tr { @for heading in headings { th { (heading) } } } }
            tbody { (rows) }
        } }
    }
}
