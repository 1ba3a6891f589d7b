-- Who attacks whom. An attack is { kind, target, first, second }: ids, with a second attacker only in a pair.

local arithmetic = require("rithmomachia.arithmetic")
local movement = require("rithmomachia.movement")
local pieces = require("rithmomachia.pieces")
local position = require("rithmomachia.position")
local board, value, parts, neighbour = position.state.board, position.value, position.parts, movement.neighbour
local SIDE, BODY = pieces.SIDE, pieces.BODY

local PROGRESSION = { arithmetic = "PROGRESSION_A", geometric = "PROGRESSION_G", harmonic = "PROGRESSION_H" }

local attacks = {}

local function add(found, kind, target, first, second)
  -- A pair is the same pair from whichever sides it touches.
  if second and second < first then first, second = second, first end
  found[#found + 1] = { kind = kind, target = target, first = first, second = second }
end

-- Returns the ids that touch the piece on a cell, and the assaults on it and on its tiers.
function attacks.aimed_at(at)
  local victim = board[at]
  local touching, assaults = {}, {}
  for direction = 1, 8 do
    local from = neighbour(at, direction)
    if from and SIDE[board[from]] ~= SIDE[victim] then
      local distance = board:distance(at, from, true)
      local shape, gap = movement.SHAPE_REACHING[direction][distance], distance - 1
      for _, attacker in ipairs(parts(board[from])) do
        if shape and position.acts_as(attacker, shape) then touching[#touching + 1] = attacker end
        if gap >= 2 then
          for _, target in ipairs(parts(victim)) do
            if arithmetic.combine(value(attacker), gap, value(target)) then
              add(assaults, "ASSAULT", target, attacker)
            end
          end
        end
      end
    end
  end
  return touching, assaults
end

local function add_melee(found, target, touching)
  local t = value(target)
  for i, first in ipairs(touching) do
    local a = value(first)
    if a == t then add(found, "MEET", target, first) end
    if arithmetic.is_power(a, t) then add(found, "GALLOWS", target, first) end
    for j = i + 1, #touching do
      local second = touching[j]
      if BODY[first] ~= BODY[second] then
        local b = value(second)
        if arithmetic.combine(a, b, t) then add(found, "AMBUSH", target, first, second) end
        local progression = arithmetic.progression(a, b, t)
        if progression then add(found, PROGRESSION[progression], target, first, second) end
      end
    end
  end
end

-- Every attack but a siege on the piece on a cell, and on its tiers.
local function attacks_on(at)
  local touching, found = attacks.aimed_at(at)
  if #touching > 0 then
    for _, target in ipairs(parts(board[at])) do add_melee(found, target, touching) end
  end
  return found
end

local function is_among(attack, others)
  for _, other in ipairs(others) do
    if other.kind == attack.kind and other.target == attack.target
      and other.first == attack.first and other.second == attack.second then
      return true
    end
  end
  return false
end

-- Adds the attacks on a cell that did not stand before the move, which is taken back for a moment to see.
local function add_new(made, at, from, to)
  local after = attacks_on(at)
  if #after == 0 then return end
  position.move(to, from)
  local before = attacks_on(at)
  position.move(from, to)
  for _, attack in ipairs(after) do
    if not is_among(attack, before) then made[#made + 1] = attack end
  end
end

-- The attacks that take effect after a move. A new attack needs a new line of sight, so only two kinds of
-- enemy are looked at: neighbours of the moved piece, and those that a friend now sees across the cell it left.
function attacks.made_by_move(from, to)
  local mover = board[to]
  local enemy = pieces.ENEMY[SIDE[mover]]
  local made, examined = {}, {}
  for direction = 1, 8 do
    local at = neighbour(to, direction)
    if at and SIDE[board[at]] == enemy then
      examined[board[at]] = true
      add_new(made, at, from, to)
      if movement.passes(board[at], movement.OPPOSITE[direction], board:distance(at, to, true))
        and not movement.has_regular_move(at) then
        add(made, "SIEGE", board[at], mover)
      end
    end
  end
  for direction = 1, 8 do
    local at = neighbour(from, direction)
    if at and SIDE[board[at]] == enemy and not examined[board[at]] then
      local behind = neighbour(from, movement.OPPOSITE[direction])
      if behind and SIDE[board[behind]] ~= enemy then add_new(made, at, from, to) end
    end
  end
  return made
end

return attacks
