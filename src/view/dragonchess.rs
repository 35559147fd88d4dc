//! Dragonchess on the board.

use super::presentation::{Figure, Kind, Layout, Level, Presentation, Route, Weights};
use crate::dragonchess::{Move, Position};
use crate::game::Game;

impl Presentation for Position {
    const LAYOUT: Layout = Layout {
        family: "dragonchess",
        sides: ["Gold", "Scarlet"],
        files: 12,
        ranks: 8,
        levels: &[
            Level { prefix: "3", name: "Sky" },
            Level { prefix: "2", name: "Ground" },
            Level { prefix: "1", name: "Underworld" },
        ],
        kinds: KINDS,
        castles: false,
        weights: Weights {
            prefix: "Weight",
            unit: "percent",
            reach: [-100, 600],
            network: Some("Use NNUE"),
            others: &[],
        },
    };
    const DRAWINGS: &'static str = include_str!("../../assets/board/dragonchess/pieces.svg");
    const THEME: &'static str = include_str!("../../assets/board/dragonchess/theme.css");

    fn figures(&self) -> Vec<Figure> {
        let checked = self.in_check().then(|| self.king(self.side_to_move()));
        let figures = self.pieces().map(|(piece, square)| Figure {
            square: square.to_string(),
            side: piece.side as usize,
            kind: piece.kind.letter(),
            frozen: self.is_frozen(square),
            checked: checked == Some(square),
        });
        figures.collect()
    }

    fn route(&self, legal: Move) -> Route {
        Route {
            from: legal.origin().to_string(),
            to: legal.target().to_string(),
            capture: legal.victim().is_some(),
            afar: legal.is_from_afar(),
            promotion: None,
        }
    }
}

const KINDS: &[Kind] = &[
    Kind {
        letter: 'R',
        name: "Dragon",
        summary: "flies like a bishop or a king, and captures on the ground from afar",
        rules: &[
            (
                "Sky",
                "Slides any distance along a diagonal, or takes one step in any direction. It never lands.",
            ),
            (
                "From afar",
                "Without moving, captures on the ground square under it or on the four that share an edge with that one.",
            ),
        ],
    },
    Kind {
        letter: 'G',
        name: "Griffon",
        summary: "leaps three by two in the sky, and swoops diagonally to the ground and back",
        rules: &[
            (
                "Sky",
                "Leaps three squares one way and two across, or swoops to the ground one square diagonally away.",
            ),
            ("Ground", "Takes one diagonal step, or climbs to the sky one square diagonally away."),
        ],
    },
    Kind {
        letter: 'S',
        name: "Sylph",
        summary: "advances diagonally, and captures straight ahead or straight down",
        rules: &[
            (
                "Sky",
                "Advances one square diagonally without capturing. Captures the square ahead, or the ground square under it.",
            ),
            (
                "Ground",
                "Can only fly back, without capturing: straight up, or to a square where one of its side's Sylphs began.",
            ),
        ],
    },
    Kind {
        letter: 'K',
        name: "King",
        summary: "steps one square on the ground, or straight up or down",
        rules: &[
            ("Ground", "One step in any direction, or straight up or down."),
            ("Elsewhere", "Can only return straight to the ground."),
            ("Goal", "Checkmate the enemy King to win. There is no castling."),
        ],
    },
    Kind {
        letter: 'M',
        name: "Mage",
        summary: "a queen on the ground, who also moves straight up and down",
        rules: &[
            ("Ground", "Moves as a chess queen, or straight up or down."),
            (
                "Elsewhere",
                "One step along a rank or file, or straight to the ground, or through an empty ground square to the far level.",
            ),
        ],
    },
    Kind {
        letter: 'P',
        name: "Paladin",
        summary: "steps like a king, and leaps like a knight on the ground and between levels",
        rules: &[
            (
                "Any level",
                "One step in any direction. Or a knight's leap between levels: one level and two squares along a rank or file, or two levels and one square.",
            ),
            ("Ground", "Also leaps as a chess knight."),
        ],
    },
    Kind {
        letter: 'C',
        name: "Cleric",
        summary: "steps like a king on any level, or one level up or down",
        rules: &[("Any level", "One step in any direction, or straight to the next level up or down.")],
    },
    Kind {
        letter: 'H',
        name: "Hero",
        summary: "leaps one or two squares diagonally, or diagonally to another level",
        rules: &[
            (
                "Ground",
                "Leaps one or two squares along a diagonal, or goes up or down a level and one square diagonally.",
            ),
            ("Elsewhere", "Can only return to the ground, one square diagonally away."),
        ],
    },
    Kind {
        letter: 'O',
        name: "Oliphant",
        summary: "a rook that stays on the ground",
        rules: &[("Ground", "Slides any distance along a rank or file. It never changes level.")],
    },
    Kind {
        letter: 'U',
        name: "Unicorn",
        summary: "a knight that stays on the ground",
        rules: &[("Ground", "Leaps two squares one way and one across. It never changes level.")],
    },
    Kind {
        letter: 'T',
        name: "Thief",
        summary: "a bishop that stays on the ground",
        rules: &[("Ground", "Slides any distance along a diagonal. It never changes level.")],
    },
    Kind {
        letter: 'W',
        name: "Warrior",
        summary: "a pawn without the double step, who promotes to a Hero",
        rules: &[
            ("Ground", "Advances one square without capturing, and captures one square diagonally ahead."),
            ("Last rank", "Becomes a Hero."),
        ],
    },
    Kind {
        letter: 'B',
        name: "Basilisk",
        summary: "creeps forward or back, and freezes the enemy above it",
        rules: &[
            ("Underworld", "One step ahead or diagonally ahead, or one step back without capturing."),
            (
                "Freezing",
                "An enemy on the ground square above it can neither move nor give check until the Basilisk is gone.",
            ),
        ],
    },
    Kind {
        letter: 'E',
        name: "Elemental",
        summary: "slides up to two squares, and rises to the ground only to capture",
        rules: &[
            (
                "Underworld",
                "Slides one or two squares along a rank or file, or steps diagonally without capturing. Captures on the ground by one step along a rank or file to an empty square, then straight up.",
            ),
            ("Ground", "Sinks through the empty square under it, then takes one step along a rank or file."),
        ],
    },
    Kind {
        letter: 'D',
        name: "Dwarf",
        summary: "steps ahead or sideways, and captures diagonally ahead or straight up",
        rules: &[
            ("Always", "One step ahead or sideways without capturing. Captures one square diagonally ahead."),
            ("Underworld", "Also captures the ground square above it."),
            ("Ground", "Also digs straight down, without capturing."),
        ],
    },
];
