//! Chess and its exotic variants on the board.

use super::presentation::{Figure, Kind, Layout, Level, Presentation, Route, Weights};
use crate::chaos::{self, Move, Piece, Position};
use crate::game::Game;

impl Presentation for Position {
    const LAYOUT: Layout = Layout {
        family: "chaos",
        sides: ["White", "Black"],
        files: 8,
        ranks: 8,
        levels: &[Level { prefix: "", name: "" }],
        kinds: KINDS,
        castles: true,
        weights: Weights {
            prefix: "Value",
            unit: "centipawns",
            reach: [0, 3000],
            network: None,
            others: &["Personality", "ExoticContext"],
        },
    };
    const DRAWINGS: &'static str = include_str!("../../assets/board/chaos/pieces.svg");
    const THEME: &'static str = include_str!("../../assets/board/chaos/theme.css");

    fn figures(&self) -> Vec<Figure> {
        let king = Piece { side: self.side_to_move(), kind: chaos::Kind::King };
        let figures = self.pieces().map(|(piece, square)| Figure {
            square: square.to_string(),
            side: piece.side as usize,
            kind: piece.kind.letter(),
            frozen: false,
            checked: piece == king && self.in_check(),
        });
        figures.collect()
    }

    fn route(&self, legal: Move) -> Route {
        Route {
            from: legal.origin.to_string(),
            to: legal.target.to_string(),
            capture: legal.victim.is_some(),
            afar: false,
            promotion: legal.promotion().map(chaos::Kind::letter),
        }
    }
}

const KINDS: &[Kind] = &[
    Kind {
        letter: 'K',
        name: "King",
        summary: "steps one square in any direction",
        rules: &[
            ("Moves", "One step in any direction. To castle, move it two squares towards the Rook."),
            ("Goal", "Checkmate the enemy King, or destroy it in a blast."),
        ],
    },
    Kind {
        letter: 'Q',
        name: "Queen",
        summary: "slides along ranks, files and diagonals",
        rules: &[("Moves", "Any distance along a rank, file or diagonal.")],
    },
    Kind {
        letter: 'R',
        name: "Rook",
        summary: "slides along ranks and files",
        rules: &[("Moves", "Any distance along a rank or file.")],
    },
    Kind {
        letter: 'B',
        name: "Bishop",
        summary: "slides along diagonals",
        rules: &[("Moves", "Any distance along a diagonal.")],
    },
    Kind {
        letter: 'N',
        name: "Knight",
        summary: "leaps two squares one way and one across",
        rules: &[("Moves", "Leaps two squares one way and one across.")],
    },
    Kind {
        letter: 'P',
        name: "Pawn",
        summary: "advances, and captures diagonally ahead",
        rules: &[
            (
                "Moves",
                "One square ahead, or two from its second rank. Captures diagonally ahead, also en passant.",
            ),
            ("Last rank", "Becomes a Queen, Rook, Bishop or Knight."),
        ],
    },
    Kind {
        letter: 'M',
        name: "Necromancer",
        summary: "a bishop whose victims rise as its pawns",
        rules: &[
            ("Moves", "Any distance along a diagonal."),
            (
                "Raising",
                "What it captures rises as its pawn on the square that it left, unless that is on rank 1 or 8.",
            ),
        ],
    },
    Kind {
        letter: 'X',
        name: "Bomber",
        summary: "steps like a king, and explodes when it is taken",
        rules: &[
            ("Moves", "One step in any direction."),
            (
                "Blast",
                "When it is captured or destroyed, it destroys every piece on the eight squares around it.",
            ),
            (
                "Chains",
                "Bombers in a blast explode in turn, for two further waves. The capturer survives only the first.",
            ),
        ],
    },
    Kind {
        letter: 'A',
        name: "Assassin",
        summary: "steps like a king, and captures within three squares over anything",
        rules: &[
            ("Moves", "One step in any direction, to an empty square."),
            ("Captures", "Any enemy within three steps, whatever stands between, and lands there."),
        ],
    },
    Kind {
        letter: 'H',
        name: "Hydra",
        summary: "a short rook that leaves two Heads when it is taken",
        rules: &[
            ("Moves", "One or two squares along a rank or file."),
            (
                "Splitting",
                "When it is captured, two Heads appear on empty squares around it. A blast leaves none.",
            ),
        ],
    },
    Kind {
        letter: 'D',
        name: "Head",
        summary: "what is left of a Hydra, and takes one straight step",
        rules: &[("Moves", "One step along a rank or file.")],
    },
    Kind {
        letter: 'Y',
        name: "Phylactery",
        summary: "never moves, and makes its King immune",
        rules: &[(
            "Immunity",
            "While its side has one, that side's King cannot be checked, captured or destroyed.",
        )],
    },
];
