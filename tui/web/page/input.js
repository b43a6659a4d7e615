// Keys, clicks, taps and the wheel, as the bytes that a terminal sends for them.

const ESCAPE = '\x1b';
const CONTROL = { c: '\x03', s: '\x13' };
const BUTTON = { left: 0, wheelUp: 64, wheelDown: 65 };
const PIXELS_PER_NOTCH = 40;

const mouseCodes = (button, { x, y }) => `${ESCAPE}[<${button};${x + 1};${y + 1}M`;

// The browser keeps its shortcuts, but for saving, and for Ctrl-C while there is nothing to copy.
// F5 reloads, except for a presenter, whose clicker sends it.
function takeKey(event, screen, send) {
  if (event.getModifierState('AltGraph') || (event.ctrlKey && event.altKey)) return true;
  if (event.ctrlKey || event.metaKey) {
    const letter = event.key.toLowerCase();
    const isOurs = letter === 's' || (letter === 'c' && event.ctrlKey && !screen.terminal.hasSelection());
    if (isOurs && !event.shiftKey && event.type === 'keydown') {
      event.preventDefault();
      send(CONTROL[letter]);
    }
    return false;
  }
  if (event.altKey && event.key.length > 1) return false;
  return !/^F\d+$/.test(event.key) || ['F1', 'F10'].includes(event.key) || (event.key === 'F5' && screen.last.presenting);
}

export function listenForInput(screen, send) {
  const { terminal } = screen;
  // A byte after Esc saves the program waiting to see whether a sequence follows.
  terminal.onData(text => send(text === ESCAPE ? `${ESCAPE}\0` : text));
  terminal.attachCustomKeyEventHandler(event => takeKey(event, screen, send));

  const area = document.getElementById('screen');
  area.addEventListener('click', event => {
    terminal.focus();
    const cell = screen.cellAt(event);
    // A quick second click on a key is a second press, and a drag is a selection.
    if (event.detail > 1 && screen.isClickable(cell)) terminal.clearSelection();
    if (!terminal.hasSelection() && cell.x >= 0 && cell.y >= 0) send(mouseCodes(BUTTON.left, cell));
  });
  area.addEventListener('mousemove', event => area.classList.toggle('clickable', screen.isClickable(screen.cellAt(event))));

  let scrolled = 0;
  const scroll = pixels => {
    for (scrolled += pixels; Math.abs(scrolled) >= PIXELS_PER_NOTCH; scrolled -= Math.sign(scrolled) * PIXELS_PER_NOTCH)
      send(mouseCodes(scrolled < 0 ? BUTTON.wheelUp : BUTTON.wheelDown, { x: 0, y: 0 }));
  };
  const onWheel = event => {
    event.stopPropagation(); // xterm.js would send arrow keys
    if (!event.ctrlKey) scroll(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_NOTCH));
  };
  area.addEventListener('wheel', onWheel, { capture: true, passive: true });

  let fingerY;
  area.addEventListener('pointerdown', event => (fingerY = event.clientY));
  area.addEventListener('pointermove', event => {
    if (event.pointerType !== 'touch' || !event.isPrimary) return;
    scroll(2 * (fingerY - event.clientY));
    fingerY = event.clientY;
  });
}
