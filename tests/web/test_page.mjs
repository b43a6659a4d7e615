// What a learner and a teacher do with the page. Of the course, only lesson 3's words are relied on.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { PAGE, PROGRAM, Tab, closeBrowser, newProfile, rejectionLine, scratchFolder } from './page.mjs';

after(closeBrowser);

const HOME_SCREEN = "Inside Java's ThreadPoolExecutor";
const LESSON_3 = 'execute(): four ways in';
const folder = scratchFolder();

function written(name, content) {
  writeFileSync(`${folder}/${name}`, content);
  return `${folder}/${name}`;
}

// Each has a new profile, and must leave no error on the console.
const pageTest = (name, options, run) =>
  test(name, async () => {
    const profile = await newProfile(options);
    const tabs = [];
    const open = async (...where) => tabs[tabs.push(await Tab.open(profile, ...where)) - 1];
    try {
      await run(open);
      assert.deepEqual(tabs.flatMap(tab => tab.errors), []);
    } finally {
      await profile.close();
    }
  });

async function scores(tab) {
  await tab.follow('progress+--csv');
  return tab.windowText();
}

const scoreOf = async (tab, title) => (await scores(tab)).split('\n').find(row => row.includes(title));

test('the page is under 3 MB', () => assert.ok(statSync(PAGE).size < 3_000_000, `${statSync(PAGE).size} bytes`));

pageTest('a lesson is taken by taps alone, and a reload keeps it', { hasTouch: true, isStill: true }, async open => {
  const tab = await open('#lesson+3');
  await tab.sees(LESSON_3);
  // The footer's first key ends an animation or turns a page, whichever is due.
  const goOnTo = words => tab.repeatUntil(words, () => tab.tap(' Enter '));
  for (const [question, answer] of [
    ['Where does the first order go', ' 1 │'],
    ['Where does #4 go', '2. Into the queue'],
    ['#6 arrives', '#6, the newcomer'],
    ['Where does the last order go', '1. To a new core worker'],
  ]) {
    await goOnTo(question);
    await tab.answered(() => tab.tap(answer, answer.startsWith(' ') ? 1 : undefined));
  }
  await goOnTo('Type a number');
  const [digits] = / 3 +4 +5 +6 +7/.exec(await tab.text());
  await tab.answered(() => tab.tap(digits, 1));
  await tab.answered(() => tab.tap('see what happens'));
  await goOnTo('change maximumPoolSize to');
  await tab.answered(() => tab.tap('3   4   5'));
  await tab.answered(() => tab.tap('Queue<>(2)', 8));
  await tab.sees('change capacity to');
  await tab.answered(() => tab.tap('2   4   8'));
  await tab.answered(() => tab.tap('Enter'));
  await goOnTo('4 otherwise');

  await tab.page.reload();
  await tab.sees('4 otherwise');
  assert.match(await scoreOf(tab, LESSON_3), /finished,5,4,1,1,/);
  await tab.press('q');
  await tab.sees(HOME_SCREEN);
});

pageTest('a dropped challenge is won', { isStill: true }, async open => {
  const tab = await open();
  await tab.drop('tests/web/challenge.md');
  await tab.sees('Be first');
  await tab.repeatUntil(/main +◀ picked/, () => tab.press('Tab'));
  await tab.repeatUntil('Main was first', () => tab.press('ArrowRight'));
  assert.match(await scoreOf(tab, 'Be first'), /,0,0,0,1,/);
});

pageTest('a folder that is opened again holds only what it has now', {}, async open => {
  const tab = await open();
  cpSync('tests/web/challenge.md', `${folder}/week/old.md`);
  await tab.chooseFolder(`${folder}/week`);
  await tab.sees('Be first');
  rmSync(`${folder}/week/old.md`);
  written('week/new.md', readFileSync('tests/web/challenge.md', 'utf8').replace('Be first', 'Be quick'));
  await tab.chooseFolder(`${folder}/week`);
  await tab.sees('Be quick');
  await tab.sees('Be first', false);
});

