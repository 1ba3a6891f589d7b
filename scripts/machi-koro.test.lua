local catalogue = require("machi-koro.catalogue")
local towns = require("machi-koro.towns")
local give = require("machi-koro.tests.staging").give
require("machi-koro.tests.income")

-- Nobody earns from a 5 at the start.
local function roll_nothing()
  force(5)
  play("roll")
end

scenario("the start: 3 coins, a Wheat Field, a Bakery, and 84 cards for sale", { players = 4 }, function()
  expect(S.coins, { 3, 3, 3, 3 })
  for seat = 1, 4 do
    expect({ towns.copies(seat, "wheat"), towns.copies(seat, "bakery"), S.copies[seat]:sum() }, { 1, 1, 2 })
    expect(S.built[seat]:count(true), 0)
  end
  expect(S.supply, { 6, 6, 6, 6, 6, 6, 4, 4, 4, 6, 6, 6, 6, 6, 6 })
  expect(S.supply:sum(), 84)
  expect({ asked(), legal() }, { 1, { "roll" } })
end)

local PRICES = {
  buy = {
    wheat = 1, ranch = 1, bakery = 1, cafe = 2, store = 2, forest = 3, stadium = 6, tv = 7, business = 8,
    cheese = 5, furniture = 3, mine = 6, restaurant = 3, orchard = 3, market = 2,
  },
  build = { station = 4, mall = 10, park = 16, radio = 22 },
}

scenario("everything needs its full price", function()
  roll_nothing()
  for move, prices in pairs(PRICES) do
    for name, price in pairs(prices) do
      S.coins[1] = price - 1
      expect(is_legal(move, name), false, name)
      S.coins[1] = price
      expect(is_legal(move, name), true, name)
    end
  end
end)

scenario("a purchase ends the turn, and earns nothing from the roll already made", function()
  roll_nothing()
  play("buy", "forest")
  expect({ S.coins[1], towns.copies(1, "forest"), S.supply[catalogue.CARD:index("forest")] }, { 0, 1, 5 })
  expect({ asked(), legal() }, { 2, { "roll" } })
end)

scenario("not for sale: an empty pile, a second purple card, a landmark twice", function()
  S.coins[1], S.supply[catalogue.CARD:index("ranch")] = 50, 0
  give(1, { stadium = 1, wheat = 6, mall = 1 })
  roll_nothing()
  expect({ is_legal("buy", "ranch"), is_legal("buy", "stadium") }, { false, false })
  expect({ is_legal("buy", "wheat"), is_legal("buy", "tv") }, { true, true })
  expect(legal("build"), { "build station", "build park", "build radio" })
end)

scenario("the Train Station offers one die or two", function()
  give(1, { station = 1 })
  expect(legal(), { "roll", "roll two" })
end)

scenario("a reroll repeats all the dice once, and the first result does nothing", function()
  give(1, { station = 1, radio = 1, store = 1 })
  force(1, 1, 1, 3)
  play("roll two")
  expect({ legal(), S.coins }, { { "keep", "reroll" }, { 3, 3 } })
  play("reroll")
  expect({ S.dice, S.coins, is_legal("reroll") }, { { 1, 3 }, { 6, 3 }, false })
end)

scenario("one die is rerolled as one, and a kept roll pays", function()
  give(1, { station = 1, radio = 1 })
  give(2, { radio = 1 })
  force(1, 5, 1)
  play("roll")
  play("reroll")
  expect(S.dice, { 5 })
  play("pass")
  play("roll")
  play("keep")
  expect(S.coins, { 4, 4 })
end)

scenario("doubles with a park give a whole turn, which can earn another", function()
  give(1, { station = 1, park = 1 })
  for _, dice in ipairs({ { 4, 4 }, { 6, 6 }, { 3, 4 } }) do
    expect({ asked(), legal() }, { 1, { "roll", "roll two" } })
    force(unpack(dice))
    play("roll two")
    play("buy", "ranch")
  end
  expect({ asked(), towns.copies(1, "ranch") }, { 2, 3 })
end)

scenario("a park built after the doubles gives no turn", function()
  S.coins[1] = 16
  give(1, { station = 1 })
  force(4, 4)
  play("roll two")
  play("build", "park")
  expect(asked(), 2)
end)

for _, case in ipairs({ { rolls = { 4, 4, 3, 4 }, next = 2 }, { rolls = { 3, 4, 4, 4 }, next = 1 } }) do
  scenario("only the final roll's doubles count: " .. table.concat(case.rolls, " "), function()
    give(1, { station = 1, park = 1, radio = 1 })
    force(unpack(case.rolls))
    play("roll two")
    play("reroll")
    play("pass")
    expect(asked(), case.next)
  end)
end

scenario("the swap follows income, and moves no purple card or landmark", function()
  give(1, { business = 1, stadium = 1 })
  give(2, { bakery = 0, mine = 2, tv = 1, mall = 1 })
  force(6)
  play("roll")
  expect(S.coins, { 5, 1 })
  expect(legal(), { "swap wheat 2 mine", "swap bakery 2 wheat", "swap bakery 2 mine", "pass" })
  play("swap", "wheat", 2, "mine")
  expect({ towns.copies(1, "wheat"), towns.copies(1, "mine") }, { 0, 1 })
  expect({ towns.copies(2, "wheat"), towns.copies(2, "mine") }, { 2, 1 })
  expect({ asked(), legal("swap"), is_legal("buy", "ranch") }, { 1, {}, true })
end)

scenario("the swap may be declined, and is not offered on another's 6", function()
  give(1, { business = 1 })
  force(6, 6)
  play("roll")
  play("pass")
  expect({ asked(), S.copies[1]:sum() }, { 1, 3 })
  play("pass")
  play("roll")
  expect({ asked(), legal("swap") }, { 2, {} })
end)

-- The seat being asked builds its fourth landmark, and has that many coins left.
local function finish(coins_left)
  local seat = asked()
  S.coins[seat] = 22 + coins_left
  give(seat, { station = 1, mall = 1, park = 1 })
  force(4, 4)
  play("roll two")
  play("build", "radio")
end

scenario("a finisher takes no extra turn, but earns until the round ends", { players = 3 }, function()
  finish(0)
  expect(asked(), 2)
  S.coins[2] = 50
  force(1, 1)
  for _ = 2, 3 do
    play("roll")
    play("pass")
  end
  expect({ S.coins[1], winners() }, { 2, { 1 } })
end)

scenario("the richest finisher wins", { players = 3 }, function()
  finish(1)
  finish(2)
  finish(0)
  expect(winners(), { 2 })
end)

scenario("finishers with equal coins share the win", { players = 3 }, function()
  finish(1)
  finish(0)
  finish(1)
  expect(winners(), { 1, 3 })
end)

scenario("with the instant ending, the first finisher wins at once", { set = { ending = "instant" } }, function()
  finish(0)
  expect(winners(), { 1 })
end)

scenario("the default bot plays a match to its end", function()
  while asked() do play_bot("builder") end
  expect(towns.is_complete(winners()[1]), true)
end)
