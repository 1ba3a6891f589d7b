// Builds a move from clicks, one argument after another.
/** @import { Offer, Prompt, Thing } from "./types.js" */

/** Where a click leads: the actions that are still possible, and their arguments so far. @typedef {{offers: Offer[], args: string[]}} Path */

/** @param {(string | number)[]} whole @param {string[]} start */
export const begins = (whole, start) => start.every((word, i) => String(whole[i]) === word);

export class Picker {
  /** @type {Path | undefined} */
  path;
  /** @type {Map<string, Set<string>>} */
  #values = new Map();

  /**
   * @param {Prompt | undefined} prompt
   * @param {Record<string, string[]>} kinds
   * @param {{play(action: string, args: string[]): void, changed(): void, list(action: string, args: string[]): Promise<string[] | undefined>}} table
   */
  constructor(prompt, kinds, table) {
    this.prompt = prompt;
    this.kinds = kinds;
    this.table = table;
    /** @type {Offer[]} */
    this.offers = [...(prompt?.offers ?? [])];
    if (prompt?.can_pass) this.offers.push({ action: "pass", count: 1, moves: [[]] });
  }

  /** @returns {Path} */
  get current() {
    return this.path ?? { offers: this.offers, args: [] };
  }

  /** @param {Offer} offer @param {string[]} args */
  kind(offer, args) {
    return this.kinds[offer.action]?.[args.length];
  }

  /**
   * The legal values of the next argument; undefined if they are too many to list.
   * @param {Offer} offer @param {string[]} args
   */
  values(offer, args) {
    const key = JSON.stringify([offer.action, args]);
    if (this.#values.has(key)) return this.#values.get(key);
    if (offer.moves) {
      this.#values.set(key, new Set(offer.moves.filter((move) => begins(move, args)).map((move) => String(move[args.length]))));
    } else if (offer.unrestricted) {
      const values = offer.params?.[args.length]?.values;
      return values && new Set(values);
    } else {
      this.#values.set(key, new Set());
      this.table.list(offer.action, args).then((values) => {
        this.#values.set(key, /** @type {Set<string>} */ (values && new Set(values)));
        this.table.changed();
      });
    }
    return this.#values.get(key);
  }

  /** @param {Offer} offer @param {string[]} args @param {string} value */
  #allows(offer, args, value) {
    return this.values(offer, args)?.has(value) ?? true;
  }

  /** Where a click on a thing leads from a path, if it is legal. @param {Thing} thing @param {Path} from @returns {Path | undefined} */
  #follow({ move, pick }, from) {
    if (move) {
      const [action, ...args] = move;
      const offer = from.offers.find((offer) => offer.action === action);
      const goesOn = begins(args, from.args) && (from !== this.path || args.length > from.args.length);
      if (offer && goesOn && args.every((arg, i) => this.#allows(offer, args.slice(0, i), arg))) return { offers: [offer], args };
    }
    if (!pick) return undefined;
    const offers = from.offers.filter((offer) => this.kind(offer, from.args) === pick.kind && this.#allows(offer, from.args, pick.value));
    return offers.length > 0 ? { offers, args: [...from.args, pick.value] } : undefined;
  }

  /** Where a thing leads from what has been picked so far. @param {Thing} thing */
  onward(thing) {
    return this.#follow(thing, this.current);
  }

  /** Where it leads if that is dropped. @param {Thing} thing */
  afresh(thing) {
    return this.#follow(thing, { offers: this.offers, args: [] });
  }

  /** Makes the move if it is whole and there is no other; with no path, starts over. @param {Path} [path] */
  go(path) {
    const whole = path?.offers.length === 1 && path.args.length === (path.offers[0].params?.length ?? 0);
    this.path = whole ? undefined : path;
    if (whole) this.table.play(path.offers[0].action, path.args);
    this.table.changed();
  }
}
