// What the page says by itself, which it must be able to while the program is not running.

const WORDS = {
  working: ['Working…', '正在计算…'],
  stop: ['Stop', '停止'],
  close: ['Close', '关闭'],
  download: ['Download', '下载'],
  downloaded: ['% is among your downloads.', '% 已下载。'],
  notOpened: ['That did not work', '未能完成'],
  crashed: [
    'poolscope had to stop. Your progress and kept runs are safe.',
    'poolscope 意外停止。学习进度和保留的运行都还在。',
  ],
  cutShort: ['[Download it to read the rest.]', '[其余内容请下载后查看。]'],
  notStored: [
    'This browser is not letting the page store anything, so your progress and runs last only until you close it. The menu can download them.',
    '浏览器不允许本页保存数据，学习进度和运行只保留到关闭页面为止。可以从菜单下载它们。',
  ],
  linkCopied: ['The link is copied.', '链接已复制。'],
  localLinkCopied: [
    'The link is copied. On another computer, paste it into poolscope.',
    '链接已复制。在别的电脑上，把它粘贴到 poolscope 里即可。',
  ],
  copyLink: ['Copy this link', '请复制这个链接'],
  tooLongToLink: ['This is too long for a link. Share it as a file.', '内容太长，放不进链接。请用文件分享。'],
  linkTooLong: [
    'The link holds too much: its limits are 64 KiB, four files, and 1 MiB for each when unpacked.',
    '链接内容过多：最长 64 KiB，最多四个文件，每个解压后不超过 1 MiB。',
  ],
  linkDamaged: [
    'The link is damaged or cut short. Ask for it again, and copy all of it.',
    '链接已损坏或不完整。请重新获取，并完整复制。',
  ],
  dropHere: ['Drop a scenario, a run, lessons, a recording, Java code or a log', '把场景、运行、课程、运行记录、Java 代码或日志拖到这里'],
  tooManyFiles: ['That is more than % files. Drop the folder that has the lessons.', '文件超过 % 个。请只拖入放课程的文件夹。'],
  chooseFolder: [
    'The browser would not read that folder. Use "Open a folder of lessons" in the menu.',
    '浏览器无法读取该文件夹。请使用菜单中的“打开课程文件夹”。',
  ],
  oldBrowser: [
    'poolscope could not start. It needs a browser from 2023 or later, with WebAssembly on.',
    'poolscope 无法启动。它需要 2023 年或更新的浏览器，并启用 WebAssembly。',
  ],
  textNormal: ['Text size: normal', '字号：标准'],
  textLarge: ['Text size: large', '字号：大'],
  textLargest: ['Text size: as large as fits, for a projector', '字号：最大，适合投影'],
  about: ['About this page', '关于本页'],
};

export const say = (name, detail) =>
  WORDS[name][document.documentElement.lang.startsWith('zh') ? 1 : 0].replace('%', () => detail);
