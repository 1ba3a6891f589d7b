local board = require("madn.board")
local pieces = require("madn.pieces")

local RED, BLUE, GREEN, YELLOW = 1, 2, 3, 4
local ADMIN = { set = { admin = true } }

local function throw(dice)
  for _, die in ipairs(dice) do
    force(die)
    play("roll")
  end
end

local function fields(seat)
  return { pieces.field(seat, 0), pieces.field(seat, 1), pieces.field(seat, 2), pieces.field(seat, 3) }
end

-- Lets Red win the roll-off in a position given as each colour's fields by id. Other pieces stay in the house.
local function start_from(position)
  for seat, placed in pairs(position) do
    for i, field in ipairs(placed) do
      S.occupant[pieces.field(seat, i - 1) + 1] = 0
      pieces.put(seat, i - 1, board.PROGRESS[seat][field])
    end
  end
  throw { 6, 1, 1, 1 }
end

local function has(text, part) return text:find(part, 1, true) ~= nil end

scenario("the fields of each colour", function()
  -- The start, the last of the track, and the first and last of the house and of the goal.
  for seat, wanted in ipairs {
    { 0, 39, 40, 43, 56, 59 }, { 10, 9, 44, 47, 60, 63 }, { 20, 19, 48, 51, 64, 67 }, { 30, 29, 52, 55, 68, 71 },
  } do
    local field = board.FIELD[seat]
    expect({ field[0], field[39], field[-4], field[-1], field[40], field[43] }, wanted)
    expect(fields(seat), { wanted[3], wanted[3] + 1, wanted[3] + 2, wanted[4] })
  end
end)

scenario("only those tied for highest roll again, and play goes clockwise from the winner", function()
  local order = {}
  for i, die in ipairs { 2, 5, 5, 5, 1, 3, 3, 2, 1 } do
    order[i] = asked()
    throw { die }
  end
  expect(order, { RED, BLUE, GREEN, YELLOW, BLUE, GREEN, YELLOW, GREEN, YELLOW })
  for _, seat in ipairs { GREEN, YELLOW, RED, BLUE, GREEN } do
    expect(asked(), seat)
    throw { 1, 2, 3 }
  end
end)

scenario("a six on the third try brings out any piece, and one more roll follows", function()
  start_from {}
  throw { 1, 5, 6 }
  expect(legal(), { "piece 0", "piece 1", "piece 2", "piece 3" })
  play("piece", 2)
  expect(fields(RED), { 40, 41, 0, 43 })
  throw { 4 }
  play("piece", 2)
  expect(fields(RED), { 40, 41, 4, 43 })
  throw { 1, 1 }
  expect(asked(), BLUE, "Red's six leaves Blue its three tries")
end)

for _, case in ipairs {
  { red = { 59 }, tries = 3 },
  { red = { 57, 59, 58 }, tries = 3 },
  { red = { 58 }, tries = 1 },
  { red = { 59, 57 }, tries = 1 },
  { red = { 59, 39 }, tries = 1 },
} do
  scenario("tries with pieces on " .. table.concat(case.red, ", "), function()
    start_from { case.red }
    for _ = 1, case.tries do
      expect(asked(), RED)
      throw { 5 }
    end
    expect(asked(), BLUE)
  end)
end

scenario("a six gives another roll even if nothing can move, without limit", function()
  start_from { { 39, 57, 58, 59 } }
  throw { 6, 6, 6, 6, 6 }
  expect({ asked(), legal() }, { RED, { "roll" } })
  expect(messages(), { "Red rolls a 6.", "Red cannot move." })
end)

-- `to` is where the first of the pieces in `choice` lands.
for _, case in ipairs {
  { "entering outranks a capture", red = { 12 }, blue = { 18 }, die = 6, choice = { 1, 2, 3 }, to = 0 },
  { "clearing the start outranks a capture", red = { 0, 12 }, blue = { 15 }, die = 3, choice = { 0 }, to = 3 },
  { "a blocked start piece leaves the capture", red = { 0, 3, 12 }, blue = { 15 }, die = 3, choice = { 2 }, to = 15 },
  { "a six cannot enter on an own piece", red = { 0, 6 }, die = 6, choice = { 1 }, to = 12 },
  { "an empty house needs no clearing", red = { 0, 12, 58, 59 }, blue = { 15 }, die = 3, choice = { 1 }, to = 15 },
  { "entering the goal may not jump", red = { 38, 56 }, die = 3, choice = { 1 }, to = 59 },
  { "a blocking piece is not forced on", red = { 0, 3, 12 }, die = 3, choice = { 1, 2 }, to = 6 },
  { "several captures are a choice", red = { 5, 12, 20 }, blue = { 7, 22 }, die = 2, choice = { 0, 2 }, to = 7 },
  { "a six moves any piece when the house is empty", red = { 1, 2, 3, 59 }, die = 6, choice = { 0, 1, 2 }, to = 7 },
  { "pieces on the track may be jumped", red = { 4, 5 }, blue = { 6 }, die = 3, choice = { 0, 1 }, to = 7 },
  { "no jumping inside the goal", red = { 56, 57 }, die = 2, choice = { 1 }, to = 59 },
  { "no overshooting the goal", red = { 39, 8 }, die = 5, choice = { 1 }, to = 13 },
  { "another colour's goal is passed by", red = { 9 }, blue = { 60 }, die = 1, choice = { 0 }, to = 10 },
} do
  scenario(case[1], function()
    start_from { case.red, case.blue }
    throw { case.die }
    local wanted = {}
    for i, id in ipairs(case.choice) do wanted[i] = "piece " .. id end
    expect(legal(), wanted)
    play("piece", case.choice[1])
    expect(pieces.field(RED, case.choice[1]), case.to)
  end)