pageTest('two tabs lose nothing', {}, async open => {
  const tabs = [await open('#lesson+3+--stop+3'), await open('#lesson+3+--stop+5')];
  for (const tab of tabs) await tab.sees('Send it down a track');
  await Promise.all(tabs.map((tab, i) => tab.press(`${i + 1}`)));
  for (const tab of tabs) {
    await tab.sees('Send it down a track', false);
    await tab.page.reload();
  }
  assert.match(await scoreOf(await open(), LESSON_3), /started,2,2,/);
});

pageTest('a run is kept, downloaded, and dropped back in', {}, async open => {
  const tab = await open('#play');
  await tab.press('e', 'e', 'e');
  await tab.sees('#3');
  await tab.press('Control+s');
  await tab.sees('.pool');
  const saved = await tab.downloadOf(() => tab.press('Enter'));
  const report = JSON.parse(execFileSync(PROGRAM, ['run', written(saved.name, saved.bytes), '--json']));
  assert.equal(report.tasks.length, 3);
  await tab.drop(written('again.pool', saved.bytes));
  await tab.sees('again.pool');

  const later = await open('#play');
  await later.press('e');
  await later.sees('#1');
  await later.page.reload();
  await later.sees('Sandbox');
  await later.chooseInMenu('kept');
  await later.sees(/execute/);
});

pageTest('a link holds the run and the step, for another computer', { isStill: true }, async open => {
  const tab = await open('#play+basics');
  await tab.repeatUntil(/step [1-9]\d/, () => tab.press('ArrowRight'));
  const link = await tab.copyLink();
  const [, step] = /--step\+(\d+)/.exec(link);
  const pupil = await Tab.open(await newProfile(), link);
  await pupil.sees(`step ${step} `);
  await pupil.sees('new ArrayBlockingQueue<>(2)');
  await pupil.page.context().close();

  await tab.paste('https://example.org/poolscope.html#lesson+3+--stop+5');
  await tab.sees('Where does #4 go?');
  assert.equal(await tab.copyLink(), '#lesson+3+--stop+5');
});

pageTest('what is wrong with a link is said, and its text stays text', {}, async open => {
  const holding = (name, bytes) => `play+${name}&${name}=${deflateSync(bytes).toString('base64url')}0`;
  const tab = await open('#lesson+999');
  for (const [fragment, complaint] of [
    [null, /there is no lesson "999"/],
    [holding('a.pool', 'pool core=1\n'.repeat(9)).slice(0, -8), /damaged or cut short/],
    [holding('a.pool', Buffer.alloc(2 << 20, ' ')), /holds too much/],
    [holding('a.pool', 'pool core=1\nexecute 99999999999 x sleep 1s\n'), /a\.pool:2:9: /],
    ['lesson+%E4', /damaged/],
    ['lesson+%3Cb%3Ebold', /no lesson "<b>bold"/],
    ['run+basics+--live', /needs real threads/],
  ]) {
    if (fragment) await tab.follow(fragment);
    assert.match(await tab.windowText(), complaint);
    await tab.sees(HOME_SCREEN);
  }
});

pageTest('Java, logs and scenarios come in', {}, async open => {
  const tab = await open();
  await tab.paste('pool = new ThreadPoolExecutor(3, 7, 5, TimeUnit.SECONDS, new ArrayBlockingQueue<>(8));');
  await tab.sees('Open what you pasted?');
  await tab.press('Enter');
  await tab.sees('ThreadPoolExecutor(3, 7, 5');
  await tab.drop(written('app.log.gz', gzipSync(rejectionLine(5))));
  await tab.sees('app.log.gz');
  await tab.press('Enter');
  await tab.sees('every thread was busy (5)');
  await tab.drop(written('long.log', 'INFO all is well\n'.repeat(600_000) + rejectionLine(6)));
  await tab.sees('long.log');
  await tab.press('Enter');
  await tab.sees('every thread was busy (6)');
  await tab.drop(written('订单.pool', '\ufeffpool core=1 max=6 queue=array(1)\r\nexecute sleep 1s\r\n'));
  await tab.sees('ThreadPoolExecutor(1, 6, ');
  await tab.drop(written('typo.pool', 'pool cor=1\n'));
  assert.match(await tab.windowText(), /^typo\.pool:1:6: /);
});

