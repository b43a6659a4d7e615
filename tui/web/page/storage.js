// The state folder (progress, kept runs, the chosen JDK) in IndexedDB, shared by every tab.
// A change is a file's name and its bytes, or null for a file that is gone.

const NAME = 'poolscope';
const FILES = 'files';

const done = request =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

// `onChanges` hears of what other tabs store, and `onFailure` of what could not be stored.
export async function openStorage({ onChanges, onFailure }) {
  const database = await (async () => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    return done(request);
  })().catch(() => null);
  const otherTabs = new BroadcastChannel(NAME);
  otherTabs.onmessage = ({ data }) => onChanges(data);
  const files = mode => database.transaction(FILES, mode, { durability: 'relaxed' }).objectStore(FILES);
  // What the browser refused, so that it lasts at least as long as the tab.
  const unstored = new Map();

  async function readStored(name) {
    const store = files('readonly');
    const [names, contents] = await Promise.all([done(store.getAllKeys(name)), done(store.getAll(name))]);
    return names.map((found, i) => [found, contents[i]]);
  }

  return {
    // One file, or without a name all of them.
    async read(name) {
      const stored = await readStored(name).catch(() => []);
      return [...stored, ...[...unstored].filter(([found]) => !name || found === name)];
    },

    async write(changes) {
      try {
        const store = files('readwrite');
        for (const [name, bytes] of changes) {
          if (bytes) store.put(bytes, name);
          else store.delete(name);
        }
        store.transaction.commit();
        await done(store.transaction);
        for (const [name] of changes) unstored.delete(name);
        otherTabs.postMessage(changes);
      } catch {
        if (!unstored.size) onFailure();
        for (const [name, bytes] of changes) unstored.set(name, bytes);
      }
    },

    // Resolves to the function that unlocks. A page served by plain HTTP is given no locks.
    lock: () =>
      new Promise(resolve => {
        const lockless = () => resolve(() => {});
        if (navigator.locks) navigator.locks.request(NAME, () => new Promise(resolve)).catch(lockless);
        else lockless();
      }),
  };
}

// The page's own settings. A browser that forbids storage just forgets them.
export const settings = {
  get(name) {
    try {
      return localStorage.getItem(`${NAME}.${name}`);
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`${NAME}.${name}`, value);
    } catch {}
  },
};
