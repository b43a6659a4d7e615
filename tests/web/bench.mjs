// make bench-web: prints how large and how fast the page is, beside the native program.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { statSync, writeFileSync } from 'node:fs';
import { writeFragment } from '../../tui/web/page/links.js';
import { PAGE, PROGRAM, Tab, closeBrowser, newProfile, rejectionLine, scratchFolder } from './page.mjs';

const STARTS = 7;
const PRESSES = 100;
const ROUNDS = 3;
const home = scratchFolder();

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
const median = values => quantile(values, 0.5);
const figure = value => Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString('en');
const duration = ms => (ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`);
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function printHead(...titles) {
  console.log();
  printRow(...titles);
  console.log(`${'|---'.repeat(titles.length)}|`);
}

async function repeated(times, measure) {
  const values = [];
  for (let i = 0; i < times; i++) values.push(await measure(i));
  return values;
}

// From the start of navigation until the screen's text is in the document, with nothing cached.
async function firstFrame(fragment) {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    window.firstFrame = new Promise(resolve => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('.xterm-rows')?.textContent.trim()) return;
        resolve(performance.now());
        observer.disconnect();
      });
      observer.observe(document, { childList: true, subtree: true });
    });
  });
  const ms = await (await Tab.open(profile, fragment)).page.evaluate(() => window.firstFrame);
  await profile.close();
  return ms;
}

// From the key's event until its text is in the document, which includes the wait for the browser's
// next frame. Animation is held, so that none is taken for the answer.
async function keyLatencies(fragment, firstKeys, keys) {
  const profile = await newProfile({ isStill: true });
  const tab = await Tab.open(profile, fragment);
  for (const key of firstKeys) await tab.answered(() => tab.press(key));
  await tab.page.evaluate(() => {
    const rows = document.querySelector('.xterm-rows');
    const time = ({ timeStamp }) => {
      const before = rows.innerHTML;
      window.latency = new Promise(resolve => {
        const observer = new MutationObserver(() => {
          const now = performance.now();
          if (rows.innerHTML === before) return;
          resolve(now - timeStamp);
          observer.disconnect();
        });
        observer.observe(rows, { childList: true, subtree: true });
      });
    };
    addEventListener('keydown', time, { capture: true });
  });
  const latencies = await repeated(PRESSES, async press => {
    await tab.page.waitForTimeout(50 + 17 * ((press * 0.618) % 1)); // out of step with the browser's frames
    await tab.press(keys[press % keys.length]);
    return tab.page.evaluate(() => window.latency);
  });
  await profile.close();
  return latencies;
}

// Both times include starting the program.
async function compare(tab, work, line, scenario, sizeOf) {
  const words = line.split(' ');
  writeFileSync(`${home}/bench.pool`, scenario);
  const fragment = await writeFragment(words, { 'bench.pool': btoa(scenario) });
  let size;
  const times = await repeated(ROUNDS, async () => {
    const start = performance.now();
    size = sizeOf(execFileSync(PROGRAM, words, { cwd: home, env: { HOME: home }, encoding: 'utf8', maxBuffer: Infinity }));
    const native = performance.now() - start;
    const page = await tab.page.evaluate(hash => new Promise(resolve => {
      const began = performance.now();
      new MutationObserver(() => resolve(performance.now() - began)).observe(document.getElementById('window'), { attributes: true });
      location.hash = hash;
    }), fragment);
    assert.equal(sizeOf(await tab.wholeWindowText()), size);
    await tab.page.evaluate(() => history.replaceState(null, '', '#'));
    return { native, page };
  });
  const [page, native] = ['page', 'native'].map(host => median(times.map(time => time[host])));
  printRow(work.replace('%', size.toLocaleString('en')), duration(page), duration(native), `${figure(page / native)}×`);
}

printHead('The page', 'Measured', 'Target');
printRow('Size', `${figure(statSync(PAGE).size / 1e6)} MB`, 'under 3 MB');
for (const [name, fragment] of [['the home screen', ''], ['lesson 3', '#lesson+3']])
  printRow(`First frame of ${name}`, duration(median(await repeated(STARTS, () => firstFrame(fragment)))), 'under 1 s');
for (const [name, ...how] of [
  ['a line of the home screen', '', [], ['ArrowDown', 'ArrowUp']],
  ['the whole scene', '#play+crowd', ['End'], ['Home', 'End']],
]) {
  const latencies = await keyLatencies(...how);
  printRow(`Key to repaint of ${name}`, `${duration(median(latencies))}; 95% in ${duration(quantile(latencies, 0.95))}`, 'under 16 ms');
}

printHead('Work', 'Page', 'Native', 'Ratio');
const tab = await Tab.open(await newProfile());
const load = seconds => `pool core=16 queue=array(100)\nload rate=300/s for ${seconds}s: sleep exp(50ms)\n`;
for (const seconds of [33, 3333])
  await compare(tab, 'Run % tasks', 'run bench.pool --json --summary', load(seconds), text => JSON.parse(text).metrics.offered);
for (const [callers, settings] of [['ab', 'queue=SynchronousQueue'], ['abc', 'max=2 queue=array(2)']]) {
  const scenario = `pool core=1 ${settings}\n${[...callers].map(name => `thread ${name}\n  execute\nend\n`).join('')}shutdown\n`;
  await compare(tab, 'Explore % states', 'explore bench.pool --json --allow jdk-rollback-race', scenario, text => JSON.parse(text).states);
}
for (const runs of [2, 200])
  await compare(tab, 'Sweep % sizes', `sweep bench.pool threads=1..${runs} --csv`, load(10), text => text.trim().split('\n').length - 1);

async function timeOnScreen(work, name, content, finish) {
  writeFileSync(`${home}/${name}`, content);
  const start = performance.now();
  await tab.drop(`${home}/${name}`);
  await tab.sees(name);
  await finish?.();
  printRow(work, duration(performance.now() - start));
}

printHead('Dropped on the page', 'Time');
for (const megabytes of [1, 10, 100])
  await timeOnScreen(`A log of ${megabytes} MB, read`, `${megabytes}MB.log`, `${'INFO '.repeat(19)}done\n`.repeat(megabytes * 10_000) + rejectionLine(5));
for (const seconds of [33, 333, 3333])
  await timeOnScreen(`${seconds} s at 300 tasks a second, played to the end`, `${seconds}s.pool`, load(seconds), async () => {
    await tab.press('End');
    await tab.sees('at rest');
  });
await closeBrowser();
