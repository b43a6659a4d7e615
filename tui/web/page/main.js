// The page as the program's shell: it turns links, files and menu items into command lines.
import { fromBase64, unpack } from './bytes.js';
import { MOST_FILES, chooseFiles, fileToOpen, filesOfTransfer, topName } from './files.js';
import { listenForInput } from './input.js';
import { fragmentOfPasted, fragmentOfWords, readFragment, writeFragment } from './links.js';
import { download, hideBusy, isBusy, showBusySoon, showStatus, showText, toast } from './notices.js';
import { paintPicture } from './picture.js';
import { Processes } from './processes.js';
import { Screen, TEXT_SIZES } from './screen.js';
import { openStorage, settings } from './storage.js';
import { say } from './words.js';

const CONTROL_C = '\x03';
const EXIT_BAD_INPUT = 2;
const EXTENSIONS = { '--json': 'json', '--csv': 'csv', '--java': 'java', '--cast': 'cast' };

const root = document.documentElement;
const prefersLight = matchMedia('(prefers-color-scheme: light)');
const textOf = id => document.getElementById(id).textContent;

const course = JSON.parse(textOf('course'));
// `pack` can name the page itself, as it was before this script came.
document.currentScript.remove();
const files = new Map([['poolscope.html', new Blob([`<!doctype html>\n${root.outerHTML}`])]]);
let screen, processes;
let textSize = Object.keys(TEXT_SIZES).find(name => name === settings.get('textSize')) ?? 'textNormal';

function setLanguage(code) {
  root.lang = code.startsWith('zh') ? 'zh-CN' : 'en';
}

function fit() {
  if (screen.fit(screen.last.presenting ? 'textLargest' : textSize)) processes.repaint();
}

const openHome = () => processes.start({ words: [] });
const openCourse = () => processes.start({ words: ['lesson', `/course/${course.open}`] });

async function followLink(fragment) {
  try {
    const link = await readFragment(fragment);
    if (course && !link.words.length) openCourse();
    else processes.start({ ...link, fragment });
  } catch (error) {
    if (!processes.top) openHome();
    showText(say('notOpened'), say(error instanceof RangeError ? 'linkTooLong' : 'linkDamaged'));
  }
}

function openFiles(given) {
  if (given.length > MOST_FILES) return showText(say('notOpened'), say('tooManyFiles', MOST_FILES));
  if (!given.length) return;
  // A folder takes the place of its namesake, whose files may be gone from the disk.
  const names = new Set(given.map(([path]) => topName(path)));
  for (const path of files.keys()) if (names.has(topName(path))) files.delete(path);
  for (const [path, blob] of given) files.set(path, blob);
  document.getElementById('window').close();
  processes.start({ words: ['open', '--', fileToOpen(given)] });
}

function end(process) {
  hideBusy();
  processes.end(process);
  if (!processes.top) openHome();
}

async function showResult({ status, output, errors }, { words, hasDrawn, saveAs }) {
  const complaint = errors.trim().split('\n').at(-1);
  if (status > EXIT_BAD_INPUT) return showText(say('notOpened'), `${say('crashed')}\n\n${errors}`);
  if (status === EXIT_BAD_INPUT && !output.size) return showText(say('notOpened'), words[0] === 'open' ? complaint : errors);
  if (hasDrawn) return output.size && toast((await output.text()).trim());
  if (saveAs) return save(saveAs, output);
  const extension = words.map(word => EXTENSIONS[word]).find(Boolean) ?? 'txt';
  const name = extension === 'java' ? 'Scenario' : words[0];
  return showText(`poolscope ${words.join(' ')}`, new Blob([output, errors]), `${name}.${extension}`);
}

function save(name, blob) {
  download(name, blob);
  toast(say('downloaded', name));
}

