// Moves the keyboard's focus about the table.

export const CONTROLS = '.legal[tabindex="0"], button.legal, .prompt :is(button:enabled, input, select)';

/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Gives the focus to the nearest control in an arrow key's direction. @param {KeyboardEvent} event @param {Element} within */
export function followArrow(event, within) {
  const direction = DIRECTIONS[event.key];
  if (!direction || !(event.target instanceof Element) || event.target.matches("input, select")) return;
  const [fromX, fromY] = centre(event.target);
  let nearest, least = Infinity;
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(CONTROLS))) {
    const [x, y] = centre(control);
    const ahead = (x - fromX) * direction[0] + (y - fromY) * direction[1];
    const distance = ahead + 3 * Math.abs((x - fromX) * direction[1] + (y - fromY) * direction[0]);
    if (ahead > 2 && distance < least) [nearest, least] = [control, distance];
  }
  nearest?.focus();
  event.preventDefault();
}

/** Gives the focus to the first control, if the one that had it is gone. @param {Element} within */
export function regainFocus(within) {
  const focused = document.activeElement;
  if (focused !== document.body && !focused?.matches(":disabled, .thing:not([tabindex], button)")) return;
  /** @type {HTMLElement | null} */ (within.querySelector(CONTROLS))?.focus({ preventScroll: true });
}
