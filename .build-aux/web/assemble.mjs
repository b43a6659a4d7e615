// assemble.mjs FOLDER VERSION: prints the web page, from tui/web/page and what was built in FOLDER.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { deflateSync } from 'node:zlib';

const [folder, version] = process.argv.slice(2);
const modules = resolve(folder, 'node_modules');
const esbuild = createRequire(`${modules}/`)('esbuild');

const read = path => readFileSync(path, 'utf8');
const built = name => readFileSync(`${folder}/${name}`);
const packed = bytes => deflateSync(bytes, { level: 9, memLevel: 9 }).toString('base64');
const hashOf = script => `'sha256-${createHash('sha256').update(script).digest('base64')}'`;
const bundled = name =>
  esbuild.buildSync({
    entryPoints: [`tui/web/page/${name}`],
    nodePaths: [modules],
    mainFields: ['module', 'main'],
    bundle: true,
    minify: true,
    charset: 'utf8',
    write: false,
  }).outputFiles[0].text;

function notices() {
  const versions = Object.fromEntries(read('.build-aux/web/sources').split('\n').map(line => line.split(/ +/)));
  const source = (title, name, file) => [`${title} ${versions[name]}`, read(`${folder}/sources/${name}/${file}`)];
  const npm = name => [`${name} ${JSON.parse(read(`${modules}/${name}/package.json`)).version}`, read(`${modules}/${name}/LICENSE`)];
  const debian = name => execFileSync('dpkg-query', ['--show', '--showformat=${source:Upstream-Version}', name]);
  // Debian's file has a paragraph for each part of Emscripten, most of which are not in the page.
  const paragraphs = read('/usr/share/doc/emscripten/copyright').split('\n\n');
  const emscripten = paragraphs.filter(text => /^(Files:\n \*|License: Expat)\n/.test(text));
  return [
    source('GLib', 'glib2.0', 'COPYING'),
    source('PCRE2', 'pcre2', 'LICENCE'),
    source('Jansson', 'jansson', 'LICENSE'),
    source('MD4C', 'md4c', 'LICENSE.md'),
    source('LibYAML', 'libyaml', 'License'),
    source('zlib', 'zlib', 'LICENSE'),
    [`Emscripten ${debian('emscripten')}, its runtime`, emscripten.join('\n\n')],
    ['musl, as Emscripten has it', read('/usr/share/emscripten/system/lib/libc/musl/COPYRIGHT')],
    npm('@xterm/xterm'),
    npm('@xterm/addon-unicode11'),
    [`DejaVu Sans Mono ${debian('fonts-dejavu-core')}, a subset`, read('/usr/share/doc/fonts-dejavu-core/copyright').split('\nFiles: debian')[0]],
  ];
}

function about() {
  const all = notices();
  const rule = '='.repeat(78);
  return [
    read('tui/web/page/about.txt').replaceAll('{{version}}', version),
    all.map(([title]) => `  ${title}\n`).join(''),
    ...all.map(([title, text]) => `${rule}\n${title}\n${rule}\n\n${text.replaceAll('\f', '').trim()}\n`),
  ].join('\n');
}

const [loader, script] = ['loader.js', 'main.js'].map(bundled);
const parts = {
  style: bundled('page.css'),
  notices: about().replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
  program: packed(built('program.wasm')),
  font: packed(built('font.ttf')),
  'font-bold': packed(built('font-Bold.ttf')),
  worker: packed(built('program.js') + bundled('worker.js')),
  script: packed(script),
  loader,
  'script-hashes': `${hashOf(loader)} ${hashOf(script)}`,
};
process.stdout.write(read('tui/web/page/page.html').replace(/{{([a-z-]+)}}/g, (_, name) => parts[name]));
