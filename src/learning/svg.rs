//! A position as an SVG that stands alone, in the drawings and colours of the browser board.
//!
//! It has no style sheet, which would reach into the notebook or page that shows it.

use std::fmt::{self, Write};

use crate::game::Side;
use crate::view::Presentation;
use crate::view::presentation::Layout;

/// The side of a square, which is that of a drawing.
const SQUARE: usize = 48;
/// The room around a level, for its coordinates.
const MARGIN: usize = 30;
/// Legible on a light page and on a dark one.
const LABEL_STYLE: &str = r##"fill="#888" font-family="sans-serif" font-size="18" text-anchor="middle""##;

/// The classes of a drawing's parts, each with its paint. `{name}` is a colour of the side's theme.
const PARTS: [(&str, &str); 9] = [
    ("body", r#"fill="{body}""#),
    ("shade", r#"fill="{shade}""#),
    ("trim", r#"fill="{trim}" stroke-width="1.4""#),
    ("line", r#"fill="none" stroke-width="1.4""#),
    ("detail", r#"fill="none" stroke="{detail}" stroke-width="1.2""#),
    ("eye", r#"fill="{detail}" stroke="none""#),
    ("void", r#"fill="{outline}" stroke="none""#),
    ("glint", r#"fill="{trim}" stroke="none""#),
    ("ice", r##"fill="#a5ecff" stroke-width="1.2""##),
];

/// What to show besides the pieces, and how.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The side whose first rank is at the bottom.
    pub orientation: Side,
    /// Squares to mark, such as those of the latest move.
    pub marked: Vec<String>,
    /// The width in pixels; by default one that suits a notebook.
    pub width: Option<u32>,
}

impl Picture {
    /// Draws the levels side by side, from the top one down.
    pub fn draw<G: Presentation>(&self, position: &G) -> String {
        let mut svg = String::new();
        self.write(position, &mut svg).expect("a String takes any text");
        svg
    }

    fn write<G: Presentation>(&self, position: &G, svg: &mut String) -> fmt::Result {
        let Layout { files, ranks, levels, .. } = G::LAYOUT;
        let (files, ranks) = (usize::from(files), usize::from(ranks));
        let level_width = MARGIN + files * SQUARE;
        let (width, height) = (levels.len() * level_width + MARGIN, ranks * SQUARE + 2 * MARGIN);
        let shown = self.width.unwrap_or(width.min(1000) as u32);
        write!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{shown}" "#
        )?;
        write!(svg, r#"style="max-width:100%" role="img"><desc>{}</desc>"#, position.fen())?;
        Side::BOTH.into_iter().for_each(|side| *svg += &drawings::<G>(side));

        let figures = position.figures();
        let label = |svg: &mut String, x: usize, y: usize, text: &dyn fmt::Display| {
            write!(svg, r#"<text x="{x}" y="{y}" {LABEL_STYLE}>{text}</text>"#)
        };
        for (index, level) in levels.iter().enumerate() {
            let left = index * level_width + MARGIN;
            label(
                svg,
                left + files * SQUARE / 2,
                MARGIN - 9,
                &format_args!("{} {}", level.prefix, level.name),
            )?;
            for (row, column) in (0..ranks).flat_map(|row| (0..files).map(move |column| (row, column))) {
                let (rank, file) = [(ranks - 1 - row, column), (row, files - 1 - column)][self.orientation];
                let (x, y, letter) =
                    (left + column * SQUARE, MARGIN + row * SQUARE, char::from(b'a' + file as u8));
                if column == 0 {
                    label(svg, x - MARGIN / 2 + 3, y + SQUARE / 2 + 6, &(rank + 1))?;
                }
                if row == 0 {
                    label(svg, x + SQUARE / 2, height - 10, &letter)?;
                }
                let name = format!("{}{letter}{}", level.prefix, rank + 1);
                let figure = figures.iter().find(|figure| figure.square == name);
                let place = format!(r#"x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}""#);
                let shade = ["dark-square", "light-square"][(rank + file) % 2];
                write!(svg, r#"<rect {place} fill="{}"/>"#, colour::<G>(&format!("level-{index}"), shade))?;
                let tints = [
                    (self.marked.contains(&name), "#ffe23c"),
                    (figure.is_some_and(|figure| figure.frozen), "#4fd2ff"),
                    (figure.is_some_and(|figure| figure.checked), "#ff2a1a"),
                ];
                for (_, tint) in tints.into_iter().filter(|&(applies, _)| applies) {
                    write!(svg, r#"<rect {place} fill="{tint}" opacity="0.6"/>"#)?;
                }
                if let Some(figure) = figure {
                    let side = Side::BOTH[figure.side];
                    let (prefix, outline) = (id_prefix::<G>(side), side_colour::<G>(side, "outline"));
                    write!(
                        svg,
                        r##"<use href="#{prefix}piece-{}" {place} stroke="{outline}" "##,
                        figure.kind
                    )?;
                    *svg += r#"stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"/>"#;
                }
            }
        }
        svg.write_str("</svg>")
    }
}

/// The game's drawings in a side's colours. Their names differ from those of any other side or game.
fn drawings<G: Presentation>(side: Side) -> String {
    let mut text = G::DRAWINGS.to_owned();
    for (class, paint) in PARTS {
        text = text.replace(&format!(r#"class="{class}""#), paint);
    }
    for name in ["body", "shade", "trim", "outline", "detail"] {
        text = text.replace(&format!("{{{name}}}"), &side_colour::<G>(side, name));
    }
    let prefix = id_prefix::<G>(side);
    [r#" id=""#, r##"href="#"##, "url(#"]
        .iter()
        .fold(text, |text, lead| text.replace(lead, &format!("{lead}{prefix}")))
}

fn id_prefix<G: Presentation>(side: Side) -> String {
    format!("{}-{side}-", G::VARIANTS[0].name)
}

fn side_colour<G: Presentation>(side: Side, name: &str) -> String {
    colour::<G>(&format!("side-{}", side as usize), name)
}

/// The value that the theme's rule for a class gives to a custom property.
fn colour<G: Presentation>(class: &str, property: &str) -> String {
    let rule = G::THEME.split_once(&format!(".{class} {{")).map(|(_, rule)| rule);
    let value = rule.and_then(|rule| rule.split_once(&format!("--{property}:"))?.1.split(';').next());
    value.expect("the theme has every colour").trim().replace('"', "")
}
