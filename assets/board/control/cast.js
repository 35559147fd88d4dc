// What the user's choice of engines, agents and weights amounts to with this host's engines.

export const SKILL = "Skill Level";
/** The agent whose weights are those of the sliders. No file can have this name. */
export const SLIDERS = "/sliders";

/** @param {{min: number, max: number}} [range] @returns {[number, string][]} */
export function levelChoices(range) {
  if (!range) return [];
  const levels = Array.from({ length: Math.min(range.max - range.min + 1, 101) }, (_, index) => range.min + index);
  return levels.map((level) => [level, level === range.max ? `Level ${level}, full` : `Level ${level}`]);
}

export class Cast {
  #app;
  /** @type {Map<string, string>} */
  #evaluations = new Map();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** The engine of this name, or the first if the host has none such. By default, the one that analyses. */
  engine(name = this.#app.settings.analyst) {
    const { engines } = this.#app.setup;
    return engines.find((engine) => engine.name === name) ?? engines[0];
  }

  /** The agents that bear on the game. */
  agents(layout = this.#app.gameLayout) {
    return this.#app.setup.agents.filter(({ families }) => families.includes(layout.family));
  }

  /** The options that shape an engine's evaluation. */
  tunables(engine = this.engine()) {
    const { prefix, network, others } = this.#app.gameLayout.weights;
    return engine.options.filter(({ name }) => name.startsWith(prefix) || name === network || others.includes(name));
  }

  /** The sliders' values. A weight that is away from its default switches the network off. @returns {OptionValues} */
  weights(engine = this.engine()) {
    const tunables = this.tunables(engine);
    const values = Object.fromEntries(
      tunables.map(({ name, min, max, default: usual }) => {
        const value = this.#app.settings.weights[name] ?? usual;
        return [name, typeof value === "number" ? Math.max(min, Math.min(value, max)) : value];
      }),
    );
    const { network } = this.#app.gameLayout.weights;
    if (network && network in values)
      values[network] &&= tunables.every(({ name, default: usual }) => values[name] === usual);
    return values;
  }

  /** @param {Player} player */
  role(player) {
    const engine = this.engine(player.engine);
    const agent = this.agents().find(({ name }) => name === player.agent);
    const range = agent && SKILL in agent.values ? undefined : engine.options.find(({ name }) => name === SKILL);
    const skill = range && { ...range, value: Math.max(range.min, Math.min(player.skill, range.max)) };
    const options = {
      ...(player.agent === SLIDERS ? this.weights(engine) : {}),
      ...(skill ? { [SKILL]: skill.value } : {}),
    };
    const level = skill && skill.value < skill.max ? `, level ${skill.value}` : "";
    return { engine, agent, skill, options, name: (agent?.name ?? engine.name) + level };
  }

  /**
   * Names the evaluation that our own engine plays with. It is empty until the host has said, and for other engines.
   * @param {{engine: Engine, agent?: Agent, options: OptionValues}} role
   */
  evaluation({ engine, agent, options }) {
    if (!engine.own) return "";
    const values = Object.entries({ ...options, ...agent?.values }).map(([name, value]) => [name, String(value)]);
    const body = { variant: this.#app.study.game.variant, values };
    const key = JSON.stringify(body);
    if (!this.#evaluations.has(key)) {
      this.#evaluations.set(key, "");
      this.#app
        .patiently(() => this.#app.host.ask("evaluation", body))
        .then((name) => {
          this.#evaluations.set(key, name);
          this.#app.redraw();
        });
    }
    return this.#evaluations.get(key) ?? "";
  }

  /** An order for the engine that analyses, with the sliders' weights. @param {Line} line @param {number} [milliseconds] @returns {Order} */
  consult(line, milliseconds, lineCount = 1) {
    const engine = this.engine();
    const options = this.weights(engine);
    for (const [name, wanted] of Object.entries({ MultiPV: lineCount, Threads: this.#app.settings.threads })) {
      const most = engine.options.find((option) => option.name === name)?.max;
      if (most) options[name] = Math.min(wanted, most);
    }
    return { game: this.#app.study.game.id, engine: engine.name, options, line, milliseconds };
  }

  /** Moves the sliders to an agent's values, or leaves them all if one does not fit. @param {Record<string, string>} values */
  adopt(values) {
    const [tunables, { prefix, network }] = [this.tunables(), this.#app.gameLayout.weights];
    /** @type {OptionValues} */
    const weights = {};
    const skipped = [];
    for (const [name, text] of Object.entries(values)) {
      const option = tunables.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
      if (!option) {
        skipped.push(name);
      } else if (typeof option.default === "boolean") {
        if (!/^(true|false)$/i.test(text)) throw new Error(`${name} takes true or false, not '${text}'`);
        weights[option.name] = text.toLowerCase() === "true";
      } else if (text !== "" && Number(text) >= option.min && Number(text) <= option.max) {
        weights[option.name] = Number(text);
      } else {
        throw new Error(`${name} takes a number from ${option.min} to ${option.max}, not '${text}'`);
      }
    }
    if (skipped.length > 0 && Object.keys(weights).length === 0)
      throw new Error(`it has no weight of this game, only ${skipped.join(", ")}`);
    if (network && Object.keys(weights).some((name) => name.startsWith(prefix))) weights[network] ??= false;
    const before = this.#app.settings.weights;
    const others = Object.entries(before).filter(([name]) => !tunables.some((option) => option.name === name));
    this.#app.update({ weights: { ...Object.fromEntries(others), ...weights } });
    const left = skipped.length > 0 ? ` These options have no slider and were left out: ${skipped.join(", ")}.` : "";
    /** @type {[string, () => void]} */
    const action = ["Undo", () => this.#app.update({ weights: before })];
    if (left || others.length < Object.keys(before).length)
      this.#app.notices.show("request", `The weights were replaced.${left}`, { action, news: true });
  }
}
