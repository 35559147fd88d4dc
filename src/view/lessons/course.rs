//! The lessons, from the pieces that chess players know to those that they do not.

use super::{Goal, Lesson};

pub const LESSONS: &[Lesson] = &[
    Lesson {
        name: "Warrior",
        kind: 'W',
        task: "Step ahead to the star, capture diagonally, and reach the last rank to become a Hero.",
        goal: Goal::Clear("K2a1 k2l8 W2e5 *2e6 w2f7 *2f8"),
    },
    Lesson {
        name: "Oliphant",
        kind: 'O',
        task: "It is the rook of chess. Collect the stars, and capture the Warrior.",
        goal: Goal::Clear("K2a1 k2l8 O2c3 *2c6 *2i6 w2i3"),
    },
    Lesson {
        name: "Unicorn",
        kind: 'U',
        task: "It is the knight of chess. Leap to the stars, and capture the Warrior.",
        goal: Goal::Clear("K2a1 k2l8 U2d3 *2e5 *2g4 w2h6"),
    },
    Lesson {
        name: "Thief",
        kind: 'T',
        task: "It is the bishop of chess. Collect the stars, and capture the Warrior.",
        goal: Goal::Clear("K2a1 k2l8 T2c2 *2g6 *2i4 w2g2"),
    },
    Lesson {
        name: "King",
        kind: 'K',
        task: "The levels lie on top of each other. Step to the star, go straight up to the sky, come back, and go down.",
        goal: Goal::Clear("k2l8 K2f4 *2g5 *3g5 *1g5"),
    },
    Lesson {
        name: "Cleric",
        kind: 'C',
        task: "It steps like a king on every level. Climb to the sky, and capture the Sylph.",
        goal: Goal::Clear("K2a1 k2l8 C2f4 *2g5 *3g5 *3h6 s3i6"),
    },
    Lesson {
        name: "Mage",
        kind: 'M',
        task: "It is a queen on the ground. Rise to the sky, drop two levels at once, and capture the Dwarf.",
        goal: Goal::Clear("K2a1 k2l8 M2c2 *2g6 *3g6 *1g6 d1h6"),
    },
    Lesson {
        name: "Hero",
        kind: 'H',
        task: "It moves only diagonally, even between the levels. Collect the stars on all three.",
        goal: Goal::Clear("K2a1 k2l8 H2d3 *2f5 *3g6 *2h5 *1i4"),
    },
    Lesson {
        name: "Paladin",
        kind: 'P',
        task: "Leap like a knight on the ground, then up to the sky, then down two levels. Capture the Dwarf.",
        goal: Goal::Clear("K2a1 k2l8 P2d3 *2e5 *3g5 *1g4 d1h3"),
    },
    Lesson {
        name: "Sylph",
        kind: 'S',
        task: "Advance diagonally, capture straight ahead and then straight down, and fly home to the last star.",
        goal: Goal::Clear("K2a1 k2l8 S3e2 *3f3 s3f4 w2f4 *3c2"),
    },
    Lesson {
        name: "Griffon",
        kind: 'G',
        task: "Make two long leaps in the sky, swoop to the ground, and take a diagonal step there.",
        goal: Goal::Clear("K2a1 k2l8 G3c1 *3e4 *3h6 *2i5 *2j4"),
    },
    Lesson {
        name: "Dragon",
        kind: 'R',
        task: "Fly along the diagonal, take one step sideways, and capture the Sylph.",
        goal: Goal::Clear("K2a1 k2l8 R3c2 *3g6 *3h6 s3k3"),
    },
    Lesson {
        name: "Dwarf",
        kind: 'D',
        task: "Step ahead and sideways, capture diagonally, and then capture straight up.",
        goal: Goal::Clear("K2a1 k2l8 D1e2 *1e3 *1f3 d1g4 w2g4"),
    },
    Lesson {
        name: "Basilisk",
        kind: 'B',
        task: "Creep forward to one star and straight back to the other. Then capture the Dwarf.",
        goal: Goal::Clear("K2a1 k2l8 B1f2 *1g3 *1g2 d1h3"),
    },
    Lesson {
        name: "Elemental",
        kind: 'E',
        task: "Slide, step diagonally, burst up to capture the Warrior, and sink again to the last star.",
        goal: Goal::Clear("K2a1 k2l8 E1d3 *1f3 *1g4 w2h4 *1h5"),
    },
    Lesson {
        name: "Capture from afar",
        kind: 'R',
        task: "Fly to the star. From there, put the Dragon on each victim on the ground: it captures, and stays in the sky.",
        goal: Goal::Clear("K2a1 k2l8 R3c3 *3f6 w2f5 u2g6 o2f7"),
    },
    Lesson {
        name: "Freezing",
        kind: 'B',
        task: "Creep under the Mage. It can then neither move nor give check, for as long as the Basilisk stays.",
        goal: Goal::Freeze("K2a1 k2l8 B1e3 m2g5"),
    },
    Lesson {
        name: "The three-ply mate",
        kind: 'R',
        task: "Fly to 3d4. If Scarlet's Dragon then strays, capture on 3g7 and mate the King from afar. Beware of it yourself!",
        goal: Goal::Replay(&["3g13d4", "3g83a2", "3d43g7"]),
    },
];
