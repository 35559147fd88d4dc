// What the server sends (see src/board) and what the page stores. A side is 0 or 1; 0 moves first.

interface Kind { letter: string; name: string; summary: string; rules: [string, string][] }
interface Layout {
  sides: string[];
  files: number;
  ranks: number;
  levels: { prefix: string; name: string }[];
  kinds: Kind[];
  weights: { prefix: string; unit: string; reach: [number, number]; others: string[] };
}
interface EngineOption { name: string; default: number | boolean; min: number; max: number }
interface Engine { name: string; options: EngineOption[] }
interface Agent { name: string; values: Record<string, string> }
interface Setup { variant: string; layout: Layout; engines: Engine[]; agents: Agent[] }

interface Figure { square: string; side: number; kind: string; frozen: boolean; checked: boolean }
interface Route { from: string; to: string; capture: boolean; afar: boolean; promotion: string | null }
interface Step extends Route { code: string; text: string }
interface Opening { fen: string; turn: number; number: number }
interface View extends Opening {
  figures: Figure[];
  legal: Step[];
  last: Route | null;
  changed: string[];
  verdict: { result: string; winner: number | null; text: string } | null;
}

type OptionValues = Record<string, number | boolean>;
interface Line { fen: string; moves: string[] }
interface Order {
  game: string;
  engine: string;
  agent?: string;
  options: OptionValues;
  line: Line;
  explain?: boolean;
  milliseconds?: number;
}
/** For the side that the engine searched for. */
type Opinion = { centipawns: number } | { mate: number };
interface Terms { type: "terms"; terms: [string, number][]; total: number }
interface Variation {
  type: "line";
  rank: number;
  depth: number;
  speed: number | null;
  opinion: Opinion;
  /** False if the score is only a bound. */
  exact: boolean;
  steps: Step[];
}
type SearchEvent = Terms | Variation | { type: "best"; step: Step };

/** White, Black, result and plies. */
type GameRow = [string, string, string, number];
interface LibraryIndex { id: number; rows: GameRow[]; fault: string | null }

/** `opinion` is the mover's, if that was an engine. `score` is the analysis of the position after the move. */
interface Ply { code: string; text: string; comments: string[]; opinion?: Opinion | null; score?: number }
interface Game { origin: Opening; tags: Record<string, string>; plies: Ply[] }
interface Player { engine: string; agent: string; skill: number }
interface State {
  /** Tells this game from earlier ones. */
  id: string;
  game: Game;
  /** The game that `game` is a variation of, and the ply at which they part. */
  trunk: { game: Game; cursor: number } | null;
  /** How many plies lead to the position shown. */
  cursor: number;
  flipped: boolean;
  /** Which sides an engine plays. */
  automatic: boolean[];
  players: Player[];
  moveTime: number;
  paused: boolean;
  analysing: boolean;
  analyst: string;
  lineCount: number;
  analysisTime: number;
  threads: number;
  weights: OptionValues;
  tab: string;
  theme: string;
  /** The stored PGN file, and the game chosen from it. */
  library: { key: string; index: number } | null;
}
