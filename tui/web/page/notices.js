// What the page shows over the screen: a passing message, that work is going on, and a window of text.
import { say } from './words.js';

const TOAST_MS = 5000;
const PATIENCE_MS = 400;
const MOST_BYTES_SHOWN = 1024 * 1024;

const byId = id => document.getElementById(id);
let toastTimer, busyTimer;

export function toast(text) {
  byId('toast').textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(toast, TOAST_MS, '');
}

export function download(name, blob) {
  const link = Object.assign(document.createElement('a'), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

export function showBusySoon(stop) {
  hideBusy();
  const began = performance.now();
  busyTimer = setInterval(() => {
    byId('busy-time').textContent = `${say('working')} ${Math.round((performance.now() - began) / 1000)} s`;
    Object.assign(byId('stop'), { textContent: say('stop'), onclick: stop });
    byId('busy').hidden = false;
  }, PATIENCE_MS);
}

export function showStatus(text) {
  byId('busy-status').textContent = text;
}

export const isBusy = () => !byId('busy').hidden;

export function hideBusy() {
  clearInterval(busyTimer);
  if (!isBusy()) return;
  byId('busy').hidden = true;
  showStatus('');
}

// A font draws Chinese narrower than the two columns that the program counted for it.
function inColumns(text) {
  const pieces = new DocumentFragment();
  text.split(/([\u3000-\u9fff\uff01-\uff60]+)/).forEach((piece, i) =>
    pieces.append(i % 2 ? Object.assign(document.createElement('span'), { textContent: piece }) : piece),
  );
  return pieces;
}

// With a file name, it offers the text as a download, and keeps its columns.
export async function showText(title, content, fileName) {
  const blob = new Blob([content]);
  const text = await blob.slice(0, MOST_BYTES_SHOWN).text();
  byId('window-title').textContent = title;
  const shown = blob.size > MOST_BYTES_SHOWN ? `${text}\n\n${say('cutShort')}` : text;
  byId('window-text').replaceChildren(fileName ? inColumns(shown) : shown);
  byId('window-text').classList.toggle('columns', Boolean(fileName));
  byId('close').textContent = say('close');
  Object.assign(byId('download'), {
    textContent: say('download'),
    hidden: !fileName,
    onclick: () => download(fileName, blob),
  });
  if (!byId('window').open) byId('window').showModal();
  byId('window-text').scrollTo(0, 0);
  // So that the arrows and PgDn scroll it. The keys that leave a screen close it.
  byId('window-text').focus();
  byId('window-text').onkeydown = event => {
    if (!['Enter', 'q'].includes(event.key)) return;
    event.preventDefault();
    byId('window').close();
  };
}
