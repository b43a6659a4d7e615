// One run of the program, off the page's thread so that no work of its can freeze the tab.
// createProgram() is Emscripten's loader, which the build puts before this.

const STATE = '/state/poolscope/';
const EXIT_CRASHED = 3;
const READ_AHEAD = 4 * 1024 * 1024;

const program = { keys: [], terminal: null, sleep, lock };
const changedPaths = new Set();
let wake = () => {};
let unlocked = () => {};
let holdsLock = false;

// A timer of no length still takes 4 ms, which long work would lose after each slice.
const atOnce = new MessageChannel();
atOnce.port1.onmessage = () => wake();

function sleep(ms) {
  storeChanges();
  postMessage({ type: 'idle' });
  return new Promise(resolve => {
    // Out of sight, animation rests and only work goes on, such as a search.
    const rests = ms < 0 || program.terminal.covered || (program.terminal.hidden && ms > 1);
    const timer = rests || ms === 0 ? 0 : setTimeout(() => wake(), ms);
    wake = () => {
      clearTimeout(timer);
      wake = () => {};
      postMessage({ type: 'busy' });
      resolve();
    };
    if (program.keys.length || program.terminal.changed) wake();
    else if (!rests && ms === 0) atOnce.port2.postMessage(null);
  });
}

function lock(path) {
  storeChanges();
  holdsLock = true;
  postMessage({ type: 'lock', name: path.slice(STATE.length) });
  return new Promise(resolve => (unlocked = resolve));
}

function storeChanges() {
  const { FS } = program;
  const changes = [...changedPaths]
    .filter(path => path.startsWith(STATE))
    .map(path => [path.slice(STATE.length), FS.analyzePath(path).exists ? FS.readFile(path) : null]);
  if (changes.length || holdsLock) postMessage({ type: 'store', changes });
  changedPaths.clear();
  holdsLock = false;
}

function applyChanges(changes) {
  const { FS } = program;
  for (const [name, bytes] of changes) {
    const path = STATE + name;
    FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    if (bytes) FS.writeFile(path, bytes);
    else if (FS.analyzePath(path).exists) FS.unlink(path);
    changedPaths.delete(path);
  }
}

function watchWrites(FS) {
  const watch = (name, pathsOf) => {
    const original = FS[name];
    FS[name] = (...values) => {
      for (const path of pathsOf(...values)) changedPaths.add(path);
      return original(...values);
    };
  };
  watch('write', stream => [stream.path]);
  watch('ftruncate', file => [FS.getStream(file).path]);
  watch('unlink', path => [path]);
  watch('rename', (from, to) => [from, to]);
}

// Each read is a trip to another of the browser's processes, and C asks for 1 KiB at a time.
function readAhead(stream, heap, start, length, position) {
  let { held } = stream;
  if (!held || position < held.position || position + length > held.position + held.size) {
    const size = Math.max(length, READ_AHEAD);
    const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(stream.node.contents.slice(position, position + size)));
    held = stream.held = { position, size, bytes };
  }
  const wanted = held.bytes.subarray(position - held.position).subarray(0, length);
  heap.set(wanted, start);
  return wanted.length;
}

// Files are read where they lie, so a log of any size costs little memory.
function mountFiles(FS, folder, files) {
  FS.filesystems.WORKERFS.stream_ops.read = readAhead;
  delete FS.filesystems.WORKERFS.node_ops.readlink; // whose EPERM would fail every realpath()
  FS.mkdir(folder);
  FS.mount(FS.filesystems.WORKERFS, { blobs: [...files].map(([name, data]) => ({ name, data })) }, folder);
}

// A line of standard error that begins with a carriage return says how far the work is.
function captureOutput(FS, output, errors) {
  const capture = (file, take) => {
    const stream = FS.getStream(file);
    const write = (_, heap, start, length) => {
      take(new Uint8Array(heap.slice(start, start + length).buffer));
      return length;
    };
    stream.stream_ops = { ...stream.stream_ops, write };
  };
  capture(1, bytes => output.push(bytes));
  const decoder = new TextDecoder();
  let line = '';
  capture(2, bytes => {
    line += decoder.decode(bytes, { stream: true });
    if (line.endsWith('\x1b[K')) postMessage({ type: 'status', text: line.slice(1, -'\x1b[K'.length) });
    else if (line.endsWith('\n')) errors.push(line);
    else return;
    line = '';
  });
}

function start({ module, words, language, terminal, stored, files, courseFiles }) {
  const output = [];
  const errors = [];
  const end = status => {
    if (status !== EXIT_CRASHED) storeChanges();
    postMessage({ type: 'exit', status, output: new Blob(output), errors: errors.join('') });
  };
  // Emscripten leaves a program that has ended by throwing.
  const crash = (event, error) => {
    event.preventDefault();
    if (error?.name === 'ExitStatus') return;
    errors.push(`${error}\n`);
    end(EXIT_CRASHED);
  };
  addEventListener('error', event => crash(event, event.error));
  addEventListener('unhandledrejection', event => crash(event, event.reason));

  Object.assign(program, {
    terminal,
    thisProgram: 'poolscope',
    arguments: words,
    instantiateWasm(imports, receive) {
      const instance = new WebAssembly.Instance(module, imports);
      receive(instance, module);
      return instance.exports;
    },
    preRun() {
      const { FS, ENV } = program;
      Object.assign(ENV, { XDG_STATE_HOME: '/state', LANG: `${language}.UTF-8`, TZ: zoneOffset() });
      mountFiles(FS, '/files', files);
      if (courseFiles.size) mountFiles(FS, '/course', courseFiles);
      FS.chdir('/files');
      watchWrites(FS);
      applyChanges(stored);
    },
    onRuntimeInitialized: () => captureOutput(program.FS, output, errors),
    onExit: end,
  });
  createProgram(program);
}

// As "+08:00", since the page has no database of time zones.
function zoneOffset() {
  const minutes = -new Date().getTimezoneOffset();
  return (minutes < 0 ? '-' : '+') + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
}

const handlers = {
  start,
  keys({ bytes }) {
    for (const byte of bytes) program.keys.push(byte);
    wake();
  },
  terminal({ terminal }) {
    program.terminal = { ...terminal, changed: true };
    wake();
  },
  changes: ({ changes }) => applyChanges(changes),
  locked({ changes }) {
    applyChanges(changes);
    unlocked();
  },
};
onmessage = ({ data }) => handlers[data.type](data);