// What the program may ask of the page.
const handlers = {
  frame(frame, process) {
    const wasPresenting = Boolean(screen.last.presenting);
    screen.show(frame);
    if (frame.presenting !== wasPresenting) fit();
    if (frame.language !== process.language) setLanguage(frame.language);
    if (process.hasDrawn && frame.language !== process.language) settings.set('language', frame.language);
    const fragment = frame.address ? fragmentOfWords(frame.address) : (process.fragment ?? '');
    if (fragment !== process.shownFragment) history.replaceState(null, '', fragment ? `#${fragment}` : location.href.split('#')[0]);
    Object.assign(process, { hasDrawn: true, language: frame.language, shownFragment: fragment });
  },
  busy: () => showBusySoon(() => end(processes.top)),
  idle: hideBusy,
  status: ({ text }) => showStatus(text),
  exit(result, process) {
    // A home screen that cannot start would otherwise be started for ever.
    if (process.words.length || process.hasDrawn) end(process);
    else hideBusy();
    if (processes.top) processes.top.shownFragment = null;
    showResult(result, process);
  },

  async link({ words, files: attached }) {
    const fragment = await writeFragment(words, attached).catch(() => null);
    if (!fragment) return toast(say('tooLongToLink'));
    const link = `${location.href.split('#')[0]}#${fragment}`;
    try {
      await navigator.clipboard.writeText(link);
      toast(say(location.protocol === 'file:' ? 'localLinkCopied' : 'linkCopied'));
    } catch {
      await showText(say('copyLink'), link);
      getSelection().selectAllChildren(document.getElementById('window-text'));
    }
  },
  download: ({ name, text }) => save(name, new Blob([text])),
  picture: async ({ cells }) => save('poolscope.png', await paintPicture(cells)),
  scores: () => processes.start({ words: ['progress', '--csv'], saveAs: 'scores.csv' }),
  command({ words }) {
    const packs = words[0] === 'pack' && !words.some(word => ['--help', '-h'].includes(word));
    if (words.join(' ') === 'notes --follow') handlers.notes();
    else processes.start({ words, saveAs: packs && 'course.html' });
  },
  course: openCourse,
  chooseFile: () => chooseFiles({ folder: false }).then(openFiles),
  chooseFolder: () => chooseFiles({ folder: true }).then(openFiles),
  notes: () => open('#notes+--follow', '_blank', 'popup,noopener,width=900,height=600'),
  fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.()),
  textSize() {
    const names = Object.keys(TEXT_SIZES);
    textSize = names[(names.indexOf(textSize) + 1) % names.length];
    settings.set('textSize', textSize);
    fit();
    toast(say(textSize));
  },
  about: () => showText(say('about'), textOf('notices').trim(), 'poolscope-notices.txt'),
};

function listenForFiles() {
  const hint = document.getElementById('drop');
  addEventListener('dragover', event => {
    event.preventDefault();
    hint.textContent = say('dropHere');
  });
  addEventListener('dragleave', () => (hint.textContent = ''));
  const receive = (event, transfer) => {
    const text = transfer.getData('text/plain');
    const fragment = fragmentOfPasted(text);
    event.preventDefault();
    event.stopPropagation();
    hint.textContent = '';
    if (transfer.files.length) filesOfTransfer(transfer).then(openFiles, () => toast(say('chooseFolder')));
    else if (fragment) followLink(fragment);
    else screen.terminal.paste(text.replaceAll('\x1b[201~', '')); // which would end the paste early
  };
  addEventListener('drop', event => receive(event, event.dataTransfer), { capture: true });
  addEventListener('paste', event => receive(event, event.clipboardData), { capture: true });
}

async function loadFont(id, weight) {
  document.fonts.add(await new FontFace('poolscope', await (await unpack(id)).arrayBuffer(), { weight }).load());
}

async function main() {
  setLanguage(settings.get('language') ?? navigator.language);
  const [worker, module, storage] = await Promise.all([
    unpack('worker'),
    unpack('program').then(async wasm => WebAssembly.compile(await wasm.arrayBuffer())),
    openStorage({
      onChanges: changes => processes?.tellOfChanges(changes),
      onFailure: () => showText('poolscope', say('notStored')),
    }),
    loadFont('font', 'normal'),
    loadFont('font-bold', 'bold'),
  ]);
  document.getElementById('loading').remove();
  screen = new Screen();
  processes = new Processes({
    module,
    storage,
    handlers,
    files,
    courseFiles: new Map(Object.entries(course?.files ?? {}).map(([path, data]) => [path, new Blob([fromBase64(data)])])),
    workerUrl: URL.createObjectURL(new Blob([worker], { type: 'text/javascript' })),
    language: () => root.lang.replace('-', '_'),
    terminal: () => ({
      columns: screen.terminal.cols,
      rows: screen.terminal.rows,
      prefersLight: prefersLight.matches,
      hidden: document.hidden,
    }),
  });
  fit();
  followLink(location.hash.slice(1));

  listenForInput(screen, text => {
    toast('');
    if (text === CONTROL_C && isBusy()) end(processes.top);
    else processes.type(text);
  });
  listenForFiles();
  addEventListener('resize', fit);
  addEventListener('hashchange', () => followLink(location.hash.slice(1)));
  document.addEventListener('visibilitychange', () => processes.repaint());
  prefersLight.addEventListener('change', () => processes.repaint());
  document.getElementById('window').addEventListener('close', () => screen.terminal.focus());
  screen.terminal.focus();
}

main().catch(error => showText('poolscope', `${say('oldBrowser')}\n\n${error}`));
