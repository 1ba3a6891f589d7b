-- Helpers for scenarios, which give cells as { row, column } as the rules do.

local pieces = require("rithmomachia.pieces")
local position = require("rithmomachia.position")
local S = position.state

local staging = {}

local function cell_of(place) return place[1] * 8 + place[2] + 1 end

-- Leaves only these pieces on the board: { [id] = { row, column }, … }.
function staging.stage(placed)
  S.board:fill(position.EMPTY)
  for id, place in pairs(placed) do S.board[cell_of(place)] = id end
  for side = 1, 2 do
    if not placed[pieces.PYRAMID[side]] then S.tiers[side]:clear() end
  end
end

function staging.move(from, to) play("move", cell_of(from), cell_of(to)) end

function staging.id_on(place) return S.board[cell_of(place)] end

-- The names of the cells that the piece on a cell can go to, row by row.
function staging.destinations(place)
  local from, found = S.board:name(cell_of(place)), {}
  for _, move in ipairs(legal("move")) do
    found[#found + 1] = move:match("^move " .. from .. " (%w+)$")
  end
  return found
end

-- What was said of the last move's attacks, in alphabetical order.
function staging.attacks_told()
  local told = {}
  for _, message in ipairs(messages()) do
    if message:find(" takes? ") then table.insert(told, message) end
  end
  table.sort(told)
  return told
end

return staging
