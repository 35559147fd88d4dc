// What the host sends (see src/view) and what the page stores. A side is 0 or 1; 0 moves first.

interface Kind { letter: string; name: string; summary: string; rules: [string, string][] }
interface Layout {
  /** Names the folder with its drawings and colours. */
  family: string;
  sides: string[];
  files: number;
  ranks: number;
  levels: { prefix: string; name: string }[];
  kinds: Kind[];
  castles: boolean;
  weights: { prefix: string; unit: string; reach: [number, number]; network: string | null; others: string[] };
}
interface Variant { name: string; family: string; start: Opening; figures: Figure[] }
interface Lesson { name: string; kind: string; task: string }
interface EngineOption { name: string; default: number | boolean; min: number; max: number }
interface Engine { name: string; own: boolean; options: EngineOption[] }
interface Agent { name: string; values: Record<string, string>; families: string[] }
interface Setup {
  /** The variant that the command line asked for. */
  variant: string | null;
  variants: Variant[];
  layouts: Layout[];
  lessons: Lesson[];
  marks: Mark[];
  engines: Engine[];
  agents: Agent[];
}

interface Placement { square: string; side: number; kind: string }
interface Figure extends Placement { frozen?: boolean; checked?: boolean }
interface Route { from: string; to: string; capture: boolean; afar: boolean; promotion: string | null }
interface Ruling { result: string; winner: number | null; text: string }
interface Move { code: string; text: string; verdict?: Ruling }
interface Step extends Route, Move {}
interface Opening { fen: string; turn: number; number: number }
interface View extends Opening {
  variant: string;
  figures: Figure[];
  legal: Step[];
  /** The moves that the other side would have, were it their turn. */
  threats: Route[];
  /** `squares` are all that it changed, and `speech` tells it in words. */
  last: { text: string; speech: string; to?: string; squares: string[] } | null;
  verdict: Ruling | null;
  lesson?: { stars: string[]; state: "going" | "solved" | "failed"; hint: Step | null };
}

type OptionValues = Record<string, number | boolean>;
interface Line { variant: string; fen: string; moves: string[] }
interface Order {
  game: string;
  engine: string;
  agent?: string;
  options: OptionValues;
  line: Line;
  explain?: boolean;
  milliseconds?: number;
  clock?: { remaining: number[]; increment: number };
}
/** A score is in centipawns for the side that moves first; see model/score.js. */
interface Variation { type: "line"; rank: number; depth: number; speed: number | null; score: number; exact: boolean; steps: Step[] }
interface Terms { type: "terms"; terms: [string, number][]; total: number }
type SearchEvent = Terms | Variation | { type: "best"; step: Step } | { type: "failure"; message: string };

/** Where the rules and the engines run: behind dragonfish-board, or in workers. */
interface Host {
  /** A blob goes as it is, and anything else as JSON. */
  ask(question: string, body?: object): Promise<any>;
  /** Ends the seat's previous search, and resolves when this one has ended. Aborting stops the engine. */
  search(seat: string, order: Order, listener: (event: SearchEvent) => void, signal: AbortSignal): Promise<void>;
}

/** White, Black, result and plies. */
type GameRow = [string, string, string, number];
interface FileIndex { type: "games"; id: number; variant: string; rows: GameRow[]; fault: string | null }
type Opened = FileIndex | { type: "position"; variant: string; origin: Opening } | { type: "agent"; values: Record<string, string> };

interface Mark { written: string; symbol: string; ofMove: boolean; judgement?: string; byReview?: boolean }
interface Notes {
  introduction?: string[];
  marks?: Mark[];
  comments?: string[];
  /** The score that the engine which played the move gave it. */
  opinion?: number;
  /** The review's score of the position after the move, and its best line from there. */
  score?: number;
  best?: Move[];
  judged?: boolean;
  /** The engine that played the move. */
  by?: string;
  /** The milliseconds that the mover had left. */
  clock?: number;
  /** Whether the game's `Result` tag is about this position. */
  final?: boolean;
}
interface TreeNode extends Move, Notes { id: string; children: TreeNode[] }
/** A node in a list, after its parent. The root is first. */
interface Row extends Move, Notes { id?: string; parent: number }
/** The ids of the nodes from the root, one character each. */
type Path = string;
/** A branch that was deleted, with the line that led to it. */
interface Cut { rows: Row[]; depth: number; place: number }

