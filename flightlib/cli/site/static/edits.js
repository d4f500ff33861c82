// Students' changes to one notebook of this site, stored as { owners, taken }. Change that form only with a migration.
//
// `owners` has each owner's changed cells by id, as { type, source, after, at }, so that two tabs do not undo each other's
// changes and a new version of the lesson still arrives. An owner is a student's id, or "?" and a browser session.
// Joining and claiming copy cells and mark them `from` their owner. `taken` says whose were copied to whom.

import { SITE } from "./storage.js";

const isNameless = (owner) => owner.startsWith("?");

export class Edits {
  // `report` hears whether the latest change was kept.
  constructor(name, notebook, report) {
    Object.assign(this, { name, notebook, report, key: `flightlib-site:edits-v2:${SITE}${name}` });
    this.originals = new Map(notebook.cells.map((cell) => [cell.id, cell]));
  }

  // Version 1 had an entry for each cell, of no known student or site. Those stay where they are.
  read() {
    try {
      const prefix = `flightlib-site:edits-v1:${this.name}:`;
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      const cells = Object.fromEntries(keys.sort().map((key) => [key.slice(prefix.length), JSON.parse(localStorage[key])]));
      return JSON.parse(localStorage.getItem(this.key)) ?? { owners: { "?": cells }, taken: {} };
    } catch {
      return { owners: {}, taken: {} };
    }
  }

  // `alter` gets the owner's cells, and all that is stored. Returns whether the result was kept.
  change(alter) {
    const stored = this.read();
    alter((stored.owners[this.owner] ??= {}), stored);
    try {
      localStorage.setItem(this.key, JSON.stringify(stored));
      return true;
    } catch {
      return false;
    }
  }

  own = () => Object.entries(this.read().owners[this.owner] ?? {});

  // Whether this is the student's version of a cell that has another: the teacher's new one, or their own after a join.
  isAside = (id) => id.startsWith("lesson-") && !this.originals.has(id);

  // Whoever has these ids is working. Without any, that is whoever uses this browser session.
  belongTo(ids, session) {
    this.owner = ids[0] ?? `?${session}`;
    while (!ids.length && this.read().taken[this.owner]) this.owner += "+";
    for (const [other, taker] of Object.entries(this.read().taken)) {
      if (!isNameless(other) && ids.includes(other) !== ids.includes(taker)) this.giveBack(other);
    }
    for (const other of ids.slice(1)) if (!this.read().taken[other]) this.take(other);
  }

  unclaimed() {
    const { owners, taken } = this.read();
    const isOpen = ([owner, cells]) => isNameless(owner) && owner !== this.owner && !taken[owner] && Object.keys(cells).length;
    return Object.entries(owners).filter(isOpen);
  }

  take(other) {
    this.change((cells, { owners, taken }) => {
      for (const [id, edit] of Object.entries(owners[other] ?? {})) {
        if (!cells[id]) cells[id] = { ...edit, from: other };
        else if (cells[id].source !== edit.source) cells[`lesson-${Math.random().toString(36).slice(2)}`] = { ...edit, after: id, from: other };
      }
      taken[other] = this.owner;
    });
  }

  // A copy that has been changed since has lost its mark, and stays.
  giveBack(other) {
    this.change((_, { owners, taken }) => {
      const cells = owners[taken[other]];
      for (const id in cells) if (cells[id].from === other) delete cells[id];
      delete taken[other];
    });
  }

  forget() {
    this.change((_, { owners, taken }) => {
      delete owners[this.owner];
      for (const other in taken) if (isNameless(other) && taken[other] === this.owner) delete taken[other];
    });
  }

  applied() {
    const edits = new Map(this.own());
    for (const edit of edits.values()) {
      if (edit.after && !this.originals.has(edit.after) && !edits.has(edit.after)) edit.after = this.notebook.cells[edit.at - 1]?.id;
    }
    const cells = [];
    function place(id, original) {
      const edit = edits.get(id);
      edits.delete(id);
      cells.push(edit ? editedCell(id, edit, original) : original);
      placeFollowers(id);
    }
    const placeFollowers = (anchor) => {
      for (const [id, { after }] of edits) if (after === anchor && !this.originals.has(id)) place(id);
    };
    placeFollowers(null);
    for (const [id, original] of this.originals) place(id, original);
    for (const id of edits.keys()) place(id);
    return { ...this.notebook, cells };
  }

  // `later` has the cells that are still to be added to its end.
  watch(sharedNotebook, later = []) {
    const changes = () => this.changesIn([...sharedNotebook.cells, ...later]);
    let before = changes();
    const save = () => {
      const now = changes();
      const kept = this.change((cells) => {
        for (const [id, edit] of now) if (edit !== before.get(id)) cells[id] = JSON.parse(edit);
        for (const id of before.keys()) if (!now.has(id)) delete cells[id];
      });
      if (now.size || before.size) this.report(kept);
      if (kept) before = now;
    };
    const onCellChange = (_, change) => change.sourceChange && save();
    function watchCells() {
      // Connecting twice is the same as connecting once.
      for (const cell of sharedNotebook.cells) cell.changed.connect(onCellChange);
      save();
    }
    sharedNotebook.changed.connect((_, change) => change.cellsChange && watchCells());
    watchCells();
  }

  // A cell goes `after` the one before it or, if a new version has replaced that too, `at` so many of the lesson's cells.
  changesIn(cells) {
    const changes = new Map();
    let after = null;
    let at = 0;
    for (const { id, cell_type: type, source } of cells) {
      const original = this.originals.get(id);
      if (!original && !source.trim()) continue;
      if (original?.source !== source || original.cell_type !== type) changes.set(id, JSON.stringify({ type, source, after, at }));
      after = id;
      if (original) at += 1;
    }
    return changes;
  }
}

function editedCell(id, { type, source }, original) {
  const cell = { metadata: {}, ...original, id, cell_type: type, source };
  return type === "code" ? { ...cell, outputs: [], execution_count: null } : cell;
}
