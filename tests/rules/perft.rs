use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, perft};

/// The counts come from a separate move generator, which shares no code with ours. Those of the start
/// position to depth 3 also agree with talvola/abstract_games, set to the same reading of the rules.
#[test]
fn every_known_count_is_reproduced() {
    let mut checked = 0;
    for line in include_str!("perft.epd").lines() {
        let (fen, operations) = line.split_once(" ;").unwrap();
        let position = Position::from_fen(fen).unwrap();
        for operation in operations.split(" ;").filter_map(|operation| operation.strip_prefix('D')) {
            let (depth, count) = operation.split_once(' ').unwrap();
            assert_eq!(
                perft(&position, depth.parse().unwrap()),
                count.parse::<u64>().unwrap(),
                "D{depth} of {line}"
            );
            checked += 1;
        }
    }
    assert!(checked > 300);
}
