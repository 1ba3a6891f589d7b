// Buttons and fields for the moves that cannot be made by clicking on the table.
import { button, form, html, label, select } from "./dom.js";
import { begins } from "./picker.js";
/** @import { Child } from "./dom.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Offer, Param, Seat, Thing } from "./types.js" */

const MOST_BUTTONS = 40;
/** With more values than this, an action among others must be chosen before they show. */
const MOST_BUTTONS_AMONG_OTHERS = 8;
/** A longer line of help is no name for an action. */
const SHORT_HELP = 24;

/** A field for any value of a parameter. @param {Param} param @param {string[]} [values] */
export function field(param, values = param.values) {
  const name = param.name || param.describe;
  if (values) return select(values, undefined, { "aria-label": name });
  const numeric = param.min !== undefined || param.max !== undefined;
  const limits = numeric ? { type: "number", min: param.min ?? 0, max: param.max ?? 0 } : { autocapitalize: "off" };
  return html("input", { required: true, "aria-label": name, placeholder: name, autocomplete: "off", ...limits });
}

/** @param {string} kind "digits LENGTH DISTINCT" @param {Param} param @param {string} verb @param {(value: string) => void} give */
function keypad(kind, param, verb, give) {
  const [, length, distinct] = kind.split(" ");
  const refresh = () => keys.forEach((key) => {
    key.disabled = input.value.length >= Number(length) || (distinct === "true" && input.value.includes(key.textContent ?? ""));
  });
  const type = (/** @type {string} */ text) => {
    input.value = text;
    refresh();
  };
  /** @type {HTMLInputElement} */
  const input = html("input", {
    class: "digits", required: true, inputmode: "numeric", pattern: `\\d{${length}}`, maxlength: length, autocomplete: "off",
    placeholder: "·".repeat(Number(length)), "aria-label": param.describe, input: refresh,
  });
  /** @type {HTMLButtonElement[]} */
  const keys = [..."1234567890"].map((digit) => button(digit, () => type(input.value + digit)));
  return form(() => give(input.value), input, button("⌫", () => type(input.value.slice(0, -1)), { "aria-label": "Delete a digit" }),
    html("button", { class: "primary" }, verb), html("div", { class: "keypad" }, ...keys));
}

/** @param {Picker} picker @param {Offer} offer @param {Thing[]} things @param {Seat[]} seats @returns {Child} */
function controlsOf(picker, offer, things, seats) {
  const { args, offers } = picker.current;
  const [param, kind = ""] = [offer.params?.[args.length], picker.kind(offer, args)];
  const said = args.map((arg, i) => (picker.kind(offer, args.slice(0, i)) === "seat" ? seats[Number(arg) - 1].name : arg));
  const name = [label(offer.action), ...said].join(" ");
  const choose = () => button(param ? `${name}…` : name, () => picker.go({ offers: [offer], args }), { title: offer.help, class: offer.action !== "pass" && "primary" });
  const give = (/** @type {string} */ value) => picker.go({ offers: [offer], args: [...args, value] });
  const moves = things.flatMap(({ move }) => (move && begins(move, [offer.action, ...args]) ? [move] : []));
  if (!picker.path && moves.some((move) => move.length === 1)) return undefined;
  if (!param) return choose();

  const legal = picker.values(offer, args);
  const drawn = new Set(moves.map((move) => move[1 + args.length]));
  if (!picker.path && legal && [...legal].every((value) => drawn.has(value))) return undefined;
  for (const { pick } of things) if (pick?.kind === kind) drawn.add(pick.value);
  const rest = legal && [...legal].filter((value) => !drawn.has(value));
  const alone = offers.filter(({ action, params }) => action !== "pass" || params?.length).length === 1;
  if (!alone && (!rest?.length || rest.length > MOST_BUTTONS_AMONG_OTHERS)) return choose();

  const group = (/** @type {Child[]} */ ...children) => html("div", { class: "offer", role: "group", "aria-label": name }, ...children);
  const help = offer.help && html("span", { class: "quiet" }, label(offer.help));
  if (kind.startsWith("digits")) return group(help, keypad(kind, param, name, give));
  const heading = html("b", { title: offer.help }, name);
  if (rest?.length === 0) {
    const onCards = things.some(({ pick, shape }) => pick?.kind === kind && shape === "card");
    const noun = /^(cell|card)/.exec(kind)?.[0] ?? (onCards ? "card" : "place");
    const purpose = param.name && param.name !== noun ? ` (${param.name})` : "";
    return group(heading, html("span", { class: "quiet" }, `Choose a highlighted ${noun}${purpose}.`));
  }
  if (rest && rest.length <= MOST_BUTTONS) {
    const caption = (/** @type {string} */ value) => (kind === "seat" ? seats[Number(value) - 1].name : label(value));
    return group(heading, param.name && html("span", { class: "quiet" }, param.name), ...rest.map((value) => button(caption(value), () => give(value), { class: "primary" })));
  }
  const input = field(param, offer.unrestricted ? param.values : rest);
  return group(form(() => give(input.value), input, html("button", { class: "primary" }, name)));
}

/** @param {Picker} picker @param {Thing[]} things Those that can be clicked. @param {Seat[]} seats @returns {Child[]} */
export function showPrompt(picker, things, seats) {
  const { offers } = picker.current;
  const controls = offers.map((offer) => controlsOf(picker, offer, things, seats));
  // Buttons alone would look like all that there is to do.
  const onTable = controls.some(Boolean) ? offers.filter((_, i) => !controls[i]).map(({ action, help }) => (help && help.length <= SHORT_HELP ? help : action)) : [];
  return [
    onTable.length > 0 && html("span", { class: "quiet" }, `${label(onTable.join(", "))}, or`),
    ...controls,
    picker.path && button("Cancel", () => picker.go(), { class: "plain" }),
  ];
}
