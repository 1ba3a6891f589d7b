-- The board, and the look-ups that a player can type.

local attacks = require("rithmomachia.attacks")
local log = require("rithmomachia.log")
local pieces = require("rithmomachia.pieces")
local position = require("rithmomachia.position")
local S, EMPTY = position.state, position.EMPTY
local SIDE, SHAPE = pieces.SIDE, pieces.SHAPE

-- White is hollow and Black is solid, so that the sides differ without colour.
local SYMBOL = {
  { circle = "○", triangle = "△", square = "□", pyramid = "◇" },
  { circle = "●", triangle = "▲", square = "■", pyramid = "◆" },
}

local function token(id) return SYMBOL[SIDE[id]][SHAPE[id]] .. position.value(id) end

local function draw_cell(at)
  local id = S.board[at]
  if id == EMPTY then return nil end
  return token(id), SIDE[id]
end

local function summary(side)
  local tiers = {}
  for i, tier in ipairs(S.tiers[side]) do tiers[i] = token(tier) end
  local symbol = SYMBOL[side]
  return {
    string.format("%s %s %s %s %s", seat_name(side), symbol.circle, symbol.triangle, symbol.square, symbol.pyramid),
    side == 1 and "9-16" or "1-8",
    S.taken[side].pieces,
    S.taken[side].value,
    #tiers > 0 and table.concat(tiers, " ") or "fallen",
  }
end

view(function()
  show_grid { columns = position.COLUMNS, rows = position.ROWS, cell = draw_cell }
  show_table {
    columns = { "home rows", "pieces won", "value won", "pyramid's tiers" },
    rows = { summary(2), summary(1) },
  }
end)

local FACTS = { "side", "shape", "value", "cell", "(row,column)", "alive" }

local function facts(id)
  local at = position.location(id)
  return {
    "id " .. id,
    seat_name(SIDE[id]),
    pieces.LEVEL[id] and SHAPE[id] .. " tier" or SHAPE[id],
    position.value(id),
    at and S.board:name(at) or "-",
    at and string.format("(%d,%d)", position.row_and_column(at)) or -1,
    at and "yes" or "no",
  }
end

local function show_facts(ids)
  local rows = {}
  for i, id in ipairs(ids) do rows[i] = facts(id) end
  show_table { columns = FACTS, rows = rows }
end

-- Whether one id touches another ("melee"), or stands where its assault fits ("ranged").
local function aims(attacker, target, manner)
  local at = position.location(target)
  if not at then return false end
  local touching, assaults = attacks.aimed_at(at)
  if manner == "melee" then
    for _, id in ipairs(touching) do
      if id == attacker then return true end
    end
  else
    for _, assault in ipairs(assaults) do
      if assault.first == attacker and assault.target == target then return true end
    end
  end
  return false
end

local function label(id) return string.format("id %d (%s)", id, log.describe(id)) end

-- Adds a line for each of an id's four lists that is not empty.
local function add_aims(lines, id)
  for _, manner in ipairs({ "melee", "ranged" }) do
    local targets, attackers = {}, {}
    for other = 0, pieces.LAST_ID do
      if aims(id, other, manner) then table.insert(targets, label(other)) end
      if aims(other, id, manner) then table.insert(attackers, label(other)) end
    end
    if #targets > 0 then
      table.insert(lines, string.format("id %d aims (%s) at %s", id, manner, table.concat(targets, ", ")))
    end
    if #attackers > 0 then
      table.insert(lines, string.format("id %d is aimed at (%s) by %s", id, manner, table.concat(attackers, ", ")))
    end
  end
end

-- A pyramid is shown with its tiers.
local function show_piece(id)
  local parts, lines = position.parts(id), {}
  show_facts(parts)
  for _, part in ipairs(parts) do add_aims(lines, part) end
  for _, line in ipairs(lines) do show_text("%s", line) end
  if #lines == 0 then show_text("It aims at nothing, and nothing aims at it.") end
end

query("piece", {
  help = "look up an id: what and where it is, whom it aims at and who aims at it",
  args = { range(0, pieces.LAST_ID) },
  answer = function(_, id) show_piece(id) end,
})

query("at", {
  help = "the same for the piece on a cell",
  args = { cell(S.board) },
  answer = function(_, at)
    if S.board[at] == EMPTY then
      show_text("%s is empty.", S.board:name(at))
    else
      show_piece(S.board[at])
    end
  end,
})

query("pieces", {
  help = "list every id",
  answer = function()
    local ids = {}
    for id = 0, pieces.LAST_ID do ids[id + 1] = id end
    show_facts(ids)
  end,
})
