-- What is told and recorded of each turn. Messages name cells as they are typed; the record has (row,column).

local pieces = require("rithmomachia.pieces")
local position = require("rithmomachia.position")
local S = position.state

local KIND_NAME = {
  MEET = "Meet",
  GALLOWS = "Gallows",
  AMBUSH = "Ambush",
  ASSAULT = "Assault",
  PROGRESSION_A = "Arithmetic progression",
  PROGRESSION_G = "Geometric progression",
  PROGRESSION_H = "Harmonic progression",
  SIEGE = "Siege",
}

local record_turn = statistic("turns", { "ply", "side", "id", "from", "to", "board", "attacks" }, { quiet = true })

local COORDINATES = {}
for at = 1, position.COLUMNS * position.ROWS do
  COORDINATES[at] = string.format("(%d,%d)", position.row_and_column(at))
end

local log = { KIND_NAME = KIND_NAME }

-- A piece in play, such as "circle 8 on c11" or "tier 25 on b13".
function log.describe(id)
  local shape = pieces.LEVEL[id] and "tier" or pieces.SHAPE[id]
  return string.format("%s %d on %s", shape, position.value(id), S.board:name(position.location(id)))
end

local function tell_attack(attack)
  local kind, first, target = KIND_NAME[attack.kind], log.describe(attack.first), log.describe(attack.target)
  if attack.second then
    say("%s: %s and %s take %s.", kind, first, log.describe(attack.second), target)
  elseif attack.kind == "ASSAULT" then
    local gap = S.board:distance(position.location(attack.first), position.location(attack.target), true) - 1
    say("%s: %s takes %s across %d empty cells.", kind, first, target, gap)
  else
    say("%s: %s takes %s.", kind, first, target)
  end
end

local function coordinates_of(id)
  local at = position.location(id)
  if not pieces.LEVEL[id] then return COORDINATES[at] end
  local row, column = position.row_and_column(at)
  return string.format("(%d,%d,%d)", row, column, pieces.LEVEL[id])
end

local function write_attack(attack)
  local attackers = coordinates_of(attack.first)
  if attack.second then attackers = attackers .. ", " .. coordinates_of(attack.second) end
  return string.format("(%s, [%s], %s)", attack.kind, attackers, coordinates_of(attack.target))
end

-- The board's ids row by row, with "." for an empty cell.
local function write_board()
  local rows = {}
  for row = 1, position.ROWS do
    local ids = {}
    for column = 1, position.COLUMNS do
      local id = S.board[S.board:cell(column, row)]
      ids[column] = id == position.EMPTY and "." or id
    end
    rows[row] = table.concat(ids, " ")
  end
  return table.concat(rows, "/")
end

local function row_of_turn(side, attacks)
  local written = {}
  for i, attack in ipairs(attacks) do written[i] = write_attack(attack) end
  local from, to = COORDINATES[S.from], COORDINATES[S.to]
  return S.ply, seat_name(side), S.board[S.to], from, to, write_board(), table.concat(written, "; ")
end

-- Reports the last move and its attacks, whose targets must still be on the board.
function log.turn(side, attacks)
  for _, attack in ipairs(attacks) do tell_attack(attack) end
  record_turn(row_of_turn, side, attacks)
end

function log.progression(side, kind, ids)
  say("%s has three pieces in %s progression in the enemy half: %s, %s and %s.",
    seat_name(side), kind, log.describe(ids[1]), log.describe(ids[2]), log.describe(ids[3]))
end

return log
