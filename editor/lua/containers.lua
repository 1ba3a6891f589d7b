---@meta _
-- luacheck: ignore
-- The helpers of the state's containers.

---An array or `per_seat`. An item is *empty* while it has its starting value.
---A container in a local names a place, not a value: to keep what it holds now, take its `:copy()`.
---@class turnrun.Array
local Array = {}

---Whether some item has this value.
---@param value any
---@return boolean
function Array:has(value) end

---The index of the first item with this value, or nil.
---@param value any
---@return integer
function Array:find(value) end

---The indices of all items with this value, in order.
---@param value any
---@return integer[]
function Array:find_all(value) end

---How many items have this value.
---@param value any
---@return integer
function Array:count(value) end

---The sum of the items, which are numbers.
---@return integer
function Array:sum() end

---The lowest of the items, which are numbers; nil for an empty list.
---@return integer
function Array:min() end

---The highest of the items, which are numbers; nil for an empty list.
---@return integer
function Array:max() end

---Whether no item has its starting value; for a list, whether there is no room.
---@return boolean
function Array:full() end

---Sets every item.
---@param value any
function Array:fill(value) end

---Restores the declared start, such as a whole deck.
function Array:reset() end

---Sorts the items, lowest first. Enums sort in their declared order.
function Array:sort() end

---Turns the order of the items round.
function Array:reverse() end

---Puts the items in a random order. This is chance, so it works in `apply`, `setup` and `sample` only.
function Array:shuffle() end

---The contents as plain tables.
---@generic T
---@param self T[]
---@return T[]
function Array:copy() end

---In `moves`: offers each item.
function Array:offer_each() end

---In `moves`: offers the index of each item that has its starting value.
function Array:offer_empty() end

---A list or deck. The top of a deck is the list's end.
---@class turnrun.List: turnrun.Array
local List = {}

---Adds an item at the end.
---@param value any
function List:add(value) end

---Adds an item at an index, and moves the later ones up.
---@param index integer
---@param value any
function List:insert(index, value) end

---The last item, or nil if there is none.
---@generic T
---@param self T[]
---@return T
function List:last() end

---Removes and returns the last item, which must be there.
---@generic T
---@param self T[]
---@return T
function List:draw() end

---Draws items one by one, and adds each to another list of the state.
---@param to turnrun.List
---@param n? integer 1 if not given.
function List:deal(to, n) end

---Removes the first item with this value, which must be there.
---@param value any
function List:remove(value) end

---Removes and returns the item at an index.
---@generic T
---@param self T[]
---@param index integer
---@return T
function List:remove_at(index) end

---Removes all items.
function List:clear() end

---A board, whose cells are numbered row by row from a1. A cell's name serves for its number: `S.board["b2"]`.
---@class turnrun.Grid: turnrun.Array
local Grid = {}

---The cell at a column and row, or nil off the grid.
---@param column integer
---@param row integer
---@return integer
---@overload fun(self: turnrun.Grid, name: string): integer
function Grid:cell(column, row) end

---The cell so many columns and rows from another, or nil off the grid.
---@param cell integer
---@param dx integer Columns to the right.
---@param dy integer Rows further from row 1: down, or up with chess labels.
---@return integer?
function Grid:step(cell, dx, dy) end

---A cell's column, from 1 at the left.
---@param cell integer
---@return integer
function Grid:column(cell) end

---A cell's row, as in its name.
---@param cell integer
---@return integer
function Grid:row(cell) end

---A cell's name, such as `"b2"`.
---@param cell integer
---@return string
function Grid:name(cell) end

---The adjacent cells, in the order of their numbers.
---@param cell integer
---@param diagonal? boolean Counts diagonal steps too.
---@return integer[]
function Grid:neighbours(cell, diagonal) end

---The steps between two cells.
---@param from integer
---@param to integer
---@param diagonal? boolean Counts diagonal steps too.
---@return integer
function Grid:distance(from, to, diagonal) end

---The first cell in a direction that is not empty, or nil.
---@param cell integer
---@param dx integer Columns to the right.
---@param dy integer Rows further from row 1: down, or up with chess labels.
---@return integer?
function Grid:nearest(cell, dx, dy) end

---The empty cells in a direction, up to the edge or the first that is not empty: where a rook could go.
---@param cell integer
---@param dx integer Columns to the right.
---@param dy integer Rows further from row 1: down, or up with chess labels.
---@return integer[]
function Grid:ray(cell, dx, dy) end

---The length of the longest straight run of equal items through a cell, diagonals included.
---@param cell integer
---@return integer
function Grid:line(cell) end

---Whether `n` items of this value stand in a straight line, diagonals included.
---@param value any
---@param n integer
---@return boolean
function Grid:has_line(value, n) end

---Lets a value fall down a column, which must have room, and returns its cell.
---@param column integer
---@param value any
---@return integer
function Grid:drop(column, value) end

---In `moves`: offers each column whose top is empty.
function Grid:offer_columns() end
