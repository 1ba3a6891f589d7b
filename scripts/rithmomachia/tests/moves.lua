local position = require("rithmomachia.position")
local staging = require("rithmomachia.tests.staging")
local stage, move, destinations = staging.stage, staging.move, staging.destinations

scenario("the armies start with 1752 for Black and 1312 for White, and White moves", function()
  local black, white = 0, 0
  for id = 0, 23 do black, white = black + position.value(id), white + position.value(id + 24) end
  expect({ black, white }, { 1752, 1312 })
  expect({ position.value(3), position.value(8), position.value(11), position.value(37) }, { 361, 56, 190, 91 })
  expect(S.tiers:copy(), { { 48, 49, 50, 51, 52, 53 }, { 54, 55, 56, 57, 58 } })
  expect(asked(), 1)
  expect(is_legal("pass"), false)
end)

scenario("the first moves of each id", function()
  local counts, regular = {}, 0
  for id = 24, 47 do
    local row, column = position.row_and_column(position.location(id))
    for _, name in ipairs(destinations({ row, column })) do
      counts[id] = (counts[id] or 0) + 1
      local down, across = tonumber(name:sub(2)) - 1 - row, name:byte(1) - ("a"):byte(1) - column
      if math.abs(down * across) <= 1 then regular = regular + 1 end
    end
  end
  expect(counts, {
    [24] = 2, [25] = 2, [26] = 2, [27] = 2, [28] = 2, [29] = 4, [30] = 1, [33] = 1, [34] = 4, [35] = 2, [36] = 3,
    [37] = 10, [38] = 5, [39] = 4, [40] = 4, [41] = 5, [42] = 5, [43] = 3, [44] = 2, [45] = 3, [46] = 3, [47] = 2,
  })
  expect({ #legal(), regular }, { 71, 21 })
end)

scenario("a circle steps diagonally to an empty cell, and never jumps", function()
  stage { [24] = { 8, 3 }, [20] = { 7, 2 } }
  expect(destinations({ 8, 3 }), { "e8", "c10", "e10" })
end)

scenario("a triangle goes exactly 2 over empty cells, or jumps 2 and 1", function()
  stage { [28] = { 8, 3 }, [20] = { 7, 3 }, [21] = { 10, 4 } }
  expect(destinations({ 8, 3 }), { "c7", "e7", "b8", "f8", "b9", "f9", "b10", "f10", "c11", "d11" })
end)

scenario("a square goes exactly 3 over empty cells, or jumps 3 and 1", function()
  stage { [36] = { 8, 3 }, [20] = { 6, 3 }, [21] = { 8, 4 } }
  expect(destinations({ 8, 3 }), { "c6", "e6", "a8", "g8", "a9", "a10", "g10", "c12", "d12", "e12" })
end)

scenario("a pyramid moves as the shapes that it still has", function()
  stage { [37] = { 15, 0 } }
  expect(destinations({ 15, 0 }), { "a13", "b13", "a14", "b14", "b15", "c15", "d15", "c16", "d16" })
  S.tiers[1] = { 49, 52 }
  expect(destinations({ 15, 0 }), { "a13", "b13", "b15", "d15", "d16" })
  S.tiers[1] = { 51 }
  expect(destinations({ 15, 0 }), { "a14", "b14", "c15", "c16" })
end)

scenario("the black pyramid has a single circle", function()
  stage { [11] = { 0, 0 }, [24] = { 15, 0 } }
  S.tiers[2]:remove(54)
  move({ 15, 0 }, { 14, 1 })
  expect(destinations({ 0, 0 }), { "c1", "d1", "c2", "d2", "a3", "b3", "a4", "b4" })
end)
