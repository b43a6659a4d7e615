// The WebAssembly build prints what the native one prints, byte for byte.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { after, test } from 'node:test';
import { writeFragment } from '../../tui/web/page/links.js';
import { PROGRAM, Tab, base64Of, closeBrowser, newProfile, scratchFolder } from './page.mjs';

after(closeBrowser);

const RELEASED = 'tests/released/12e85a8';
const RECORDINGS = 'tests/jvm/recordings';
const home = scratchFolder();
const tab = await Tab.open(await newProfile(), '#lesson+3');

const native = (words, cwd) =>
  new Promise(resolve => {
    const options = { cwd, env: { HOME: home, LANG: 'C.UTF-8' }, maxBuffer: Infinity };
    execFile(PROGRAM, words, options, (_, output, errors) => resolve(output + errors));
  });

// A search tells what it took, which depends on the machine and on the size of a pointer.
const withoutCosts = text => text.replace(/"(seconds|memory\w*)": [\d.e-]+/g, '');

async function compare(line, files = {}, folder = home) {
  const words = line.split(' ');
  const expected = native(words, folder);
  await tab.follow(await writeFragment(words, files));
  const shown = await tab.wholeWindowText();
  assert.ok(shown.length > 20, line);
  assert.equal(withoutCosts(shown), withoutCosts(await expected), `${line} differs`);
}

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
    'run no-such-file.pool',
  ])
    await compare(line);
});

test("an earlier release's files give the same results", async () => {
  for (const [command, name] of [['run', 'sandbox.pool'], ['run', 'picked.pool'], ['check', 'lesson-zh.md']])
    await compare(`${command} ${name}`, { [name]: base64Of(`${RELEASED}/${name}`) }, RELEASED);
});

test('every recording of a JVM has the same report', async () => {
  const names = readdirSync(RECORDINGS);
  assert.ok(names.includes('Deadlock.rec'));
  for (const name of names) await compare(`run ${name} --json`, { [name]: base64Of(`${RECORDINGS}/${name}`) }, RECORDINGS);
});

test('every claim of every lesson holds in the page too', () => compare('check'));