end

scenario("entering captures, and the victim takes the lowest free field of its house", function()
  start_from { [BLUE] = { 20, 21, 0 } }
  throw { 6 }
  play("piece", 0)
  expect(fields(BLUE), { 20, 21, 44, 47 })
end)

scenario("a piece is not safe on its own start field", function()
  start_from { { 8 }, { 10 } }
  throw { 2 }
  play("piece", 0)
  expect(fields(BLUE), { 44, 45, 46, 47 })
end)

scenario("a finisher's six ends the turn, and play goes on for the places", function()
  start_from { { 34, 57, 58, 59 }, { 5, 61, 62, 63 }, { 10, 65, 66, 67 }, { 29, 69, 70, 71 } }
  for _, step in ipairs { { RED, 6 }, { BLUE, 4 }, { GREEN, 1 }, { YELLOW, 1 }, { BLUE, 1 } } do
    expect(asked(), step[1])
    throw { step[2] }
    play("piece", 0)
  end
  expect(scores(), { 3, 1, 0, 2 })
  expect(winners(), { RED })
end)

scenario("the bot moves the most advanced piece, not the one on the highest field", function()
  start_from { [BLUE] = { 38, 2, 15 } }
  throw { 1, 1, 1 }
  force(2)
  expect(play_bot("front-runner"), "roll")
  expect(play_bot("front-runner"), "piece 1")
end)

scenario("the bot picks at random among the pieces in the house", ADMIN, function()
  start_from {}
  local entered = { false, false, false, false }
  for _ = 1, 40 do
    throw { 6 }
    play_bot("front-runner")
    local id = pieces.id_on(0)
    entered[id + 1] = true
    play("MOVE", id, 40 + id)
  end
  expect(entered, { true, true, true, true })
end)

scenario("only movable pieces show their ids", function()
  start_from { { 0, 12 } }
  expect(has(shown(), "[0]"), false)
  throw { 3 }
  expect({ has(shown(), "[0]"), has(shown(), "[1]") }, { true, false })
end)

local function admin_commands()
  local names = {}
  for _, name in ipairs { "SKIP_DETERMINE_BEGINNER", "DICE", "MOVE", "SHOW_ID", "NEXT_PLAYER" } do
    if #legal(name) > 0 then names[#names + 1] = name end
  end
  return names
end

scenario("there are no admin commands without the option", function()
  expect(admin_commands(), {})
  start_from {}
  expect(admin_commands(), {})
end)

scenario("each admin command has its moment", ADMIN, function()
  expect(admin_commands(), { "SKIP_DETERMINE_BEGINNER", "DICE", "SHOW_ID" })
  start_from {}
  expect(admin_commands(), { "DICE", "MOVE", "SHOW_ID", "NEXT_PLAYER" })
  expect(legal(), { "roll" }, "what a bot is offered")
  play("DICE", 6)
  expect(admin_commands(), {})
end)

scenario("SKIP_DETERMINE_BEGINNER lets Red begin, even after it has dropped out", ADMIN, function()
  for _, die in ipairs { 1, 4, 4, 2, 6 } do play("DICE", die) end
  expect(asked(), GREEN)
  play("SKIP_DETERMINE_BEGINNER")
  throw { 1, 1 }
  expect(asked(), RED)
  throw { 1 }
  expect(asked(), BLUE)
end)

scenario("MOVE refuses own pieces and the houses and goals of others", ADMIN, function()
  start_from { { 12 } }
  for _, field in ipairs { 12, 41, 44, 55, 60, 71 } do expect(is_legal("MOVE", 0, field), false, field) end
  for _, field in ipairs { 0, 39, 40, 56, 59 } do expect(is_legal("MOVE", 0, field), true, field) end
end)

scenario("MOVE captures, keeps the turn and counts the tries anew", ADMIN, function()
  start_from { [BLUE] = { 12 } }
  throw { 1, 1 }
  play("MOVE", 3, 12)
  expect({ fields(RED), fields(BLUE), S.tries }, { { 40, 41, 42, 12 }, { 44, 45, 46, 47 }, 1 })
  play("MOVE", 3, 59)
  throw { 1, 1 }
  expect(asked(), RED)
  throw { 1 }
  expect(asked(), BLUE)
end)

scenario("a MOVE that fills the goal finishes the player", ADMIN, function()
  start_from {}
  play("NEXT_PLAYER")
  for _, first_of_goal in ipairs { 60, 64, 68 } do
    for id = 0, 3 do play("MOVE", id, first_of_goal + id) end
  end
  expect(scores(), { 0, 3, 2, 1 })
end)

scenario("SHOW_ID shows the ids until the next roll, and costs no roll", ADMIN, function()
  play("SHOW_ID")
  expect({ asked(), has(shown(), "[3]"), has(shown(), "[R]") }, { RED, true, false })
  start_from {}
  expect(has(shown(), "[3]"), false)
  throw { 1, 1 }
  play("SHOW_ID")
  expect({ asked(), S.tries, has(shown(), "[3]") }, { RED, 1, true })
  play("NEXT_PLAYER")
  expect(has(shown(), "[3]"), false)
end)

scenario("NEXT_PLAYER also skips the roll after a six", ADMIN, function()
  start_from {}
  play("DICE", 6)
  play("piece", 0)
  play("NEXT_PLAYER")
  expect(asked(), BLUE)
end)
