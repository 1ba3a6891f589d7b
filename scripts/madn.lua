game {
  title = "Mensch ärgere dich nicht",
  players = 4,
  seat_names = { "Red", "Blue", "Green", "Yellow" },
  about = "Bring your four pieces out of the house, once round the track and into your goal. "
    .. "A six brings a piece out and gives another roll. Landing on an opponent sends it home, and is compulsory.\n"
    .. "In a terminal [R] is a red piece, [2] your piece 2, and * a field that you can move to. "
    .. "Arrows are start fields, and small letters are empty fields of a house or a goal.",
}

local S = require("madn.state")
local board = require("madn.board")
local pieces = require("madn.pieces")
local turn = require("madn.turn")
require("madn.admin")
require("madn.view")
require("madn.look")

setup(pieces.set_up)

action("roll", {
  help = "roll the die",
  quiet = true,
  apply = function(seat) turn.take_roll(seat, roll(6)) end,
})

-- The roll-off

seats("contenders", function() return S.contenders:copy() end)
test("has rolled", function(seat) return S.die[seat] ~= 0 end)

action("compare rolls", {
  auto = true,
  quiet = true,
  apply = function()
    local highest = S.die:max()
    S.contenders:clear()
    for seat = 1, players do
      if S.die[seat] == highest then S.contenders:add(seat) end
    end
    S.die:reset()
    if turn.rolling_off() then
      say("Those who rolled a %d roll again.", highest)
    else
      say("%s begins.", seat_name(S.contenders[1]))
    end
  end,
})

test("beginner found", function() return not turn.rolling_off() end)

-- The race

seats("clockwise from the beginner", function() return seats_from(S.contenders[1]) end)

action("count tries", { auto = true, quiet = true, apply = turn.begin })
test("no tries left", function() return S.tries == 0 end)

test("can move", function(seat) return pieces.can_move(seat, S.die[seat]) end)

action("no move", {
  auto = true,
  quiet = true,
  apply = function(seat) say("%s cannot move.", seat_name(seat)) end,
})

action("piece", {
  help = "move the piece with this id; the id alone will do",
  quiet = true,
  args = { pieces.ID },
  moves = function(seat)
    for _, id in ipairs(pieces.choices(seat, S.die[seat])) do offer(id) end
  end,
  apply = function(seat, id) pieces.move(seat, id, pieces.destination(seat, id, S.die[seat])) end,
})

test("no six", function(seat) return S.die[seat] ~= 6 end)
test("finished", function(seat) return S.finishers:has(seat) end)
test("three finished", function() return #S.finishers == players - 1 end)

-- A point for each colour left behind.
score(function(seat) return players - (S.finishers:find(seat) or players) end)

invariant("sixteen pieces stand on sixteen fields that their colours may use", function()
  for seat = 1, players do
    local seen = {}
    for id = 0, 3 do
      local field = pieces.field(seat, id)
      if seen[field] or pieces.occupant(field) ~= seat or not board.PROGRESS[seat][field] then return false end
      seen[field] = true
    end
    if S.occupant:count(seat) ~= 4 then return false end
  end
  return true
end)

bot("front-runner", {
  default = true,
  choose = function(seat)
    if turn.due_to_roll() then return "roll" end
    local choices = pieces.choices(seat, S.die[seat])
    local best = choices[1]
    -- Entering outranks all else, so either every choice is in the house or none is.
    if pieces.progress(seat, best) < board.START then return "piece", choices[random(#choices)] end
    for _, id in ipairs(choices) do
      if pieces.progress(seat, id) > pieces.progress(seat, best) then best = id end
    end
    return "piece", best
  end,
})
