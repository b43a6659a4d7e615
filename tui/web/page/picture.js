// Paints the cells that picture.c sends as a PNG, sharp enough for a slide.
import { FONT, colours } from './screen.js';

const FONT_SIZE = 30;
const CELL_WIDTH = 18;
const CELL_HEIGHT = 35;
const BASELINE = 28;
const MARGIN = 36;

// Of xterm's 256, of which the themes use only the cube and the greys.
function colourOf(number, otherwise) {
  if (number < 0) return otherwise;
  const level = digit => (digit ? 55 + 40 * digit : 0);
  const cube = [36, 6, 1].map(unit => level(Math.floor((number - 16) / unit) % 6));
  return `rgb(${number < 232 ? cube : Array(3).fill(8 + 10 * (number - 232))})`;
}

export function paintPicture(cells) {
  const least = value => cells.reduce((found, cell) => Math.min(found, value(cell)), Infinity);
  const [left, top] = [least(cell => cell.x), least(cell => cell.y)];
  const [right, bottom] = [-least(cell => -cell.x - cell.width), -least(cell => -cell.y - 1)];
  const canvas = Object.assign(document.createElement('canvas'), {
    width: (right - left) * CELL_WIDTH + 2 * MARGIN,
    height: (bottom - top) * CELL_HEIGHT + 2 * MARGIN,
  });
  const pen = canvas.getContext('2d');
  const { foreground, background } = colours();
  pen.fillStyle = background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.textAlign = 'center';
  for (const layer of ['paper', 'ink']) {
    for (const cell of cells) {
      const x = MARGIN + (cell.x - left) * CELL_WIDTH;
      const y = MARGIN + (cell.y - top) * CELL_HEIGHT;
      const width = cell.width * CELL_WIDTH;
      const isForeground = (layer === 'ink') !== cell.reverse;
      pen.fillStyle = isForeground ? colourOf(cell.foreground, foreground) : colourOf(cell.background, background);
      if (layer === 'paper') {
        pen.fillRect(x, y, width, CELL_HEIGHT);
        continue;
      }
      pen.font = `${cell.bold ? 'bold ' : ''}${FONT_SIZE}px ${FONT}`;
      pen.fillText(String.fromCodePoint(cell.character), x + width / 2, y + BASELINE);
      if (cell.underline) pen.fillRect(x, y + BASELINE + 3, width, 2);
    }
  }
  return new Promise(resolve => canvas.toBlob(resolve));
}
