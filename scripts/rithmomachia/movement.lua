-- Where pieces can go. Every path is worked out once, at load.

local pieces = require("rithmomachia.pieces")
local position = require("rithmomachia.position")
local board, EMPTY = position.state.board, position.EMPTY

local movement = {}

-- Clockwise from north, so that the odd ones are straight.
local DX = { 0, 1, 1, 1, 0, -1, -1, -1 }
local DY = { -1, -1, 0, 1, 1, 1, 0, -1 }
local STRAIGHT, DIAGONAL = { 1, 3, 5, 7 }, { 2, 4, 6, 8 }
movement.STRAIGHT, movement.OPPOSITE = STRAIGHT, { 5, 6, 7, 8, 1, 2, 3, 4 }

-- The cell of the nearest piece in a direction (1 to 8), or nil.
function movement.neighbour(at, direction) return board:nearest(at, DX[direction], DY[direction]) end

-- A regular move goes exactly `length` cells. A jump goes as far, and then one cell to either side.
local GAITS = {
  { shape = "circle", directions = DIAGONAL, length = 1, jumps = false },
  { shape = "triangle", directions = STRAIGHT, length = 2, jumps = true },
  { shape = "square", directions = STRAIGHT, length = 3, jumps = true },
}

-- By shape and cell: the regular paths, each a list of the cells entered; and the cells jumped to.
local PATHS, JUMPS = {}, {}
-- By direction and distance: the shape whose regular move ends there, if any.
local SHAPE_REACHING = { {}, {}, {}, {}, {}, {}, {}, {} }
movement.SHAPE_REACHING = SHAPE_REACHING

local function routes_from(at, gait)
  local paths, jumps = {}, {}
  for _, direction in ipairs(gait.directions) do
    local dx, dy = DX[direction], DY[direction]
    local last = board:step(at, dx * gait.length, dy * gait.length)
    if last then
      local path = {}
      for i = 1, gait.length do path[i] = board:step(at, dx * i, dy * i) end
      paths[#paths + 1] = path
      if gait.jumps then
        -- A step off the board gives nil, which adds nothing.
        jumps[#jumps + 1] = board:step(last, dy, dx)
        jumps[#jumps + 1] = board:step(last, -dy, -dx)
      end
    end
  end
  return paths, jumps
end

for _, gait in ipairs(GAITS) do
  PATHS[gait.shape], JUMPS[gait.shape] = {}, {}
  for at = 1, position.COLUMNS * position.ROWS do
    PATHS[gait.shape][at], JUMPS[gait.shape][at] = routes_from(at, gait)
  end
  for _, direction in ipairs(gait.directions) do SHAPE_REACHING[direction][gait.length] = gait.shape end
end

local ONLY = { circle = { "circle" }, triangle = { "triangle" }, square = { "square" } }

local function shapes_of(id)
  if pieces.SHAPE[id] ~= "pyramid" then return ONLY[pieces.SHAPE[id]] end
  local shapes = {}
  for _, gait in ipairs(GAITS) do
    if position.acts_as(id, gait.shape) then shapes[#shapes + 1] = gait.shape end
  end
  return shapes
end

local function is_clear(path)
  for i = 1, #path do
    if board[path[i]] ~= EMPTY then return false end
  end
  return true
end

function movement.offer_moves(side)
  for _, id in ipairs(pieces.ARMY[side]) do
    local from = board:find(id)
    if from then
      for _, shape in ipairs(shapes_of(id)) do
        local paths, jumps = PATHS[shape][from], JUMPS[shape][from]
        for i = 1, #paths do
          local path = paths[i]
          if is_clear(path) then offer(from, path[#path]) end
        end
        for i = 1, #jumps do
          if board[jumps[i]] == EMPTY then offer(from, jumps[i]) end
        end
      end
    end
  end
end

function movement.has_regular_move(at)
  for _, shape in ipairs(shapes_of(board[at])) do
    for _, path in ipairs(PATHS[shape][at]) do
      if is_clear(path) then return true end
    end
  end
  return false
end

local function has_jump(at)
  for _, shape in ipairs(shapes_of(board[at])) do
    for _, to in ipairs(JUMPS[shape][at]) do
      if board[to] == EMPTY then return true end
    end
  end
  return false
end

function movement.can_move(side)
  for _, id in ipairs(pieces.ARMY[side]) do
    local at = board:find(id)
    if at and (movement.has_regular_move(at) or has_jump(at)) then return true end
  end
  return false
end

-- Whether a regular move of a piece would enter the cell that lies in a direction, at a distance.
function movement.passes(id, direction, distance)
  for length, shape in pairs(SHAPE_REACHING[direction]) do
    if distance <= length and position.acts_as(id, shape) then return true end
  end
  return false
end

return movement
