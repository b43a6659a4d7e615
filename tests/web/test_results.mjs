// The WebAssembly build prints what the native one prints, byte for byte.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { after, test } from 'node:test';
import { writeFragment } from '../../tui/web/page/links.js';
import { PROGRAM, Tab, closeBrowser, newProfile, scratchFolder } from './page.mjs';

after(closeBrowser);

const EXIT_BAD_INPUT = 2;
const RELEASED = 'tests/released/12e85a8';
const RECORDINGS = 'tests/jvm/recordings';
const home = scratchFolder();
const tab = await Tab.open(await newProfile(), '#lesson+3');

const native = (words, cwd) =>
  new Promise(resolve => {
    const options = { cwd, env: { HOME: home, LANG: 'C.UTF-8' }, maxBuffer: Infinity };
    execFile(PROGRAM, words, options, (error, output, errors) => resolve({ text: output + errors, status: error?.code ?? 0 }));
  });

// A search tells what it took, which depends on the machine and on the size of a pointer.
const withoutCosts = text => text.replace(/"(seconds|memory\w*)": [\d.e-]+/g, '');

// Two builds that refuse a line alike would prove nothing, so a refusal must be meant.
async function compare(line, { files = {}, folder = home, isRefused = false } = {}) {
  const words = line.split(' ');
  const running = native(words, folder);
  await tab.follow(await writeFragment(words, files));
  const shown = await tab.wholeWindowText();
  const { text, status } = await running;
  assert.equal(status === EXIT_BAD_INPUT, isRefused, `${line}: ${text}`);
  assert.ok(shown.length > 20, line);
  assert.equal(withoutCosts(shown), withoutCosts(text), `${line} differs`);
}

const withFile = (folder, name) => ({ folder, files: { [name]: readFileSync(`${folder}/${name}`, 'base64') } });

test('every example has the same report', async () => {
  const examples = readdirSync('lessons/content/examples').map(file => basename(file, '.pool'));
  assert.ok(examples.includes('basics'));
  for (const example of examples) await compare(`run ${example} --json --summary`);
});

test('the other commands print the same', async () => {
  for (const line of [
    'run crowd --csv',
    'run basics --trace',
    'run race --schedule random --seed 7 --trace',
    'run basics --jdk 8 --lang zh',
    'run lab-overload-fixed',
    'explore race-rollback --json',
    'explore race --outcomes --json',
    'sweep lab-steady threads=1..4 --csv',
    'compare lab-overload-fixed lab-overload-bounded --table',
    'export stages --java',
    'worksheet 3 --seed 2 --key',
    'lessons --lang zh',
  ])
    await compare(line);
  await compare('run no-such-file.pool', { isRefused: true });
});

test("an earlier release's files give the same results", async () => {
  for (const [command, name] of [['run', 'sandbox.pool'], ['run', 'picked.pool'], ['check', 'lesson-zh.md']])
    await compare(`${command} ${name}`, withFile(RELEASED, name));
});

test('every recording of a JVM has the same report', async () => {
  const names = readdirSync(RECORDINGS);
  assert.ok(names.includes('Deadlock.rec'));
  for (const name of names) await compare(`run ${name} --json`, withFile(RECORDINGS, name));
});

test('every claim of every lesson holds in the page too', () => compare('check'));