pageTest('a dropped recording of a JVM opens', {}, async open => {
  const recording = 'tests/jvm/recordings/Deadlock.rec';
  const tab = await open();
  await tab.drop(recording);
  await tab.sees(/java .*Deadlock/);
  await tab.press('K');
  await tab.sees('A link holds a lesson or a scenario');
  await tab.press('End', 'i');
  await tab.sees(/Diagnosis[^]*Deadlock\.java:\d+/);
  await tab.drop(written('cut.rec', readFileSync(recording).subarray(0, 700)));
  assert.match(await tab.windowText(), /^cut\.rec: the recording is damaged: it is cut short/);
});

pageTest('what needs a JVM says so', {}, async open => {
  const tab = await open('#java+--save+a.rec+Main.java');
  assert.match(await tab.windowText(), /a web page cannot start Java/);
  await tab.follow('lesson+jdk-races');
  await tab.sees('Main.java');
  await tab.press('J');
  await tab.sees('a web page cannot start Java');
});

pageTest('a picture, Java and scores go out as downloads', {}, async open => {
  const tab = await open('#play+basics');
  const picture = await tab.downloadOf(() => tab.press('I'));
  assert.equal(picture.bytes.toString('latin1', 1, 4), 'PNG');
  assert.ok(picture.bytes.readUInt32BE(16) > 1200);
  const java = await tab.downloadOf(() => tab.chooseInMenu('as a Java program'));
  assert.match(java.bytes.toString(), /class Scenario/);
  const csv = await tab.downloadOf(() => tab.chooseInMenu('Download your scores'));
  assert.match(csv.bytes.toString(), /kind,id,title/);
});

pageTest("a packed page opens at the teacher's course", {}, async open => {
  cpSync('tests/web/challenge.md', `${folder}/first.md`);
  const playlist = written('monday.playlist', 'title: Monday </script>\npresent: no\nlesson: first.md\nlesson: execute\n');
  const tab = await open('', written('monday.html', execFileSync(PROGRAM, ['pack', playlist, PAGE], { maxBuffer: Infinity })));
  await tab.sees('Monday </script>');
  await tab.press('Enter');
  await tab.sees('There is room for one');

  const teacher = await open();
  await teacher.drop(playlist, `${folder}/first.md`);
  await teacher.sees('Monday </script>');
  await teacher.command('pack --help');
  assert.match(await teacher.windowText(), /Usage: poolscope pack/);
  const packed = await teacher.downloadOf(() => teacher.command('pack monday.playlist poolscope.html'));
  await (await open('', written('from-page.html', packed.bytes))).sees('Be first');
});

pageTest("a presenter's notes follow in a second window", {}, async open => {
  const tab = await open('#lesson+3+--present');
  const [popup] = await Promise.all([tab.page.context().waitForEvent('page'), tab.chooseInMenu("teacher's notes in a second")]);
  const notes = new Tab(popup);
  await notes.sees('Ask the class to write down');
  await tab.press('PageDown');
  await notes.sees('Ask the class to write down', false);
});

pageTest('it follows the language, the theme and the window', { locale: 'zh-CN', colorScheme: 'light' }, async open => {
  const tab = await open('#lesson+3');
  const theme = name => tab.page.locator(`html[data-theme=${name}]`).waitFor();
  await tab.sees('线程池');
  await theme('light');
  await tab.page.emulateMedia({ colorScheme: 'dark' });
  await theme('dark');
  await tab.press('L');
  await tab.sees(LESSON_3);
  for (const size of [/large$/, /as large as fits/]) {
    await tab.press('Z');
    await tab.page.locator('#toast', { hasText: size }).waitFor();
  }
  await tab.page.reload();
  await tab.sees(LESSON_3);
  assert.equal((await tab.text()).split('\n').length, 24);
  await tab.page.setViewportSize({ width: 700, height: 900 });
  await tab.sees(/(.*\n){40}.*\? more/);
  const { x, y, width, height } = await tab.page.locator('.xterm-screen').boundingBox();
  assert.ok(x >= 0 && y >= 0 && x + width <= 700 && y + height <= 900 && width > 600);
});

