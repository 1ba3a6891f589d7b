// The shapes of the server's data, as in docs/http.md and interpreter/scene.go.

/**
 * @typedef {object} Thing
 * @property {string} shape
 * @property {string} [id]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [angle]
 * @property {number[]} [points]
 * @property {string} [colour]
 * @property {string} [outline]
 * @property {string} [ink]
 * @property {number} [thickness]
 * @property {number} [fade]
 * @property {boolean} [blink]
 * @property {boolean} [back]
 * @property {string} [text]
 * @property {number} [text_size]
 * @property {string} [caption]
 * @property {string} [corner]
 * @property {string} [badge]
 * @property {string} [hint]
 * @property {string[]} [move]
 * @property {{kind: string, value: string}} [pick]
 * @property {string} [query]
 * @property {string} [with]
 * @property {string} [device]
 * @property {string} [reading]
 * @property {Thing[]} [things]
 */

/**
 * @typedef {{name?: string, shape: string, text?: string, seat?: number, items?: Value[], columns?: string[], rows?: string[]}} Value
 * @typedef {{statistic: string, columns: string[], x?: string, y: string, by?: string}} Chart
 * @typedef {{layout: string, title?: string, seat?: number, colour?: string, width?: number, height?: number,
 *   sideways?: boolean, things?: Thing[], value?: Value, chart?: Chart}} Part
 * @typedef {{parts?: Part[], kinds?: Record<string, string[]>, instruction?: string, background?: string,
 *   seat_colours?: string[], log_colours?: Record<string, string>, pace?: number[], admin?: boolean}} Scene
 */

/**
 * @typedef {{name?: string, describe: string, min?: number, max?: number, values?: string[]}} Param
 * @typedef {{action: string, help?: string, secret?: boolean, params?: Param[], count: number,
 *   moves?: (string | number)[][], unrestricted?: boolean}} Offer
 * @typedef {{seat: number, can_pass?: boolean, sealed?: boolean, offers?: Offer[], triggers?: Trigger[]}} Prompt
 * @typedef {{name: string, help?: string, value: string, type: string, min?: number, max?: number, values?: string[],
 *   live?: boolean}} Option
 * @typedef {{file: string, line: number, column: number, severity: string, message: string, source?: string}} Finding
 * @typedef {{name: string, help?: string, params?: Param[]}} Query
 * @typedef {{name: string, title?: string, about?: string, players: number, min_players: number, max_players: number,
 *   seat_names?: string[], options?: Option[], person: string, bots: string[], secrets?: boolean, queries?: Query[],
 *   pace_per?: string, named?: boolean, watched?: boolean, revision?: number, findings?: Finding[], broken?: boolean}} Game
 * @typedef {{kind: string, name?: string, invite?: boolean}} Player
 * @typedef {{game: string, seats: Player[], options?: Record<string, string>, pace?: number}} Setup
 * @typedef {{host: string, spectator: string, seats: string[]}} Links
 * @typedef {{seat: number, name: string, label?: string, kind: string, person?: boolean, invite?: boolean}} Seat
 * @typedef {{event: string, seat?: number, action?: string, args?: (string | number)[], hidden?: boolean, text?: string,
 *   option?: string, value?: string}} Entry
 * @typedef {(string | number)[]} Row
 * @typedef {{name: string, kind: string, reading?: string, readings?: string[], lit?: boolean, text?: string,
 *   turned?: number}} Device
 * @typedef {{action: string, args?: (string | number)[], device?: string, reading?: string}} Trigger
 * @typedef {{remark?: string, devices?: Device[]}} Cabinet
 */

/**
 * @typedef {object} State
 * @property {string} type
 * @property {number} version
 * @property {string} role
 * @property {number[]} [mine]
 * @property {number} [viewer]
 * @property {number} [handover]
 * @property {Game} game
 * @property {Seat[]} seats
 * @property {Scene} [scene]
 * @property {number[]} [asked]
 * @property {boolean} [sealed]
 * @property {Prompt} [prompt]
 * @property {{seat: number, offers: Offer[]}} [admin]
 * @property {boolean} [can_undo]
 * @property {{line: number, column: number}} [element]
 * @property {{from?: number, entries?: Entry[]}} [log]
 * @property {{name: string, from?: number, rows?: Row[]}[]} [statistics]
 * @property {{scores: number[], places: number[], winners?: number[]}} [result]
 * @property {string} [fault]
 * @property {number} [pace]
 * @property {string} [pace_per]
 * @property {boolean} [paused]
 * @property {Cabinet} [cabinet]
 * @property {{revision: number, changed?: boolean, findings?: Finding[]}} [source]
 * @property {Links} [links]
 * @property {Setup} [setup]
 * @property {string} [next]
 */

export {};
