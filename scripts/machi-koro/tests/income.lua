local give = require("machi-koro.tests.staging").give
local published = require("machi-koro.tests.published")

local function roll_one(die)
  force(die)
  play("roll")
end

local function roll_two(first, second)
  give(asked(), { station = 1 })
  force(first, second)
  play("roll two")
end

scenario("the roller pays the previous seat first, and earns afterwards", { players = 3 }, function()
  S.coins = { 1, 0, 0 }
  give(1, { bakery = 2 })
  give(2, { cafe = 1 })
  give(3, { cafe = 1 })
  roll_one(3)
  expect(S.coins, { 2, 0, 1 })
  expect(messages(), {
    "The die shows 3.",
    "Seat 1 pays 1 to Seat 3 (Café).",
    "Seat 1 can pay 0 of 1 to Seat 2 (Café).",
    "Seat 1 earns 2 (Bakery).",
  })
end)

scenario("the roller pays the extra coin of a red card's mall", { players = 3 }, function()
  S.coins = { 4, 0, 0 }
  give(1, { orchard = 1 })
  give(2, { restaurant = 1 })
  give(3, { restaurant = 1, mall = 1 })
  roll_two(4, 6)
  expect(S.coins, { 3, 1, 3 })
end)

scenario("the Stadium and the TV Station take what there is", { players = 3 }, function()
  S.coins = { 0, 1, 6 }
  give(1, { stadium = 1, tv = 1 })
  roll_one(6)
  play("charge", 3)
  expect(S.coins, { 7, 0, 0 })
  expect(messages(), {
    "Seat 2 can pay 1 of 2 to Seat 1 (Stadium).",
    "Seat 3 pays 2 to Seat 1 (Stadium).",
    "Seat 3 can pay 4 of 5 to Seat 1 (TV Station).",
  })
end)

scenario("each factory counts every gear", function()
  S.coins = { 0, 0 }
  give(1, { furniture = 2, forest = 2, mine = 1 })
  roll_two(3, 5)
  expect(S.coins, { 18, 0 })
end)

scenario("only the sum of two dice counts", function()
  roll_two(1, 3)
  expect(S.coins, { 3, 3 })
end)

scenario("the TV Station must name an opponent, who may be penniless", { players = 3 }, function()
  S.coins = { 0, 0, 9 }
  give(1, { tv = 1 })
  roll_one(6)
  expect(legal(), { "charge 2", "charge 3" })
  play("charge", 2)
  expect(S.coins, { 0, 0, 9 })
end)

local MOST_COPIES = {
  { "wheat", 3 }, { "ranch", 3 }, { "bakery", 3 }, { "cafe", 3 }, { "store", 3 }, { "forest", 3 },
  { "stadium", 1 }, { "tv", 1 }, { "business", 1 }, { "cheese", 3 }, { "furniture", 3 }, { "mine", 3 },
  { "restaurant", 3 }, { "orchard", 3 }, { "market", 3 }, { "mall", 1 },
}

local function up_to(most) return random(most + 1) - 1 end

local function compare_one_turn(total)
  local towns, coins, roller = {}, {}, asked()
  for seat = 1, players do
    -- Few coins, so that debtors often run short.
    towns[seat], coins[seat] = {}, up_to(12)
    for _, limit in ipairs(MOST_COPIES) do towns[seat][limit[1]] = up_to(limit[2]) end
    give(seat, towns[seat])
  end
  S.coins = coins
  local victim = seat_after(roller, random(players - 1))
  published.income(towns, coins, roller, total, victim)

  if total <= 6 then roll_one(total) else roll_two(6, total - 6) end
  if is_legal("charge", victim) then play("charge", victim) end
  expect(S.coins, coins, "seat " .. roller .. " rolls " .. total)
  expect(S.reserve:count(0), players)
  while asked() == roller do play("pass") end
end

for seat_count = 2, 4 do
  scenario("two passes equal the published order in random towns of " .. seat_count, { players = seat_count },
    function()
      for _ = 1, 25 do
        for total = 1, 12 do
          for _ = 1, players do compare_one_turn(total) end
        end
      end
    end)
end
