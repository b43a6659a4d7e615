// A link's fragment is a command line, with + between its words. Each file that goes with it follows
// as &NAME=DATA, deflated and in URL-safe Base64:
//
//     #lesson+3
//     #play+shared.pool+--step+40&shared.pool=eJwryM_PU...
//
// These throw a RangeError for a link that is too long, and another error for a damaged one.
import { deflate, fromBase64, inflate, toBase64 } from './bytes.js';

const LONGEST_FRAGMENT = 64 * 1024;
const LARGEST_FILE = 1024 * 1024;
const MOST_FILES = 4;

// Chat programs leave a link's last character out of it if that is punctuation.
const DATA_END = '0';

const encode = word => encodeURIComponent(word).replace(/%(2F|3D|2C)/g, decodeURIComponent);

export const fragmentOfWords = words => words.map(encode).join('+');

// `files` has each file's name and its bytes in Base64.
export async function writeFragment(words, files) {
  let fragment = fragmentOfWords(words);
  for (const [name, base64] of Object.entries(files)) {
    const bytes = fromBase64(base64);
    if (bytes.length > LARGEST_FILE) throw new RangeError();
    const data = toBase64(await deflate(bytes)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    fragment += `&${encodeURIComponent(name)}=${data}${DATA_END}`;
  }
  if (fragment.length > LONGEST_FRAGMENT) throw new RangeError();
  return fragment;
}

export async function readFragment(fragment) {
  const [line, ...attached] = fragment.split('&');
  if (fragment.length > LONGEST_FRAGMENT || attached.length > MOST_FILES) throw new RangeError();
  const files = new Map();
  for (const pair of attached) {
    const [name, data] = pair.split('=').map(decodeURIComponent);
    const bytes = fromBase64(data.slice(0, -DATA_END.length).replaceAll('-', '+').replaceAll('_', '/'));
    if (!/^[^/]*[^/.]$/.test(name)) throw new TypeError();
    files.set(name, await inflate(bytes, LARGEST_FILE));
  }
  // With no + in it, it was typed with spaces.
  const words = line.split(line.includes('+') ? '+' : '%20').filter(Boolean).map(decodeURIComponent);
  return { words, files };
}

// A link to someone else's copy of the page can be pasted into this one.
export const fragmentOfPasted = text => /^(?:(?:https?|file):\S*?)?#((?:lesson|play)\+\S+)$/.exec(text.trim())?.[1];
