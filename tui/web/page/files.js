// Files that come in by dropping, pasting or choosing. Each is a pair of its path and its Blob.

export const MOST_FILES = 2000;

const promised = (object, method) => new Promise((resolve, reject) => object[method](resolve, reject));

async function collect(entry, files) {
  if (files.length > MOST_FILES || entry.name.startsWith('.')) return;
  if (entry.isFile) {
    files.push([entry.fullPath.slice(1), await promised(entry, 'file')]);
    return;
  }
  const reader = entry.createReader();
  for (let batch; files.length <= MOST_FILES && (batch = await promised(reader, 'readEntries')).length; )
    for (const inner of batch) await collect(inner, files);
}

// Only a folder needs its entry, which Chromium will not read for a page that was opened from disk.
export async function filesOfTransfer(transfer) {
  const items = [...transfer.items].filter(item => item.kind === 'file');
  const files = [];
  for (const [entry, file] of items.map(item => [item.webkitGetAsEntry(), item.getAsFile()])) {
    if (entry?.isDirectory) await collect(entry, files);
    else files.push([file.name, file]);
  }
  return files;
}

export function chooseFiles({ folder }) {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, webkitdirectory: folder });
  input.click();
  return new Promise(resolve => {
    input.onchange = () => resolve([...input.files].map(file => [file.webkitRelativePath || file.name, file]));
  });
}

export const topName = path => path.split('/')[0];

// Of several, a playlist opens the others, and so does a folder without one.
export function fileToOpen(files) {
  const paths = files.map(([path]) => path).sort();
  const playlists = paths.filter(path => /^([^/]*\/)?[^/]*\.playlist$/i.test(path));
  return playlists.length === 1 ? playlists[0] : topName(paths[0]);
}
