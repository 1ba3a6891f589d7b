-- The board, the pyramids and the captures at the browser table.

local attacks = require("rithmomachia.attacks")
local log = require("rithmomachia.log")
local pieces = require("rithmomachia.pieces")
local position = require("rithmomachia.position")
local trophies = require("rithmomachia.trophies")
local S, EMPTY, ROWS, COLUMNS = position.state, position.EMPTY, position.ROWS, position.COLUMNS
local board, SIDE, SHAPE, BODY = S.board, pieces.SIDE, pieces.SHAPE, pieces.BODY

local LIGHT, DARK, FRAME, GOLD, TOUCH = "#f1e3c3", "#dcc49a", "#6b4a2f", "#e0a520", "#3d4a57"
local EDGE = { "#4a3b28", "#a9a08c" } -- by side
local SIZE = { circle = 0.78, triangle = 0.92, square = 0.76, pyramid = 0.98 }
local FIGURE = { circle = "circle", triangle = "triangle", square = "square", pyramid = "diamond" }

local LEGEND = {
  { name = "Meet", colour = "#1d3fa8", hint = "A touching piece has the target's value." },
  { name = "Gallows", colour = "#8a3fd1", hint = "Of a touching piece and the target, one is a power of the other." },
  { name = "Ambush", colour = "#f08a24", hint = "Two touching pieces make the target by + − × or ÷." },
  { name = "Assault", colour = "#f0569f", hint = "A piece and the gap to the target make it by + − × or ÷." },
  { name = "Progression", colour = "#12b5cb", hint = "Two touching pieces and the target are in progression." },
  { name = "Siege", colour = "#8a5a36", hint = "The target is left without a regular move." },
}

local COLOUR, LOG_COLOURS = {}, {} -- by kind of attack; by its name in the log
for kind, name in pairs(log.KIND_NAME) do
  for _, entry in ipairs(LEGEND) do
    if kind:find(entry.name:upper()) then COLOUR[kind], LOG_COLOURS[name] = entry.colour, entry.colour end
  end
end

-- The settings of each cell, made once as they are most of the look. Only an empty one can be picked.
local X, Y, TAKEN_CELL, EMPTY_CELL = {}, {}, {}, {}
for at = 1, COLUMNS * ROWS do
  local x, y = board:column(at), board:row(at)
  local colour, corner = (x + y) % 2 == 0 and LIGHT or DARK, (x == 1 or y == ROWS) and board:name(at)
  X[at], Y[at] = x, y
  TAKEN_CELL[at] = { x = x, y = y, colour = colour, corner = corner }
  EMPTY_CELL[at] = { x = x, y = y, colour = colour, corner = corner, pick = { board, at } }
end

local function draw_cells()
  for at = 1, COLUMNS * ROWS do draw("square", board[at] == EMPTY and EMPTY_CELL[at] or TAKEN_CELL[at]) end
  draw("line", { points = { 0.5, (ROWS + 1) / 2, COLUMNS + 0.5, (ROWS + 1) / 2 }, colour = FRAME, thickness = 0.05 })
  if S.ply == 0 then return end
  draw("square", { x = X[S.from], y = Y[S.from], colour = GOLD, opacity = 0.3 })
  draw("square", { x = X[S.to], y = Y[S.to], colour = GOLD, opacity = 0.55 })
end

-- Draws a piece or a tier, with some more settings.
local function draw_figure(id, settings)
  local shape = SHAPE[id]
  local scale = settings.size or 1
  settings.size, settings.text_size, settings.colour = SIZE[shape] * scale, 0.37 * scale, settings.colour or SIDE[id]
  settings.outline = settings.outline or shape == "pyramid" and GOLD or EDGE[SIDE[id]]
  draw(FIGURE[shape], settings)
end

-- An arrow that stops short of both cells' centres, where the values are.
local function draw_arrow(from, to, colour, with)
  local dx, dy = X[to] - X[from], Y[to] - Y[from]
  local short = 0.4 / math.sqrt(dx * dx + dy * dy)
  local points = { X[from] + dx * short, Y[from] + dy * short, X[to] - dx * short, Y[to] - dy * short }
  draw("arrow", { points = points, colour = colour, thickness = 0.08, with = with })
