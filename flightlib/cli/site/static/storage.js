// The browser's storage for a student's files, which every tab shares.
//
// A record is { path, data, modified, revision }. A deleted file stays as a record whose data is null, so that other
// tabs hear of it. Revisions count up across all files. Students' work is in this form: change it only with a migration.

const VERSION = 1;
const PATIENCE = 10000;
let connection = null;

function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("flightlib", VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files", { keyPath: "path" }).createIndex("revision", "revision");
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(() => reject(new Error("The browser's storage did not answer.")), PATIENCE);
  });
}

// Calls `exchange` with the records since a revision, and stores the files that it returns. No other tab can read or
// write in between. Resolves to the latest revision.
export async function transact(since, exchange) {
  try {
    connection ??= await connect();
    const transaction = connection.transaction("files", "readwrite");
    const store = transaction.objectStore("files");
    const request = store.index("revision").getAll(IDBKeyRange.lowerBound(since, true));
    return await new Promise((resolve, reject) => {
      request.onsuccess = () => {
        let revision = request.result.at(-1)?.revision ?? since;
        for (const file of exchange(request.result)) store.put({ ...file, revision: ++revision });
        transaction.oncomplete = () => resolve(revision);
      };
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    // Safari drops the connection of a tab that has slept, and a new one works.
    connection = null;
    throw error;
  }
}

export async function keptFiles() {
  let files;
  await transact(0, (records) => {
    files = records.filter(({ data }) => data);
    return [];
  });
  return files;
}

export async function canKeep() {
  try {
    localStorage.setItem("flightlib-site:probe", "1");
    localStorage.removeItem("flightlib-site:probe");
    await transact(Number.MAX_SAFE_INTEGER, () => []);
    return true;
  } catch {
    return false;
  }
}
