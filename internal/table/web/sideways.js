// Lays a tall board on its side in a wide window.
/** @import { Part, Thing } from "./types.js" */

export const isWide = () => matchMedia("(min-aspect-ratio: 1/1)").matches;

/** Calls back when the window turns from wide to tall or back, for as long as the element lives. @param {Element} element @param {() => void} turned */
export function watchWidth(element, turned) {
  let wide = isWide();
  new ResizeObserver(() => {
    if (wide !== isWide()) requestAnimationFrame(turned);
    wide = isWide();
  }).observe(element);
}

/** Turns a board a quarter clockwise. Its things change places, but stay upright. @param {Part} board @returns {Part} */
export function onItsSide(board) {
  const { width, height = 0 } = board;
  /** @param {Thing} thing @returns {Thing} */
  const place = (thing) => ({
    ...thing, x: height + 1 - (thing.y ?? 0), y: thing.x ?? 0,
    points: thing.points?.map((_, i, all) => (i % 2 ? all[i - 1] : -all[i + 1])),
  });
  return { ...board, width: height, height: width, things: board.things?.map(place) };
}
