// A tree of moves, addressed by path. Nothing here recurses, since a game may be very long or deep.

/** The code of the first id; the next sibling takes the next character that is free. */
const FIRST_ID = 48;

export class Tree {
  /** @type {TreeNode} */
  root = { id: "", code: "", text: "", children: [] };

  /** @param {Row[]} rows */
  constructor(rows = []) {
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const { parent, ...fields } of rows) {
      nodes.push(nodes.length === 0 ? Object.assign(this.root, fields) : adopt(nodes[parent], fields));
    }
  }

  /** Every node below `top`, each after its parent. @returns {Row[]} */
  rows(top = this.root) {
    /** @type {Row[]} */
    const rows = [];
    for (let pending = [{ node: top, parent: 0 }], next; (next = pending.pop());) {
      const { children, ...fields } = next.node;
      const parent = rows.push({ ...fields, parent: next.parent }) - 1;
      for (const node of children.toReversed()) pending.push({ node, parent });
    }
    return rows;
  }

  /** Every node with its path, in the order of `rows`. @returns {Generator<[TreeNode, Path]>} */
  *walk() {
    for (let pending = [{ node: this.root, path: "" }], next; (next = pending.pop());) {
      yield [next.node, next.path];
      for (const node of next.node.children.toReversed()) pending.push({ node, path: next.path + node.id });
    }
  }

  /** The root and the nodes along a path, for as far as it exists. @param {Path} path */
  along(path) {
    const nodes = [this.root];
    for (let depth = 0; depth < path.length; depth++) {
      const child = nodes[depth].children.find(({ id }) => id === path[depth]);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  }

  /** @param {Path} path */
  at(path) {
    return this.along(path).at(-1) ?? this.root;
  }

  /** The part of a path that exists. @param {Path} path */
  reach(path) {
    return path.slice(0, this.along(path).length - 1);
  }

  /** The end of the line through a path; by default, of the main line. */
  end(path = "") {
    let end = this.reach(path);
    for (let node = this.at(end).children[0]; node; node = node.children[0]) end += node.id;
    return end;
  }

  /** The path after a move, which is added unless it is there. @param {Path} path @param {Move} move */
  play(path, move) {
    const known = this.at(path).children.find(({ code }) => code === move.code);
    return known ? path + known.id : this.add(path, move);
  }

  /** Adds a move as the last variation, even if it is there. @param {Path} path @param {Move} move */
  add(path, { code, text, verdict }) {
    return path + adopt(this.at(path), { code, text, verdict }).id;
  }

  /** Raises the nearest variation on a path by one place, or all of them to the main line. @param {Path} path */
  promote(path, { wholly = false } = {}) {
    const nodes = this.along(path);
    for (let depth = nodes.length - 1; depth > 0; depth--) {
      const { children } = nodes[depth - 1];
      const place = children.indexOf(nodes[depth]);
      if (place === 0) continue;
      children.splice(wholly ? 0 : place - 1, 0, ...children.splice(place, 1));
      if (!wholly) return;
    }
  }

  /** Removes a move and all that follows it. @param {Path} path @returns {Cut} */
  cut(path) {
    const nodes = this.along(path);
    const depth = nodes.length - 1;
    const place = nodes[depth - 1].children.indexOf(nodes[depth]);
    nodes[depth - 1].children.splice(place, 1);
    const stem = nodes.slice(0, -1).map(({ id, code, text }, index) => ({ id, code, text, parent: index - 1 }));
    const branch = this.rows(nodes[depth]).map((row, index) => ({
      ...row,
      parent: index ? row.parent + depth : depth - 1,
    }));
    return { rows: [...stem, ...branch], depth, place };
  }

  /** Puts a branch back, and gives its path. @param {Cut} cut */
  graft({ rows, depth, place }) {
    const path = this.merge(rows)[depth];
    const { children } = this.at(path.slice(0, -1));
    children.splice(place, 0, ...children.splice(children.indexOf(this.at(path)), 1));
    return path;
  }

  /** Adds the moves and notes that it lacks, and gives the path of each row. @param {Row[]} rows */
  merge(rows) {
    const [nodes, paths, taken] = [[this.root], [""], new Set()];
    for (const { parent, ...fields } of rows.slice(1)) {
      const alike = nodes[parent].children.filter((child) => child.code === fields.code && !taken.has(child));
      const known = alike.find(({ id }) => id === fields.id) ?? alike[0];
      const node = known ? absorb(known, fields) : adopt(nodes[parent], fields);
      taken.add(node);
      nodes.push(node);
      paths.push(paths[parent] + node.id);
    }
    return paths;
  }
}

/** @param {TreeNode} parent @param {Omit<Row, "parent">} fields */
function adopt(parent, fields) {
  const used = new Set(parent.children.map(({ id }) => id));
  let { id } = fields;
  for (let code = FIRST_ID + used.size; !id || used.has(id); code++) id = String.fromCharCode(code);
  /** @type {TreeNode} */
  const node = { ...fields, id, children: [] };
  parent.children.push(node);
  return node;
}

/** The node's own notes prevail, but no comment is lost. @param {TreeNode} node @param {Notes} notes */
function absorb(node, notes) {
  const comments = [
    ...(node.comments ?? []),
    ...(notes.comments ?? []).filter((text) => !node.comments?.includes(text)),
  ];
  return Object.assign(node, { ...notes, ...node, comments });
}
