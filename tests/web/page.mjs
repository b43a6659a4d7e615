// Drives the web page in headless Chromium, from file:// and with no network.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const BUILD = resolve(process.env.BUILD ?? 'build');
export const PAGE = `${BUILD}/poolscope.html`;
export const PROGRAM = `${BUILD}/poolscope`;

// Only a test that fails waits this long.
const PATIENCE_MS = 120_000;
const MOST_PRESSES = 50;

function launchBrowser() {
  const { chromium } = createRequire(`${BUILD}/web/`)('playwright-core');
  const found = execFileSync('which', ['chromium'], { encoding: 'utf8' });
  return chromium.launch({ executablePath: found.trim(), args: ['--disable-gpu'], env: { ...process.env, LC_ALL: 'C.UTF-8' } });
}

const browser = await launchBrowser();
export const closeBrowser = () => browser.close();

export function scratchFolder() {
  const folder = mkdtempSync(`${tmpdir()}/poolscope-web-`);
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return folder;
}

export const rejectionLine = threads =>
  'java.util.concurrent.RejectedExecutionException: Task a.B@1 rejected from java.util.concurrent.ThreadPoolExecutor@2' +
  `[Running, pool size = ${threads}, active threads = ${threads}, queued tasks = 9, completed tasks = 0]\n`;

// Runs in the page, which animates nothing while it is out of sight. The program then wakes only for
// input, and says that it is idle when it has drawn its answer.
function holdAnimation() {
  Object.defineProperty(document, 'hidden', { value: true });
  let awaited;
  window.nextAnswer = () => new Promise(resolve => (awaited = { types: ['busy', 'frame', 'idle'], resolve }));
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener('message', ({ data }) => {
        if (data.type === awaited?.types[0]) awaited.types.shift();
        if (awaited?.types.length === 0) awaited.resolve();
      });
    }
  };
}

// A user's profile, with its own storage.
export async function newProfile({ isStill, ...options } = {}) {
  const profile = await browser.newContext({ viewport: { width: 1280, height: 720 }, locale: 'en-GB', offline: true, ...options });
  profile.setDefaultTimeout(PATIENCE_MS);
  await profile.grantPermissions(['clipboard-read', 'clipboard-write']);
  if (isStill) await profile.addInitScript(holdAnimation);
  return profile;
}

// Runs in the page. xterm.js reads what it is sent in a timer, and draws it in the frame after that.
async function screenText() {
  await new Promise(resolve => setTimeout(() => requestAnimationFrame(resolve)));
  return [...document.querySelectorAll('.xterm-rows > div')].map(row => row.textContent.replaceAll('\u00a0', ' ')).join('\n');
}

const has = (text, wanted) => (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text));

export class Tab {
  errors = [];

  constructor(page) {
    this.page = page;
    page.on('pageerror', error => this.errors.push(error.message));
    page.on('console', message => message.type() === 'error' && this.errors.push(message.text()));
  }

  static async open(profile, fragment = '', file = PAGE) {
    const tab = new Tab(await profile.newPage());
    await tab.page.goto(pathToFileURL(file) + fragment);
    await tab.sees(/\S/);
    return tab;
  }

  text() {
    return this.page.evaluate(screenText);
  }

  async sees(wanted, isThere = true) {
    const deadline = performance.now() + PATIENCE_MS;
    for (let text; has((text = await this.text()), wanted) !== isThere; )
      if (performance.now() > deadline)
        assert.fail(`the screen should ${isThere ? '' : 'not '}have ${wanted}:\n${text}\n${await this.page.textContent('#window-text')}\n${this.errors.join('\n')}`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  // Does something, and waits until the program has drawn its answer. The profile must be still.
  async answered(action) {
    await this.page.evaluate(() => void (window.answer = window.nextAnswer()));
    await action();
    await this.page.evaluate(ms => Promise.race([window.answer, new Promise((_, reject) => setTimeout(reject, ms, 'no answer'))]), PATIENCE_MS);
  }

  async repeatUntil(wanted, action) {
    for (let presses = 0, text; !has((text = await this.text()), wanted); presses++) {
      assert.ok(presses < MOST_PRESSES, `${wanted} never comes on:\n${text}`);
      await this.answered(action);
    }
  }

  // The last place on the screen that has these words: their middle, or the character at an index.
  async placeOf(words, index = words.length >> 1) {
    await this.sees(words);
    return this.page.evaluate(([wanted, at]) => {
      const row = [...document.querySelectorAll('.xterm-rows > div')].findLast(div => div.textContent.replaceAll('\u00a0', ' ').includes(wanted));
      let offset = row.textContent.replaceAll('\u00a0', ' ').indexOf(wanted) + at;
      const span = [...row.children].find(child => (offset -= child.textContent.length) < 0);
      const range = new Range();
      range.setStart(span.firstChild, span.textContent.length + offset);
      range.setEnd(span.firstChild, span.textContent.length + offset + 1);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, [words, index]);
  }

  async click(words) {
    await this.page.mouse.click(...(await this.placeOf(words)));
  }

  async tap(words, index) {
    await this.page.touchscreen.tap(...(await this.placeOf(words, index)));
  }

  // The page's own items are near its end.
  async chooseInMenu(words) {
    await this.press('m');
    await this.sees('Menu');
    await this.press('End');
    await this.click(words);
  }

  async command(line) {
    await this.press('!');
    await this.sees('Run a command');
    await this.page.keyboard.type(`${line}\n`);
  }

  follow(fragment) {
    return this.page.evaluate(hash => (location.hash = hash), fragment);
  }

  // As the system does it, with files on disk.
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: files.map(file => resolve(file)), dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }

  async chooseFolder(folder) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.chooseInMenu('Open a folder')]);
    await chooser.setFiles(folder);
  }

  async paste(text) {
    await this.page.evaluate(copied => navigator.clipboard.writeText(copied), text);
    await this.press('Control+v');
  }

  async copyLink() {
    await this.press('K');
    await this.page.locator('#toast', { hasText: 'copied' }).waitFor();
    return new URL(await this.page.evaluate(() => navigator.clipboard.readText())).hash;
  }

  // What the page's window says, which this closes.
  async windowText() {
    await this.page.locator('#window[open]').waitFor();
    return this.page.evaluate(() => {
      document.getElementById('window').close();
      return document.getElementById('window-text').textContent;
    });
  }

  // The window shows only the start of a long text.
  async wholeWindowText() {
    await this.page.locator('#window[open]').waitFor();
    const isCut = await this.page.evaluate(() => document.getElementById('window-text').textContent.endsWith('read the rest.]'));
    const whole = isCut && (await this.downloadOf(() => this.page.locator('#download').dispatchEvent('click')));
    const shown = await this.windowText();
    return whole ? whole.bytes.toString() : shown;
  }

  async downloadOf(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
}
