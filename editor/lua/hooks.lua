---@meta _
-- luacheck: ignore
-- The calls that hooks make during play.

---In `moves`: makes the move with these arguments legal. Order and repeats do not matter.
---An action without arguments is legal if it calls `offer()`.
---@param ... any
function offer(...) end

---A random number from 1 to `n`. In `apply`, `setup` and `sample` only, and not inside a simultaneous turn.
---@param n integer
---@return integer
function roll(n) end

---Decides the next rolls, for an admin action.
---@param ... integer
function force_roll(...) end

---Sends everybody a message, formatted as by `string.format`. In `apply` and `setup` only.
---@param format string|number
---@param ... any
function say(format, ...) end

---Sends one seat a message, formatted as by `string.format`. In `apply` and `setup` only.
---@param seat integer
---@param format string|number
---@param ... any
function tell(seat, format, ...) end

---The seat that was current before this one: the seat that a counteraction answers, or that of the turn around
---a nested round. 0 if there is none.
---@param n? integer How many times over; 1 if not given.
---@return integer
function outer_seat(n) end

---The seat of the nearest enclosing turn, or 0.
---@return integer
function turn_seat() end

---A list of all seats, clockwise from this one.
---@param seat integer
---@return integer[]
function seats_from(seat) end

---The seat so many steps clockwise, or the other way if negative.
---@param seat integer
---@param steps? integer 1 if not given.
---@return integer
function seat_after(seat, steps) end

---A seat's name from `seat_names`, or else such as `"Seat 2"`.
---@param seat integer
---@return string
function seat_name(seat) end

---In a view or query: whether this seat's secrets may be read, as by itself or under `--view all`.
---@param seat integer
---@return boolean
function may_see(seat) end

---In a view or query: shows a field of the state, less what the viewer may not see.
---@param field string The field's name.
function show(field) end

---In a view or query: shows a line, formatted as by `string.format`.
---@param format string|number
---@param ... any
function show_text(format, ...) end

---@class (exact) turnrun.ShowGridSettings
---@field columns integer How many cells across.
---@field rows integer How many cells down.
---@field cell (fun(cell: integer): any, integer?) Returns a cell's text (nil if it is empty), and the seat whose colour it has.
---@field title? string A heading.
---@field labels? turnrun.Labels How the board is labelled; `"cells"` if not given.

---In a view or query: shows a board, whose cells are numbered row by row from a1. A click on one gives that cell of any grid of its size.
---@param settings turnrun.ShowGridSettings
function show_grid(settings) end

---@class (exact) turnrun.ShowTableSettings
---@field columns string[] The headings.
---@field rows any[][] Each is a list of a label and then a value for each column.
---@field title? string A heading.

---In a view or query: shows a table.
---@param settings turnrun.ShowTableSettings
function show_table(settings) end

---In a bot's `choose`: an iterator over the legal moves, each as its type and arguments.
---`for type, first, second in legal_moves() do … end`
---@return fun(): string, any, any, any, any, any, any
function legal_moves() end

---In a bot's `choose` or a scenario: a number from 1 to `n`, from a stream of its own. The rules use `roll`.
---@param n integer
---@return integer
function random(n) end
