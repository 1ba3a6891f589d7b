-- What the look needs to know of past captures. No rule reads it.

local pieces = require("rithmomachia.pieces")
local position = require("rithmomachia.position")

local CELL = cell(position.state.board)
local KIND = enum { "MEET", "GALLOWS", "AMBUSH", "ASSAULT", "PROGRESSION_A", "PROGRESSION_G", "PROGRESSION_H", "SIEGE" }

local S = state {
  fell_by = array(pieces.LAST_ID + 1, optional(KIND)), -- by id + 1
  -- The first captures of each side's last move: the target's id and cell, and the attackers' cells.
  strikes = per_seat(list(5, record { target = range(0, pieces.LAST_ID), at = CELL, first = CELL, second = CELL })),
}

local trophies = {}

function trophies.fell_by(id) return S.fell_by[id + 1] end
function trophies.strikes(side) return S.strikes[side] end

-- What a piece was worth when it fell.
function trophies.value(id)
  local value = pieces.VALUE[id]
  if pieces.SHAPE[id] ~= "pyramid" then return value end
  for _, tier in ipairs(pieces.TIERS[pieces.SIDE[id]]) do
    if trophies.fell_by(tier) then value = value - pieces.VALUE[tier] end
  end
  return value
end

-- The targets must still be on the board. Of several attacks on one, the first counts.
function trophies.note(side, attacks)
  local strikes, location = S.strikes[side], position.location
  strikes:clear()
  for _, attack in ipairs(attacks) do
    local target = attack.target
    if not S.fell_by[target + 1] then
      S.fell_by[target + 1] = attack.kind
      if not strikes:full() then
        local first, second = location(attack.first), location(attack.second or attack.first)
        strikes:add({ target = target, at = location(target), first = first, second = second })
      end
    end
  end
end

return trophies
