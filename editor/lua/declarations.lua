---@meta _
-- luacheck: ignore
-- The calls with which a script's top level declares a game.

---The number of seats in this match. Seats are 1 to `players`.
---@type integer
players = 2

---@class (exact) turnrun.PlayersSettings
---@field min integer The fewest seats.
---@field max integer The most seats.
---@field default? integer The number without `--players`; `min` if not given.

---@class (exact) turnrun.GameSettings
---@field title? string The game's name as people see it; the spec's file name if not given.
---@field players? integer|turnrun.PlayersSettings A number, or `{ min, max, default }`; 2 if not given.
---@field about? string The rules in a few sentences, for `help`.
---@field seat_names? string[] Names in place of "Seat 1", "Seat 2" and so on.

---Describes the game, and sets `players`. It comes before any type that depends on the seats.
---@param settings turnrun.GameSettings
function game(settings) end

---@class (exact) turnrun.OptionSettings
---@field default integer|boolean|string The usual value, which also decides the option's type.
---@field min? integer The lowest value of a number.
---@field max? integer The highest value of a number.
---@field choices? string[] The values that a string may have.
---@field help? string A line for `turnrun list GAME`.
---@field live? boolean The host may change it between decisions, so `option` returns a function that reads it.
---@field playtest? integer|boolean|string Replaces the default in `simulate`.

---Declares a rule that `--set NAME=VALUE` changes, and returns its value.
---@param name string
---@param settings turnrun.OptionSettings
---@return any value A whole number, a boolean or a string; with `live = true`, a function that returns it.
function option(name, settings) end

---Declares all that changes during a match, as `{ name = TYPE, … }`, and returns it.
---Every hook may read the state; only `apply`, `setup` and `sample` may write it. It may be called more than once.
---@generic T: table
---@param fields T
---@return T
function state(fields) end

---Declares what runs once before the flow. It may write the state and use chance.
---@param hook fun()
---@return fun() hook
function setup(hook) end

---@class (exact) turnrun.ActionSettings
---@field args? any[] Up to 6 single-value types, such as `{ range(1, 6), any_seat() }`.
---@field arg_names? string[] The arguments' names, for `help`.
---@field moves? (fun(seat: integer)) Calls `offer(…)` for each legal move. Without it, every value of `args` is legal.
---@field apply? (fun(seat: integer, ...: any)) Changes the state. It gets the seat, and then the move's arguments.
---@field why_not? (fun(seat: integer, ...: any): string?) Returns the reason to give a person who types a move that is not offered, or nothing.
---@field auto? boolean Runs without asking. It has no `args` or `moves`, and is never optional.
---@field secret? boolean Hides the arguments from other seats.
---@field admin? boolean Offered to people only: bots, `perft` and `simulate` never see it.
---@field quiet? boolean Left out of the text log, where `say` tells it better.
---@field help? string A line for `help`.

---Says what the spec's `<action>` or `<counteraction>` of this type does.
---@param type string
---@param settings turnrun.ActionSettings
---@return turnrun.ActionSettings settings
function action(type, settings) end

---Answers the spec's `<test>` of this type, or an `if` or `unless` of this name.
---The answer is true, false or nil; 0 is an error.
---@param type string
---@param hook fun(seat: integer): boolean?
---@return function hook
function test(type, hook) end

---Declares a value for the spec's `by`. The hook returns a list of different seats, in the order to ask them.
---@param name string Any but `game`, `others` and `from-current`.
---@param hook fun(seat: integer): integer[]
---@return function hook
function seats(name, hook) end

---Declares each seat's score, asked at the end. The top scorers win; if all scores are equal it is a draw.
---A lone seat wins with a positive score.
---@param hook fun(seat: integer): number
---@return function hook
function score(hook) end

---Declares something that must be true at every decision. `turnrun test` and `turnrun check` try it.
---@param name string
---@param hook fun(): boolean?
---@return function hook
function invariant(name, hook) end

---Draws the position with the `show` calls, for a seat or, with seat 0, for onlookers.
---Reading a secret that the viewer may not see is an error. Without `view`, the whole state is drawn.
---@param hook fun(seat: integer)
---@return function hook
function view(hook) end

---@class (exact) turnrun.QuerySettings
---@field args? any[] Up to 6 single-value types.
---@field arg_names? string[] The arguments' names, for `help`.
---@field answer fun(seat: integer, ...: any) Answers with the `show` calls, and changes nothing.
---@field help? string A line for `help`.

---Declares a question that a player may type at any prompt.
---@param name string
---@param settings turnrun.QuerySettings
function query(name, settings) end

---@class (exact) turnrun.BotSettings
---@field choose (fun(seat: integer): string?, ...) Returns a move's type and arguments, or `"pass"`. It can read only what its seat may see.
---@field default? boolean Makes it also the kind of player called `default`.

---Declares a player for `--bots NAME` and `--seat N=NAME`.
---@param name string
---@param settings turnrun.BotSettings
function bot(name, settings) end

---Tells a searching bot what its seat has learnt of the secrets. The hook gets a state in which all that the seat
---may not see has been dealt anew. It may change those secrets, using chance, or return false to have another deal.
---@param hook fun(seat: integer): boolean?
---@return function hook
function sample(hook) end

---@class (exact) turnrun.StatisticSettings
---@field quiet? boolean `run` does not print the rows.

---Declares a public table of figures, and returns the function that `apply` calls with the values of one row.
---Where a row is costly to make, pass that function another, which returns the row, and its arguments.
---@param name string
---@param columns string[]
---@param settings? turnrun.StatisticSettings
---@return fun(...: any) add_row
function statistic(name, columns, settings) end
