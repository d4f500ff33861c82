// A student's changes to a notebook. Each changed cell is stored by itself, as { type, source, after }, so that two tabs
// do not undo each other's changes and a new version of the lesson still arrives.

const isFromLesson = (id) => id.startsWith("lesson-");

export class Edits {
  // `report` hears whether the latest change was kept.
  constructor(notebookName, report) {
    this.prefix = `flightlib-site:edits-v1:${notebookName}:`;
    this.report = report;
    this.originals = new Map();
  }

  stored() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return new Map(keys.sort().map((key) => [key.slice(this.prefix.length), JSON.parse(localStorage.getItem(key))]));
    } catch {
      return new Map();
    }
  }

  // Whether the student changed this cell in a version of the lesson that has since been replaced.
  isEarlier(id) {
    return isFromLesson(id) && !this.originals.has(id);
  }

  appliedTo(notebook) {
    this.originals = new Map(notebook.cells.map((cell) => [cell.id, cell]));
    const edits = this.stored();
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
    return { ...notebook, cells };
  }

  watch(sharedNotebook) {
    let before = this.changesIn(sharedNotebook);
    sharedNotebook.changed.connect((_, change) => change.cellsChange && watchCells());
    const save = () => {
      const now = this.changesIn(sharedNotebook);
      try {
        for (const [id, edit] of now) if (edit !== before.get(id)) localStorage.setItem(this.prefix + id, edit);
        for (const id of before.keys()) if (!now.has(id)) localStorage.removeItem(this.prefix + id);
        if (now.size || before.size) this.report(true);
        before = now;
      } catch {
        this.report(false);
      }
    };
    const onCellChange = (_, change) => change.sourceChange && save();
    function watchCells() {
      // Connecting twice is the same as connecting once.
      for (const cell of sharedNotebook.cells) cell.changed.connect(onCellChange);
      save();
    }
    watchCells();
  }

  changesIn(sharedNotebook) {
    const changes = new Map();
    let after = null;
    for (const { id, cell_type: type, source } of sharedNotebook.cells) {
      const original = this.originals.get(id);
      if (!original && !source.trim()) continue;
      if (original?.source !== source || original.cell_type !== type) changes.set(id, JSON.stringify({ type, source, after }));
      after = id;
    }
    return changes;
  }

  forget() {
    for (const id of this.stored().keys()) localStorage.removeItem(this.prefix + id);
  }
}

function editedCell(id, { type, source }, original) {
  const cell = { metadata: {}, ...original, id, cell_type: type, source };
  return type === "code" ? { ...cell, outputs: [], execution_count: null } : cell;
}