interface Score { variant: string; origin: Opening; tags: [string, string][]; rows: Row[] }
interface Player { engine: string; agent: string; skill: number }
interface TimeControl { base: number; increment: number }
interface Game extends Omit<Score, "rows"> {
  id: string;
  tree: import("./model/tree.js").Tree;
  cuts: Cut[];
  /** `null` for a person. */
  players: (Player | null)[];
  control: TimeControl | null;
  /** Whether it is played here, rather than opened to be studied. */
  live: boolean;
  /** The position from which play goes on. */
  head: Path;
  /** Whether it holds work that exists nowhere else. */
  kept: boolean;
  /** The engine and weights that its scores come from. */
  reviewer?: string;
  /** Shared by the links of a game that is played by link. */
  thread?: string;
  /** The side that is played here, in a game by link. */
  side?: number;
  /** The file that it came from, and its place there. */
  source?: { file: string; index: number };
}
interface StoredGame extends Omit<Game, "tree"> { rows: Row[] }
interface Summary { id: string; variant: string; names: string[]; result: string; plies: number; updated: number; kept: boolean; thread: string }

interface Draft { variant: string; figures: Placement[]; turn: number; castling: string }

interface Settings {
  game: string;
  path: Path;
  /** The milliseconds used on the move that is being thought about, by the id of the game. */
  spent: Record<string, number>;
  screen: string;
  flipped: boolean;
  paused: boolean;
  opponent: Player;
  moveTime: number;
  analysing: boolean;
  analyst: string;
  lineCount: number;
  analysisTime: number;
  threads: number;
  weights: OptionValues;
  tab: string;
  theme: string;
  /** The key of the open file of games. */
  file: string;
  lesson: number;
  solved: string[];
  /** The position in the editor, once it has been changed. */
  draft: Draft | null;
}

interface Arrow { route: Route; brush: "best" | "other" | "hint" }
/** What a board shows, and what may be done on it. */
interface Scene {
  figures: Figure[];
  flipped: boolean;
  /** The moves that can be made. */
  moves?: Step[];
  /** Moves that are only shown, when their piece is chosen. */
  reach?: Route[];
  last?: string[];
  stars?: string[];
  arrows?: Arrow[];
  badge?: { square: string; mark: Mark };
  /** Lets any piece go anywhere. `tap` tells whether it has dealt with the square. */
  editor?: { tap(square: string): boolean; drag(from: string, to?: string): void };
}

type App = import("./app.js").App;
type Content = Node | string;
interface Panel { element: HTMLElement; render(): void }
interface Command { label: string; icon?: string; keys?: string[]; run(): unknown; enabled?(): boolean }
/** One of the page's tasks. It decides what the board shows and what a move does. */
interface Task {
  panels: Panel[];
  commands: Command[];
  /** Goes before the buttons of the commands. */
  tools?: Panel;
  variant(): string;
  enter?(): void;
  /** Stops its searches while another task is shown. */
  rest?(): void;
  /** Asks for what the task needs, before anything is drawn. */
  prepare(): void;
  scene(): Scene;
  headline(): Content[];
  /** A second line, for as long as no piece is chosen. */
  detail?(): Content[];
  /** The score for the bar under the board. */
  score?(): number | undefined;
  /** The position in which a move can be typed. */
  line?(): Line;
  /** Whether the board shows the game, and so its players. */
  showsGame?: boolean;
  move?(step: Step): void;
}
