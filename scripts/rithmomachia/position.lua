-- The state, and what it says about each piece.

local pieces = require("rithmomachia.pieces")
local SIDE, SHAPE, VALUE, BODY = pieces.SIDE, pieces.SHAPE, pieces.VALUE, pieces.BODY

local COLUMNS, ROWS = 8, 16
local EMPTY = -1

local S = state {
  board = grid(COLUMNS, ROWS, range(EMPTY, pieces.LAST_ID)),
  tiers = per_seat(list(6, range(0, pieces.LAST_ID))),
  taken = per_seat(record { pieces = int(0), value = int(0) }), -- from the enemy
  ply = int(0),
  -- The cells of the last move.
  from = range(1, COLUMNS * ROWS),
  to = range(1, COLUMNS * ROWS),
  winner = owner { "White", "Black" },
}
local board = S.board

local position = { state = S, COLUMNS = COLUMNS, ROWS = ROWS, EMPTY = EMPTY }

-- The rules count rows and columns from 0, and a grid from 1.
function position.cell_at(row, column) return board:cell(column + 1, row + 1) end
function position.row_and_column(at) return board:row(at) - 1, board:column(at) - 1 end

function position.arrange()
  for side = 1, 2 do
    for _, id in ipairs(pieces.ARMY[side]) do
      board[position.cell_at(pieces.START_ROW[id], pieces.START_COLUMN[id])] = id
    end
    S.tiers[side] = pieces.TIERS[side]
  end
end

-- The cell of a piece or tier, or nil if it is out of play.
function position.location(id)
  if BODY[id] ~= id and not S.tiers[SIDE[id]]:has(id) then return nil end
  return board:find(BODY[id])
end

function position.value(id)
  if SHAPE[id] ~= "pyramid" then return VALUE[id] end
  local total = 0
  for _, tier in ipairs(S.tiers[SIDE[id]]) do total = total + VALUE[tier] end
  return total
end

-- Whether a piece moves and touches as a shape.
function position.acts_as(id, shape)
  if SHAPE[id] ~= "pyramid" then return SHAPE[id] == shape end
  for _, tier in ipairs(S.tiers[SIDE[id]]) do
    if SHAPE[tier] == shape then return true end
  end
  return false
end

local ALONE = {}
for id = 0, pieces.LAST_ID do ALONE[id] = { id } end

-- The ids that a piece attacks and is attacked as: its own, and those of its remaining tiers.
function position.parts(id)
  if SHAPE[id] ~= "pyramid" then return ALONE[id] end
  local parts = { id }
  for i, tier in ipairs(S.tiers[SIDE[id]]) do parts[i + 1] = tier end
  return parts
end

function position.move(from, to)
  board[to] = board[from]
  board[from] = EMPTY
end

-- Takes a piece or a tier, unless another attack of the same move already has.
function position.capture(id)
  local at = position.location(id)
  if not at then return end
  local tiers, taken = S.tiers[SIDE[id]], S.taken[pieces.ENEMY[SIDE[id]]]
  taken.value = taken.value + position.value(id)
  if BODY[id] ~= id then
    tiers:remove(id)
    if #tiers > 0 then return end
  elseif SHAPE[id] == "pyramid" then
    tiers:clear()
  end
  board[at] = EMPTY
  taken.pieces = taken.pieces + 1
end

return position
