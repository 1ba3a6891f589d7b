-- Income as the published game orders it: red cards, then blue and green, then purple, one copy at a time
-- and straight into the coins. It shares no table or function with the game, so that each checks the other.

local published = {}

-- Towns map the names of cards and landmarks to counts. Changes `coins` in place.
function published.income(towns, coins, roller, total, victim)
  local own = towns[roller]

  local function take(from, to, amount)
    amount = math.min(amount, coins[from])
    coins[from], coins[to] = coins[from] - amount, coins[to] + amount
  end

  local owner = roller
  for _ = 2, #towns do
    owner = owner == 1 and #towns or owner - 1
    local town = towns[owner]
    if total == 3 then
      for _ = 1, town.cafe do take(roller, owner, 1 + town.mall) end
    elseif total == 9 or total == 10 then
      for _ = 1, town.restaurant do take(roller, owner, 2 + town.mall) end
    end
  end

  for seat, town in ipairs(towns) do
    local blue = { town.wheat, town.ranch, [5] = town.forest, [9] = 5 * town.mine, [10] = 3 * town.orchard }
    coins[seat] = coins[seat] + (blue[total] or 0)
  end

  local bakeries, markets = own.bakery * (1 + own.mall), own.market * 2 * (own.wheat + own.orchard)
  local green = {
    [2] = bakeries,
    [3] = bakeries,
    [4] = own.store * (3 + own.mall),
    [7] = own.cheese * 3 * own.ranch,
    [8] = own.furniture * 3 * (own.forest + own.mine),
    [11] = markets,
    [12] = markets,
  }
  coins[roller] = coins[roller] + (green[total] or 0)

  if total == 6 then
    for seat = 1, #towns do
      if seat ~= roller and own.stadium == 1 then take(seat, roller, 2) end
    end
    if own.tv == 1 then take(victim, roller, 5) end
  end
end

return published
