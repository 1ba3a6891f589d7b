---@meta _
-- luacheck: ignore

---@alias turnrun.Colour string|integer|false A colour's name, `"#rrggbb"`, or a seat for that seat's colour.

---@alias turnrun.Shape
---| "square"
---| "circle"
---| "triangle"
---| "diamond"
---| "hexagon"
---| "star"
---| "cross"
---| "ring"
---| "disc"
---| "pawn"
---| "card"
---| "die"
---| "counter"
---| "button"
---| "text"
---| "line"
---| "arrow"
---| "polygon"

---Declares how the game looks in the browser, for a seat or, with seat 0, for onlookers.
---It calls the `draw` and `show` functions, and may read only what that viewer may see.
---@param describe fun(seat: integer)
function look(describe) end

---@class (exact) turnrun.DrawBoardSettings
---@field width number How many squares across.
---@field height number How many squares down.
---@field title? string A heading.
---@field seat? integer Puts it into that seat's panel.
---@field colour? turnrun.Colour Its background.
---@field sideways? boolean Lays it on its side in a wide window.

---In a look: begins a board. The centre of its top left square is at x = 1, y = 1.
---@param settings turnrun.DrawBoardSettings
function draw_board(settings) end

---@class (exact) turnrun.DrawRowSettings
---@field title? string A heading.
---@field seat? integer Puts it into that seat's panel.
---@field colour? turnrun.Colour Its background.

---In a look: begins a row, whose things stand side by side and wrap.
---@param settings? turnrun.DrawRowSettings
function draw_row(settings) end

---@class (exact) turnrun.DrawSettings
---@field x? number Its centre, from the left.
---@field y? number Its centre, from the top.
---@field size? number Its width and height; 1 if not given.
---@field width? number In squares.
---@field height? number In squares.
---@field angle? number Degrees clockwise.
---@field points? number[] For a line, arrow or polygon: x1, y1, x2, y2, …
---@field colour? turnrun.Colour What fills it.
---@field outline? turnrun.Colour The colour of its edge.
---@field thickness? number Of its edge, or of a line.
---@field ink? turnrun.Colour The colour of its text.
---@field opacity? number From 0 to 1.
---@field blink? boolean Makes it blink.
---@field back? boolean Turns a card face down.
---@field text? string|number|false Its label, a card's face or a die's pips.
---@field text_size? number The height of the text, in squares.
---@field caption? string|number|false Smaller text, below that.
---@field corner? string|number|false Small text at its top left.
---@field badge? string|number|false A bubble at its top right.
---@field hint? string|false Shown while it is pointed at, and read by screen readers.
---@field id? string|number|false Names it, so that it glides when it moves and `with` can refer to it.
---@field with? string|number|false Shows it only while the thing with this id is chosen or pointed at.
---@field move? any[]|false A click makes or begins this move: `{ type, argument, … }`.
---@field pick? any[]|false A click gives this argument: `{ TYPE, value }`.
---@field query? any[]|false A click asks this query: `{ name, argument, … }`.
---@field device? string The device that it is a picture of.
---@field reading? string What a click makes that device read.

---In a look: adds a thing to the latest board or row.
---@param shape turnrun.Shape
---@param settings? turnrun.DrawSettings
---@param inside? fun() Draws things that are placed from this one's centre, and move with it.
function draw(shape, settings, inside) end

---@class (exact) turnrun.DrawChartSettings
---@field statistic string The statistic's name.
---@field y string The column to plot.
---@field x? string The column along the bottom; the row's number if not given.
---@field by? string Draws a line for each value of this column.
---@field title? string A heading.
---@field seat? integer Puts it into that seat's panel.

---In a look: a line chart of a statistic's rows so far.
---@param settings turnrun.DrawChartSettings
function draw_chart(settings) end

---@class (exact) turnrun.DrawPageSettings
---@field instruction? string|false The line at the top.
---@field background? turnrun.Colour Tints the page.
---@field seat_colours? string[] A colour for each seat.
---@field log_colours? table<string, turnrun.Colour> The colours of phrases in the log.
---@field pace? integer[] The ends of the bots' slider, in milliseconds.
---@field admin? boolean Keeps the field for admin commands in sight while none is on offer.

---In a look: sets what surrounds the game.
---@param settings turnrun.DrawPageSettings
function draw_page(settings) end
