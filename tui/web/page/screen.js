// xterm.js, made to fit the window. Its default renderer keeps the text in the document.
import { Unicode11Addon } from '@xterm/addon-unicode11';
import { Terminal } from '@xterm/xterm';

export const FONT = '"poolscope", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", monospace';

const SMALLEST = { columns: 80, rows: 24 };
// Each aims at a grid. The first stays near the size of other pages' text, whatever the window.
export const TEXT_SIZES = {
  textNormal: { columns: 120, rows: 36, least: 14, most: 20 },
  textLarge: { columns: 100, rows: 30, least: 18, most: Infinity },
  textLargest: { ...SMALLEST, least: 1, most: Infinity },
};
// A cell's size in the font's own.
const CELL = { width: 0.602, height: 1.17 };

const root = document.documentElement;
const frame = document.getElementById('screen');

export function colours() {
  const { color, backgroundColor } = getComputedStyle(root);
  return { foreground: color, background: backgroundColor };
}

export class Screen {
  terminal = new Terminal({ fontFamily: FONT, scrollback: 0, cursorStyle: 'bar', allowProposedApi: true });
  last = { clickable: [] }; // the frame on show

  constructor() {
    this.terminal.loadAddon(new Unicode11Addon());
    this.terminal.unicode.activeVersion = '11';
    this.terminal.open(frame);
    this.terminal.write('\x1b[?25l\x1b[?7l\x1b[?2004h'); // no cursor, no wrapping, and pastes are marked
    this.#setColours();
  }

  get element() {
    return frame.querySelector('.xterm-screen');
  }

  // Returns whether the number of cells has changed.
  fit(sizeName) {
    const { terminal } = this;
    const { width, height } = frame.getBoundingClientRect();
    const fitting = ({ columns, rows }) => Math.floor(Math.min(width / columns / CELL.width, height / rows / CELL.height));
    const wanted = TEXT_SIZES[sizeName];
    let size = Math.min(Math.max(fitting(wanted), wanted.least), wanted.most, fitting(SMALLEST));
    let columns, rows;
    do {
      terminal.options.fontSize = Math.max(size, 1);
      const cell = this.#cellSize();
      columns = Math.floor(width / cell.width);
      rows = Math.floor(height / cell.height);
    } while ((columns < SMALLEST.columns || rows < SMALLEST.rows) && --size > 1);
    const before = [terminal.cols, terminal.rows];
    terminal.resize(Math.max(columns, SMALLEST.columns), Math.max(rows, SMALLEST.rows));
    return before[0] !== terminal.cols || before[1] !== terminal.rows;
  }

  show(message) {
    if (message.light !== this.last.light) {
      root.dataset.theme = message.light ? 'light' : 'dark';
      this.#setColours();
    }
    // Browsers turn an input method and an on-screen keyboard off where nothing can be typed, and
    // so letters arrive as keys.
    this.terminal.textarea.readOnly = !message.takesText;
    this.last = message;
    this.terminal.write(message.codes);
  }

  cellAt({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    const { width, height } = this.#cellSize();
    return { x: Math.floor((clientX - left) / width), y: Math.floor((clientY - top) / height) };
  }

  isClickable({ x, y }) {
    return this.last.clickable.some(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);
  }

  #cellSize() {
    const { width, height } = this.element.getBoundingClientRect();
    return { width: width / this.terminal.cols, height: height / this.terminal.rows };
  }

  #setColours() {
    const { foreground, background } = colours();
    this.terminal.options.theme = { foreground, background, cursor: foreground, selectionBackground: '#4a90e266' };
  }
}