pageTest('an input method is off for keys, and on where text is typed', {}, async open => {
  const tab = await open('#lesson+3');
  assert.equal(await tab.page.locator('textarea').isEditable(), false);
  await tab.press('g');
  await tab.page.locator('textarea:read-write').waitFor({ state: 'attached' });
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send('Input.imeSetComposition', { text: 'jujue', selectionStart: 5, selectionEnd: 5 });
  await session.send('Input.insertText', { text: '拒绝' });
  await tab.sees('拒绝');
  await tab.sees('jujue', false);
});

pageTest('long work shows its progress, and can be stopped', {}, async open => {
  const tab = await open();
  await tab.command('sweep lab-sizing threads=1..1000');
  await tab.page.locator('#busy-status', { hasText: 'of 1000 runs done' }).waitFor();
  await tab.page.locator('#stop').click();
  await tab.sees(HOME_SCREEN);
});

pageTest('the explorer and the lab work on screen', {}, async open => {
  const tab = await open('#explore+race-rollback+--screen');
  await tab.sees('violation: jdk-rollback-race');
  await tab.press('Enter');
  await tab.sees('Main.java');
  await tab.follow('play+lab-overload-fixed');
  await tab.sees(/p99/);
});

pageTest('a long run branches from a checkpoint as it does in a terminal', {}, async open => {
  const tab = await open();
  await tab.drop(written('long.pool', 'pool core=16 queue=array(100)\nload rate=300/s for 150s: sleep exp(50ms)\n'));
  await tab.sees('long.pool');
  await tab.press('End');
  await tab.sees('at rest');
  await tab.press('PageUp');
  await tab.sees('at rest', false);
  for (const [statement, settings] of [['set core=8', 'core=8 max=16'], ['set max=8', 'core=8 max=8']]) {
    await tab.page.keyboard.type(`:${statement}\n`);
    await tab.sees(settings);
  }
  await tab.press('End');
  await tab.sees('at rest');
  await tab.press('Control+s');
  const saved = await tab.downloadOf(() => tab.press('Enter'));
  const { metrics } = JSON.parse(execFileSync(PROGRAM, ['run', written(saved.name, saved.bytes), '--json', '--summary']));
  assert.ok(metrics.offered - metrics.finished > 1000, 'half the workers should fall behind');
  for (const figure of ['offered', 'finished']) await tab.sees(new RegExp(`${figure} +${metrics[figure].toLocaleString('en')} `));
});

pageTest("a command's output is scrolled and closed by keys", {}, async open => {
  const tab = await open('#help');
  await tab.page.locator('#window[open]').waitFor();
  await tab.sees(HOME_SCREEN);
  await tab.press('PageDown');
  await tab.page.locator('#window-text').evaluate(text => text.scrollTop || new Promise(resolve => (text.onscroll = () => resolve())));
  await tab.press('Enter');
  await tab.page.locator('#window').waitFor({ state: 'hidden' });
  await tab.sees(HOME_SCREEN);
});

pageTest('it carries the notices of its libraries', {}, async open => {
  const tab = await open();
  await tab.chooseInMenu('About this page');
  const text = await tab.windowText();
  for (const words of ['make web', 'GNU LESSER GENERAL PUBLIC', 'PCRE2', 'Petri Lehtinen', 'Martin Mitáš', 'Kirill Simonov', 'Mark Adler', 'Emscripten', 'musl', 'xterm.js', 'Bitstream'])
    assert.ok(text.includes(words), words);
});
