// The runs of the program, as a stack. The top one has the screen, and when it ends, the one below
// goes on where it was.

// Each holds memory, and what a learner did in it is stored already.
const MOST_PROCESSES = 4;

export class Processes {
  #stack = [];
  #host;

  // The host has the program, the storage and the files, and a handler for each type of message.
  constructor(host) {
    this.#host = host;
  }

  get top() {
    return this.#stack.at(-1);
  }

  // `process` has the command line as `words`, and may have `files` of its own.
  start(process) {
    const { module, workerUrl, storage, files, courseFiles, language, terminal } = this.#host;
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }) => this.#stack.includes(process) && this.#receive(process, data);
    // Messages wait for the first, which waits for the stored files.
    const started = storage.read().then(stored =>
      worker.postMessage({
        type: 'start',
        words: process.words,
        files: new Map([...files, ...(process.files ?? [])]),
        language: language(),
        terminal: terminal(),
        module,
        stored,
        courseFiles,
      }),
    );
    Object.assign(process, { worker, send: message => started.then(() => worker.postMessage(message)) });
    this.top?.send({ type: 'terminal', terminal: { ...terminal(), covered: true } });
    this.#stack.push(process);
    if (this.#stack.length > MOST_PROCESSES) this.end(this.#stack[0]);
    this.#host.handlers.busy();
  }

  end(process) {
    const wasOnTop = process === this.top;
    this.#stack = this.#stack.filter(other => other !== process);
    process.worker.terminate();
    this.#unlock(process);
    if (wasOnTop) this.repaint();
  }

  type(text) {
    this.top?.send({ type: 'keys', bytes: new TextEncoder().encode(text) });
  }

  repaint() {
    this.top?.send({ type: 'terminal', terminal: this.#host.terminal() });
  }

  tellOfChanges(changes, source) {
    for (const process of this.#stack) if (process !== source) process.send({ type: 'changes', changes });
  }

  #unlock(process, after) {
    Promise.all([process.lock, after]).then(([unlock]) => unlock?.());
    process.lock = null;
  }

  async #receive(process, message) {
    const { storage, handlers } = this.#host;
    if (message.type === 'lock') {
      await (process.lock = storage.lock());
      process.send({ type: 'locked', changes: await storage.read(message.name) });
    } else if (message.type === 'store') {
      this.#unlock(process, storage.write(message.changes));
      this.tellOfChanges(message.changes, process);
    } else if (process === this.top) {
      handlers[message.type](message, process);
    } else if (message.type === 'exit') {
      this.end(process);
    }
  }
}
