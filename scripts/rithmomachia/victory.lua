-- The ways to win after a move.

local arithmetic = require("rithmomachia.arithmetic")
local log = require("rithmomachia.log")
local movement = require("rithmomachia.movement")
local pieces = require("rithmomachia.pieces")
local position = require("rithmomachia.position")
local S, value, parts = position.state, position.value, position.parts
local board, SIDE = S.board, pieces.SIDE

local PIECES_TO_TAKE, VALUE_TO_TAKE = 15, { 1315, 984 }

local win_by_pieces = option("win_by_pieces", { default = false, help = "taking 15 pieces also wins" })
local win_by_value = option("win_by_value", {
  default = false,
  help = "taking values that total 1315 (White) or 984 (Black) also wins",
})

-- By side: the first and last cell of the enemy's half.
local HALF = position.COLUMNS * position.ROWS / 2
local FIRST_CELL, LAST_CELL = { 1, HALF + 1 }, { HALF, 2 * HALF }
local NORTH_EAST, SOUTH_EAST = 2, 4

local victory = {}

-- The neighbour in a direction, if it is a piece of that side in the enemy's half.
local function fellow_invader(side, at, direction)
  local other = movement.neighbour(at, direction)
  if other and other >= FIRST_CELL[side] and other <= LAST_CELL[side] and SIDE[board[other]] == side then
    return board[other]
  end
  return nil
end

-- Three pieces as a progression { kind, ids }, or nil. A pyramid counts as its total or as any one tier.
local function progression_of(one, centre, other)
  for _, a in ipairs(parts(one)) do
    for _, b in ipairs(parts(centre)) do
      for _, c in ipairs(parts(other)) do
        local kind = arithmetic.progression(value(a), value(b), value(c))
        if kind then return { kind = kind, ids = { a, b, c } } end
      end
    end
  end
  return nil
end

-- Any two straight neighbours will do, but diagonal ones must be opposite.
local function progression_around(side, at)
  local straight = {}
  for _, direction in ipairs(movement.STRAIGHT) do straight[#straight + 1] = fellow_invader(side, at, direction) end
  for i = 2, #straight do
    for j = 1, i - 1 do
      local found = progression_of(straight[i], board[at], straight[j])
      if found then return found end
    end
  end
  for direction = NORTH_EAST, SOUTH_EAST, 2 do
    local one = fellow_invader(side, at, direction)
    local other = one and fellow_invader(side, at, movement.OPPOSITE[direction])
    local found = other and progression_of(other, board[at], one)
    if found then return found end
  end
  return nil
end

local function wins_by_progression(side)
  for _, id in ipairs(pieces.ARMY[side]) do
    local at = board:find(id)
    local found = at and at >= FIRST_CELL[side] and at <= LAST_CELL[side] and progression_around(side, at)
    if found then
      log.progression(side, found.kind, found.ids)
      return true
    end
  end
  return false
end

local function wins_by_taking(side)
  local taken = S.taken[side]
  if win_by_pieces and taken.pieces >= PIECES_TO_TAKE or win_by_value and taken.value >= VALUE_TO_TAKE[side] then
    say("%s has taken %d pieces and a value of %d.", seat_name(side), taken.pieces, taken.value)
    return true
  end
  return false
end

-- A move or a capture can open a line between the enemy's pieces too, so both sides are judged.
function victory.judge(mover)
  if wins_by_progression(mover) or wins_by_taking(mover) then
    S.winner = mover
  elseif wins_by_progression(pieces.ENEMY[mover]) then
    S.winner = pieces.ENEMY[mover]
  end
end

return victory
