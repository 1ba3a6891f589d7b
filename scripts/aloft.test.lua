local THREE = { players = 3 }

local function pass(times)
  for _ = 1, times do play("pass") end
end

-- Passes for as long as the question is on offer, and returns the seats that it was put to.
local function all_decline(question)
  local seats = {}
  while is_legal(question) do
    seats[#seats + 1] = asked()
    play("pass")
  end
  return seats
end

scenario("everybody starts at 20 with two of the fifteen cards", { players = 6 }, function()
  expect(S.height, { 20, 20, 20, 20, 20, 20 })
  expect({ #S.hand[1], #S.hand[6], #S.deck }, { 2, 2, 3 })
end)

scenario("only the sun may be called on oneself", { players = 2 }, function()
  expect(legal(), { "call sun 1", "call sun 2", "call rain 2", "call wind 2", "redraw" })
end)

for _, case in ipairs {
  { weather = "sun", target = 1, heights = { 23, 20, 20 } },
  { weather = "sun", target = 3, heights = { 20, 20, 23 } },
  { weather = "rain", target = 3, heights = { 20, 20, 16 } },
  { weather = "wind", target = 2, heights = { 22, 18, 20 } },
} do
  scenario("unopposed " .. case.weather .. " on seat " .. case.target, THREE, function()
    play("call", case.weather, case.target)
    pass(4)
    expect(S.height, case.heights)
    expect(asked(), 2)
  end)
end

scenario("every rival is asked to challenge and then to block, whatever it holds", { players = 4 }, function()
  S.hand = { { "sun", "sun" }, { "sun", "sun" }, { "wind", "wind" }, { "rain", "rain" } }
  play("redraw")
  play("call", "rain", 4)
  expect(all_decline("challenge"), { 3, 4, 1 })
  expect(all_decline("block"), { 3, 4, 1 })
end)

scenario("a bluff that is challenged costs 3 and the call", THREE, function()
  S.hand[1] = { "sun", "wind" }
  play("call", "rain", 2)
  pass(1)
  play("challenge")
  expect({ asked(), legal() }, { 1, { "answer fold" } })
  play("answer", "fold")
  expect(S.height, { 17, 20, 20 })
  expect(S.hand[1], { "sun", "wind" })
  expect(is_legal("redraw"), true)
end)

scenario("a card that is shown is changed, the challenger pays, and the call goes on", THREE, function()
  S.hand[1], S.deck = { "rain", "sun" }, { "wind", "wind" }
  play("call", "rain", 2)
  play("challenge")
  expect(legal(), { "answer show", "answer fold" })
  play("answer", "show")
  expect({ S.hand[1][1], #S.hand[1], #S.deck }, { "sun", 2, 2 })
  expect(S.deck:count("rain") + S.hand[1]:count("rain"), 1)
  expect(all_decline("block"), { 2, 3 })
  expect(S.height, { 20, 13, 20 })
end)

scenario("a bystander may block, and everybody else may challenge that", THREE, function()
  play("call", "rain", 2)
  pass(3)
  play("block")
  expect(all_decline("challenge"), { 1, 2 })
  expect(S.height, { 20, 20, 20 })
end)

for weather, blocker in pairs { sun = "rain", rain = "wind", wind = "sun" } do
  scenario(blocker .. " is shown, and blocks " .. weather, { players = 2 }, function()
    S.hand[2] = { blocker, blocker }
    play("call", weather, 2)
    pass(1)
    play("block")
    play("challenge")
    play("answer", "show")
    expect(S.height, { 17, 20 })
  end)
end

scenario("a block that is folded costs 3, and the weather arrives with no second block", THREE, function()
  S.hand[2] = { "rain", "sun" }
  play("call", "rain", 2)
  pass(2)
  play("block")
  play("challenge")
  expect({ asked(), legal() }, { 2, { "answer fold" } })
  play("answer", "fold")
  expect(S.height, { 20, 13, 20 })
end)

scenario("the wind takes no more height than there is", THREE, function()
  S.height[2] = 1
  play("call", "wind", 2)
  pass(4)
  expect(S.height, { 21, 0, 20 })
end)

scenario("a balloon that is out is not asked, aimed at or lifted again", THREE, function()
  S.hand[1], S.height[2] = { "sun", "sun" }, 3
  play("call", "sun", 2)
  play("challenge")
  play("answer", "show")
  expect({ S.height, S.hand[2] }, { { 20, 0, 20 }, {} })
  expect({ asked(), is_legal("call", "sun", 2) }, { 3, false })
  play("call", "rain", 1)
  expect(all_decline("challenge"), { 1 })
end)

scenario("the match ends as soon as one balloon is left", { players = 2, set = { height = 1 } }, function()
  play("call", "rain", 2)
  pass(2)
  expect(S.height, { 1, 0 })
  expect(winners(), { 1 })
end)

scenario("the cold takes the lowest balloon first, and spares the last", THREE, function()
  S.round, S.height = 5, { 4, 2, 3 }
  for _ = 1, 3 do play("redraw") end
  expect(scores(), { 2, 0, 1 })
end)

scenario("the cold ends a match in which nobody attacks", THREE, function()
  while asked() do play("redraw") end
  expect(S.round, 6) -- 1 + 2 + … + 6 is the first such sum to reach 20.
  expect(scores(), { 0, 1, 2 })
end)

scenario("a seat sees its own hand and no other", { players = 2 }, function()
  S.hand = { { "sun", "sun" }, { "wind", "wind" } }
  for viewer, seen in pairs { [0] = { false, false }, { true, false }, { false, true } } do
    expect({ shown(viewer):find("sun") ~= nil, shown(viewer):find("wind") ~= nil }, seen)
  end
end)

scenario("the bot shows a card that it holds", { players = 2 }, function()
  S.hand[1] = { "sun", "rain" }
  play("call", "rain", 2)
  play("challenge")
  expect(play_bot("canny"), "answer show")
end)
