local towns = require("machi-koro.towns")
local give = require("machi-koro.tests.staging").give

local ROLL, BUY = "Бросить кубик", "Построить предприятие"
local BUILD, SKIP = "Построить достопримечательность", "Пропустить строительство"

local function roll_as(...)
  force(...)
  play(ROLL)
end

scenario("a turn is a roll, income and one purchase", function()
  roll_as(1)
  expect(S.coins, { 4, 4 })
  play(BUY, "forest")
  expect({ S.coins, asked(), legal() }, { { 1, 4 }, 2, { ROLL } })
end)

scenario("the roller pays the previous seat first, and earns afterwards", { players = 3 }, function()
  S.coins = { 1, 0, 0 }
  give(1, { bakery = 2 })
  give(2, { cafe = 1 })
  give(3, { cafe = 1 })
  roll_as(3)
  expect(S.coins, { 2, 0, 1 })
end)

for _, case in ipairs({
  { name = "without a Train Station", town = { mine = 1 }, dice = { 4 } },
  { name = "without a card above 6", town = { station = 1, stadium = 1 }, dice = { 4 } },
  { name = "with only a red card above 6", town = { station = 1, restaurant = 1 }, dice = { 4 } },
  { name = "with a Train Station and a card above 6", town = { station = 1, cheese = 1 }, dice = { 4, 5 } },
}) do
  scenario("the number of dice " .. case.name, function()
    give(1, case.town)
    roll_as(4, 5)
    expect(S.dice, case.dice)
  end)
end

scenario("a roll that activates nothing of the roller's is rerolled, once", function()
  give(1, { radio = 1 })
  roll_as(4, 5, 1)
  expect(S.dice, { 5 })
end)

scenario("a roll that activates a card of the roller's is kept", function()
  give(1, { radio = 1 })
  roll_as(2, 5)
  expect({ S.dice, S.coins }, { { 2 }, { 4, 3 } })
end)

scenario("the TV Station charges the richest opponent, and the next to play among equals", { players = 4 }, function()
  S.coins = { 20, 6, 7, 7 }
  give(1, { tv = 1 })
  roll_as(6)
  expect(S.coins, { 25, 6, 2, 7 })
end)

scenario("the Business Center gives the cheapest card for the dearest, once", { players = 3 }, function()
  give(1, { business = 1 })
  give(2, { forest = 1, tv = 1 })
  give(3, { mine = 2 })
  roll_as(6)
  expect({ towns.copies(1, "wheat"), towns.copies(1, "bakery"), towns.copies(1, "mine") }, { 0, 1, 1 })
  expect({ towns.copies(3, "wheat"), towns.copies(3, "mine") }, { 2, 1 })
end)

scenario("the Business Center leaves cards of equal price alone", function()
  give(1, { business = 1 })
  give(2, { ranch = 1 })
  local before = S.copies:copy()
  roll_as(6)
  expect(S.copies, before)
end)

scenario("doubles give no extra turn", function()
  give(1, { station = 1, park = 1, mine = 1 })
  roll_as(4, 4)
  play(SKIP)
  expect({ S.dice, asked() }, { { 4, 4 }, 2 })
end)

scenario("the round is played out after a fourth landmark", function()
  S.coins[1] = 22
  give(1, { station = 1, mall = 1, park = 1 })
  roll_as(5)
  play(BUILD, "radio")
  roll_as(5)
  play(SKIP)
  expect(winners(), { 1 })
end)
