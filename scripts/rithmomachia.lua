game {
  title = "Rithmomachia",
  players = 2,
  seat_names = { "White", "Black" },
  about = [[
Move one piece by naming two cells, as in: c11 b10
A circle goes 1 diagonally, a triangle 2 straight and a square 3 straight, over empty cells.
A triangle may also jump 2 and 1, and a square 3 and 1. A pyramid moves as any of its tiers.
A piece touches an enemy that it could reach without a jump. Every new attack captures at once:
- meet, gallows: a touching piece equals the target, or one is a power of the other
- ambush: two touching pieces make the target by + - x or /
- progression: two touching pieces and the target are an arithmetic, geometric or harmonic series
- assault: a piece and the number of empty cells (2 or more) up to the target make it by + - x or /
- siege: you move into the way of a piece that is then left with nothing but jumps
Win with three pieces in progression in the enemy half, in a line or an upright right angle.]],
}

local position = require("rithmomachia.position")
local movement = require("rithmomachia.movement")
local attacks = require("rithmomachia.attacks")
local victory = require("rithmomachia.victory")
local log = require("rithmomachia.log")
local pieces = require("rithmomachia.pieces")
local trophies = require("rithmomachia.trophies")
require("rithmomachia.display")
require("rithmomachia.look")

local S = position.state
local CELL = cell(S.board)

setup(position.arrange)

test("no move", function(seat) return not movement.can_move(seat) end)

action("give up", {
  auto = true,
  quiet = true,
  apply = function(seat)
    S.winner = pieces.ENEMY[seat]
    say("%s has no legal move, and loses.", seat_name(seat))
  end,
})

action("move", {
  help = "move the piece on the first cell to the second",
  args = { CELL, CELL },
  arg_names = { "from", "to" },
  moves = movement.offer_moves,
  why_not = function(seat, from, to)
    local id = S.board[from]
    if pieces.SIDE[id] ~= seat then return "you have no piece on " .. S.board:name(from) end
    if S.board[to] ~= position.EMPTY then return "a piece moves only to an empty cell, even to capture" end
    return string.format("the %s cannot reach %s", log.describe(id), S.board:name(to))
  end,
  apply = function(_, from, to)
    position.move(from, to)
    S.ply, S.from, S.to = S.ply + 1, from, to
  end,
})

action("capture", {
  auto = true,
  quiet = true,
  apply = function(seat)
    local made = attacks.made_by_move(S.from, S.to)
    log.turn(seat, made)
    trophies.note(seat, made)
    for _, attack in ipairs(made) do position.capture(attack.target) end
  end,
})

action("judge", { auto = true, quiet = true, apply = victory.judge })

test("won", function() return S.winner ~= 0 end)

action("call a draw", {
  auto = true,
  quiet = true,
  apply = function() say("Nobody has won after %d plies.", S.ply) end,
})

score(function(seat) return S.winner == seat and 1 or 0 end)

invariant("every piece and all value is on the board or taken", function()
  for side = 1, 2 do
    local taken = S.taken[pieces.ENEMY[side]]
    local count, value = taken.pieces, taken.value
    for _, id in ipairs(pieces.ARMY[side]) do
      local copies = S.board:count(id)
      count, value = count + copies, value + copies * position.value(id)
    end
    if count ~= #pieces.ARMY[side] or value ~= pieces.TOTAL[side] then return false end
  end
  return true
end)

invariant("a pyramid stands exactly while it has a tier", function()
  for side = 1, 2 do
    if S.board:has(pieces.PYRAMID[side]) ~= (#S.tiers[side] > 0) then return false end
  end
  return true
end)