end

local function draw_strikes(side)
  for _, strike in ipairs(trophies.strikes(side)) do
    local at, target = strike.at, strike.target
    local colour = COLOUR[trophies.fell_by(target)]
    draw("square", { x = X[at], y = Y[at], colour = colour, opacity = 0.6 })
    if board[at] == EMPTY then draw("cross", { x = X[at], y = Y[at], size = 0.4, colour = "white" }) end
    draw_arrow(strike.first, at, colour)
    if strike.second ~= strike.first then draw_arrow(strike.second, at, colour) end
  end
end

-- Who aims at the piece on a cell, as a list of { id, manner, colour }.
local function aims_at(at)
  local touching, assaults = attacks.aimed_at(at)
  local aims = {}
  for i, id in ipairs(touching) do aims[i] = { id = id, manner = "Touched", colour = TOUCH } end
  for _, assault in ipairs(assaults) do
    local target = assault.target
    local manner = BODY[target] == target and "Under assault" or "Tier " .. pieces.VALUE[target] .. " under assault"
    table.insert(aims, { id = assault.first, manner = manner, colour = COLOUR.ASSAULT })
  end
  return aims
end

local function draw_piece(id, at, aims)
  local hint = string.format("%s's %s %d on %s", seat_name(SIDE[id]), SHAPE[id], position.value(id), board:name(at))
  for i = 1, math.min(#aims, 12) do hint = hint .. "\n" .. aims[i].manner .. " by " .. log.describe(aims[i].id) end
  draw_figure(id, {
    id = id, x = X[at], y = Y[at], text = position.value(id), hint = hint,
    badge = SHAPE[id] == "pyramid" and #S.tiers[SIDE[id]], pick = { board, at },
  })
end

-- Each aim shows while its attacker or its target is chosen, and the target has its attackers ringed.
local function draw_aims(at, aims)
  for _, aim in ipairs(aims) do
    local from = position.location(aim.id)
    draw("ring", { x = X[from], y = Y[from], size = 1.02, thickness = 0.08, colour = aim.colour, with = board[at] })
    draw_arrow(from, at, aim.colour, board[at])
    draw_arrow(from, at, aim.colour, BODY[aim.id])
  end
end

local function draw_pieces()
  local aims = {}
  for at = 1, COLUMNS * ROWS do
    if board[at] ~= EMPTY then
      aims[at] = aims_at(at)
      draw_piece(board[at], at, aims[at])
    end
  end
  for at = 1, COLUMNS * ROWS do
    if aims[at] then draw_aims(at, aims[at]) end
  end
end

local function draw_pyramid(side)
  if #S.tiers[side] == 0 then return end
  draw_row { title = string.format("%s's pyramid of %d", seat_name(side), position.value(pieces.PYRAMID[side])) }
  for _, tier in ipairs(S.tiers[side]) do draw_figure(tier, { size = 0.75, text = pieces.VALUE[tier] }) end
end

local function draw_trophies(side)
  local taken = S.taken[side]
  if taken.value == 0 then return end
  draw_row { title = string.format("%s has taken a value of %d", seat_name(side), taken.value) }
  for id = 0, pieces.LAST_ID do
    local kind = SIDE[id] ~= side and trophies.fell_by(id)
    if kind and trophies.value(id) > 0 then
      local hint = string.format("%s: %s %d", log.KIND_NAME[kind], SHAPE[id], trophies.value(id))
      draw_figure(id, { size = 0.7, text = trophies.value(id), colour = COLOUR[kind], outline = "none", hint = hint })
    end
  end
end

look(function()
  draw_page { log_colours = LOG_COLOURS }
  draw_board { width = COLUMNS, height = ROWS, colour = FRAME, sideways = true }
  draw_cells()
  for side = 1, 2 do draw_strikes(side) end
  draw_pieces()
  for side = 1, 2 do draw_pyramid(side) end
  for side = 1, 2 do draw_trophies(side) end
  draw_row { title = "Kinds of capture" }
  for _, entry in ipairs(LEGEND) do
    draw("square", { width = 1.7, height = 0.46, text = entry.name, colour = entry.colour, hint = entry.hint })
  end
end)
