---@meta _
-- luacheck: ignore
-- What NAME.test.lua has besides the script's calls.

---In a scenario: the whole state, secrets too, to read and to set.
---Setting it does not move the flow; the legal moves are listed again.
---@type table<string, any>
S = {}

---@class (exact) turnrun.ScenarioSettings
---@field players? integer The number of seats.
---@field set? table<string, integer|boolean|string> The values of options, by name.
---@field seed? integer Decides chance; 0 if not given.

---In NAME.test.lua: declares a test, which `turnrun test` runs in a new match.
---@param name string
---@param settings turnrun.ScenarioSettings
---@param body fun()
---@overload fun(name: string, body: fun())
function scenario(name, settings, body) end

---In a scenario: decides the next rolls. Shuffles are not affected: set the cards instead.
---@param ... integer
function force(...) end

---In a scenario: makes a move, or `"pass"`. Arguments are values as hooks have them, or text as typed.
---In a simultaneous turn the seat comes first.
---@param type string
---@param ... any
---@overload fun(seat: integer, type: string, ...: any)
function play(type, ...) end

---In a scenario: lets a script's bot or `"random"` move, and returns the move as text.
---In a simultaneous turn the seat comes first.
---@param name string
---@return string
---@overload fun(seat: integer, name: string): string
function play_bot(name) end

---In a scenario: whether a move is legal.
---In a simultaneous turn the seat comes first.
---@param type string
---@param ... any
---@return boolean
---@overload fun(seat: integer, type: string, ...: any): boolean
function is_legal(type, ...) end

---In a scenario: the legal moves as text, of one type or of all but the admin ones.
---In a simultaneous turn the seat comes first.
---@param type? string
---@return string[]
---@overload fun(seat: integer, type?: string): string[]
function legal(type) end

---In a scenario: the seat being asked; several in a simultaneous turn, and nil at the end.
---@return integer ...
function asked() end

---In a scenario: changes a live option.
---@param name string
---@param value integer|boolean|string
function set_option(name, value) end

---In a scenario: each seat's score, once the match is over.
---@return number[]
function scores() end

---In a scenario: the seats that won, once the match is over. A draw has none.
---@return integer[]
function winners() end

---In a scenario: what was said since the last move began.
---@param seat? integer 0 is an onlooker; without a seat, everything is seen.
---@return string[]
function messages(seat) end

---In a scenario: the words of a view as one string, with `?` for what is hidden.
---@param seat? integer 0 is an onlooker; without a seat, everything is seen.
---@return string
function shown(seat) end

---In a scenario: the words of a query's answer, as one string.
---@param line string The query as it is typed.
---@return string
function ask(line) end

---In a scenario: fails unless both values have equal contents.
---@param got any
---@param wanted any
---@param what? string|number Names the value in the failure.
function expect(got, wanted, what) end
