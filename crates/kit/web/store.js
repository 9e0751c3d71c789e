// Files that outlast the page: read from memory, kept in IndexedDB, and shared by its tabs.
//
// The database has a row for each write or append, so two tabs that add to one file both keep what they added.
// Rows are in order of path and then time, and a write removes the rows of its path up to its own time.

import { Claims } from "./claims.js";

/**
 * @import { Service } from "./kit.js"
 * @typedef {{ path: string, time: number, bytes?: Uint8Array, replaces: boolean }} Change No bytes: a removal.
 * @typedef {{ parts: Uint8Array[], time: number }} Content
 */

const [VERSION, ROWS] = [1, "changes"];
/** Where dropped and picked files appear. They are never stored. */
const LENT = "/opened/";
/** Bytes. A reader sees that a larger file is too large without it all being loaded. */
const MOST_LENT = 65 << 20;
const FILES_LENT = 8;

export class Store {
  /** @type {Map<string, Content>} */
  #files = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  #tabs;
  #claims;
  #wake;
  /** Changes that could not be stored. @type {Change[]} */
  #unsaved = [];
  /** When this tab last replaced each file. @type {Map<string, number>} */
  #replaced = new Map();
  /** @type {"full" | "denied" | null} */
  #trouble = null;
  #time = 0;
  /** Keeps apart the rows that two tabs add in the same millisecond. */
  #tab = Math.random();

  /** @param {string} name @param {() => void} wake */
  constructor(name, wake) {
    this.#wake = wake;
    this.#tabs = new BroadcastChannel(name);
    this.#claims = new Claims(name);
  }

  /** Loads the files of the page's folder. @param {() => void} wake Called when there is trouble. */
  static async open(wake) {
    const name = `kit ${new URL(".", location.href).pathname}`;
    const store = new Store(name, wake);
    const claimsKnown = store.#claims.learn();
    try {
      const opening = indexedDB.open(name, VERSION);
      opening.onupgradeneeded = () => opening.result.createObjectStore(ROWS);
      const database = await answer(opening);
      for (const change of await answer(database.transaction(ROWS).objectStore(ROWS).getAll())) store.#apply(change);
      database.onversionchange = () => database.close();
      store.#database = database;
    } catch {
      // Storage is forbidden, or a later version made the database. The game hears of it when it first saves.
    }
    store.#tabs.onmessage = ({ data }) => data.forEach((/** @type {Change} */ change) => store.#apply(change));
    await claimsKnown;
    return store;
  }

  /** @param {string} path */
  read(path) {
    const content = this.#files.get(path);
    if (content && content.parts.length > 1) {
      const whole = new Uint8Array(lengthOf(content));
      content.parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
      content.parts = [whole];
    }
    return content?.parts[0];
  }

  /** Makes one of the player's files readable, and gives its path. @param {File} file */
  async lend(file) {
    const path = LENT + file.name;
    this.#files.delete(path);
    for (const old of this.#list(LENT).slice(0, -FILES_LENT)) this.#files.delete(old);
    // A folder cannot be read, and the game then finds nothing at its path.
    const buffer = await file.slice(0, MOST_LENT).arrayBuffer().catch(() => undefined);
    if (buffer) this.#apply({ path, time: this.#time + 1, bytes: new Uint8Array(buffer), replaces: true });
    return path;
  }

  /** @returns {Record<string, Service>} */
  services() {
    return {
      stamp: (path) => {
        const content = this.#files.get(path);
        return content && `${lengthOf(content)} ${content.time}`;
      },
      list: (prefix) => this.#list(prefix).join("\0"),
      write: (path, bytes) => this.#change({ path, bytes, replaces: true }),
      append: (path, bytes) => this.#change({ path, bytes, replaces: false }),
      remove: (path) => this.#files.has(path) && this.#change({ path, replaces: true }),
      rename: (from, name) => {
        const [to, bytes] = [new TextDecoder().decode(name), this.read(from)];
        if (bytes) this.#change({ path: from, replaces: true }, { path: to, bytes, replaces: true });
        return bytes !== undefined;
      },
      takeTrouble: () => {
        const trouble = this.#trouble;
        this.#trouble = null;
        return trouble;
      },
      claim: (name) => this.#claims.claim(name),
      release: (name) => this.#claims.release(name),
      isClaimed: (name) => this.#claims.has(name),
    };
  }

  /** @param {string} prefix */
  #list(prefix) {
    return [...this.#files.keys()].filter((path) => path.startsWith(prefix));
  }

  /** @param {Change} change */
  #apply({ path, time, bytes, replaces }) {
    this.#time = Math.max(this.#time, time);
    const parts = (!replaces && this.#files.get(path)?.parts) || [];
    if (!bytes) return void this.#files.delete(path);
    parts.push(bytes);
    this.#files.set(path, { parts, time });
  }

  /** @param {...Omit<Change, "time">} untimed */
  #change(...untimed) {
    const changes = untimed.map((change) => ({ ...change, time: Math.max(this.#time + 1, Date.now()) }));
    for (const change of changes) {
      this.#apply(change);
      if (change.replaces) this.#replaced.set(change.path, change.time);
    }
    this.#tabs.postMessage(changes);
    this.#save(changes);
  }

  /** @param {Change[]} changes */
  #save(changes) {
    /** @param {unknown} error */
    const complain = (error) => {
      this.#trouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "denied";
      this.#wake();
    };
    if (!this.#database) return complain(undefined);
    // What has been replaced since it failed must not come back.
    const isCurrent = (/** @type {Change} */ old) => old.time >= (this.#replaced.get(old.path) ?? 0);
    const batch = [...this.#unsaved.splice(0).filter(isCurrent), ...changes];
    try {
      const transaction = this.#database.transaction(ROWS, "readwrite");
      transaction.onabort = () => {
        this.#unsaved.push(...batch);
        complain(transaction.error);
      };
      const rows = transaction.objectStore(ROWS);
      for (const change of batch) {
        if (change.replaces) rows.delete(IDBKeyRange.bound([change.path], [change.path, change.time, []]));
        if (change.bytes) rows.put(change, [change.path, change.time, this.#tab]);
      }
      // Without this, a page that is closing would not stay to see it through.
      transaction.commit();
    } catch (error) {
      complain(error);
    }
  }
}

/** @param {Content} content */
function lengthOf({ parts }) {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
