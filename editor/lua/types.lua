---@meta _
-- luacheck: ignore
-- The types of the state and of arguments. Each is described as returning the value that it stands for,
-- which is how an editor comes to know the fields of `state { … }`.

---The type of a whole number of 32 bits.
---@param start? integer 0 if not given.
---@return integer
function int(start) end

---The type of a whole number from `low` to `high`.
---@param low integer
---@param high integer
---@param start? integer `low` if not given.
---@return integer
function range(low, high, start) end

---The type of true and false, typed as `yes` and `no`.
---@param start? boolean False if not given.
---@return boolean
function bool(start) end

---An enum is a type, and also the list of its names. Its values in the state are strings.
---@class turnrun.Enum
---@field [integer] string
local Enum = {}

---A name's number, from 1.
---@param name string
---@return integer
function Enum:index(name) end

---An enum of cards, which run suit by suit.
---@class turnrun.Cards: turnrun.Enum
local Cards = {}

---The place of a card's rank among `ranks`, from 1. In the usual pack a two is 1 and an ace 13.
---@param card string
---@return integer
function Cards:rank(card) end

---The name of a card's rank, such as `"8"` or `"Q"`.
---@param card string
---@return string
function Cards:rank_name(card) end

---The name of a card's suit.
---@param card string
---@return string
function Cards:suit(card) end

---The type of a string that is one of these names. It is also their list: `#SIGN`, `SIGN[2]`, `ipairs(SIGN)`.
---@param names string[]
---@param start? string The first name if not given.
---@return turnrun.Enum|string
function enum(names, start) end

---@class (exact) turnrun.CardsSettings
---@field ranks? string[]|turnrun.Enum|string From the lowest to the highest; 2 to 10, J, Q, K and A if not given.
---@field suits? string[]|turnrun.Enum|string In the order that cards sort in; C, D, H and S if not given.

---The type of a card: a string of its rank and then its suit, such as `"QS"`.
---@param settings? turnrun.CardsSettings
---@return turnrun.Cards|string
function cards(settings) end

---@class (exact) turnrun.DigitsSettings
---@field distinct? boolean No digit may come twice.

---The type of a string of digits, such as `"0834"`.
---@param n integer From 1 to 9.
---@param settings? turnrun.DigitsSettings
---@return string
function digits(n, settings) end

---The type of a seat. It starts as 1.
---@return integer
function any_seat() end

---The type of a seat, or 0 for nobody, as which it starts.
---@param marks? string[] What each seat is drawn as, such as `{ "X", "O" }`.
---@return integer
function owner(marks) end

---The type of a cell's number in a grid, typed as `b2`.
---@param grid turnrun.Grid
---@return integer
function cell(grid) end

---A single value's type that may also be nil, as which it starts. For the state only.
---@generic T
---@param type T
---@return T
function optional(type) end

---Makes a part of the state a secret that nobody sees. What is outside the wrapper stays public:
---`deck(hidden(CARD))` shows how many cards are left.
---@generic T
---@param type T
---@return T
function hidden(type) end

---Inside a `per_seat`, makes a secret that only its seat sees. What is outside the wrapper stays public:
---`per_seat(list(13, private(CARD)))` shows others how many cards.
---@generic T
---@param type T
---@return T
function private(type) end

---The type of `n` items.
---@generic T
---@param n integer
---@param type T
---@return turnrun.Array|T[]
function array(n, type) end

---The type of one item for each seat.
---@generic T
---@param type T
---@return turnrun.Array|T[]
function per_seat(type) end

---The type of named fields, given as `{ name = TYPE, … }`.
---@generic T: table
---@param fields T
---@return T
function record(fields) end

---The type of a record with a field for each name of an enum: `S.stock[good]`.
---@generic T
---@param names turnrun.Enum
---@param type T
---@return { [string]: T }
function per_name(names, type) end

---The type of a list of up to `capacity` items, at first none.
---@generic T
---@param capacity integer
---@param type T
---@return turnrun.List|T[]
function list(capacity, type) end

---The type of a list that starts with every value of a type, in order. Its top is its end.
---@generic T
---@param type T An enum, cards or a range.
---@param copies? integer How many of each; 1 if not given.
---@return turnrun.List|T[]
function deck(type, copies) end

---@alias turnrun.Labels
---| "cells" # Letters above the columns, and numbers beside the rows.
---| "chess" # The same, with row 1 at the bottom.
---| "columns" # Numbers above the columns.
---| "none" # No labels.

---@class (exact) turnrun.GridSettings
---@field labels? turnrun.Labels How the drawn grid is labelled; `"cells"` if not given.

---The type of a board. Cells are numbered row by row from the top left, and named `a1`, `b1`, …
---@generic T
---@param columns integer
---@param rows integer
---@param type T
---@param settings? turnrun.GridSettings
---@return turnrun.Grid|T[]
function grid(columns, rows, type, settings) end
