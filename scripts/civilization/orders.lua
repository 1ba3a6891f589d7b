-- Production, and the orders that spend it.

local rules = require("civilization.rules")
local world = require("civilization.world")
local S, NEIGHBOURS, is_rival = world.S, world.NEIGHBOURS, world.is_rival

local orders = {}

-- Returns the gold to pay, with missing goods bought; the number of goods taken from the stock; and
-- whether the order must wait for a good that the civilisation makes, and so may not buy.
function orders.quote(seat, cost)
  local civ = S.civs[seat]
  local gold, taken, must_wait = cost.gold, 0, false
  for good, needed in pairs(cost.goods) do
    local missing = math.max(0, needed - civ.stock[good])
    if civ.makers[good] == 0 then
      gold, taken = gold + missing * rules.price, taken + needed - missing
    else
      taken, must_wait = taken + needed, must_wait or missing > 0
    end
  end
  return gold, taken, must_wait
end

local function can_pay(seat, cost)
  local gold, _, must_wait = orders.quote(seat, cost)
  return not must_wait and gold <= S.civs[seat].stock.gold
end

local function spend_order(seat, cost)
  local stock = S.civs[seat].stock
  stock.gold = stock.gold - orders.quote(seat, cost)
  for good, needed in pairs(cost.goods) do stock[good] = math.max(0, stock[good] - needed) end
  S.orders_left = S.orders_left - 1
end

-- Whether a rival's cell or unit touches the territory.
local function is_threatened(seat, territory)
  for _, at in ipairs(territory) do
    if is_rival(S.unit_owner[at], seat) then return true end
    for _, beside in ipairs(NEIGHBOURS[at]) do
      if is_rival(S.owner[beside], seat) or is_rival(S.unit_owner[beside], seat) then return true end
    end
  end
  return false
end

action("produce", {
  auto = true,
  quiet = true,
  apply = function(seat)
    local civ, territory = S.civs[seat], world.territory(seat)
    local stock = civ.stock
    for _, at in ipairs(territory) do
      local kind = S.building[at]
      if kind and not is_rival(S.unit_owner[at], seat) then
        local good = rules.PRODUCT[kind]
        stock.gold = stock.gold + rules.gold_output
        if good then stock[good] = stock[good] + rules.goods_output end
      end
    end
    local at_war = is_threatened(seat, territory)
    if at_war and not civ.at_war then world.tally("wars") end
    civ.at_war, S.mover, S.orders_left = at_war, seat, rules.orders
  end,
})

action("expand", {
  help = "claim a free cell beside your borders, or under your unit",
  quiet = true,
  args = { world.CELL },
  moves = function(seat)
    if not can_pay(seat, rules.EXPANSION_COST) then return end
    local reached = {}
    for _, at in ipairs(world.territory(seat)) do
      if S.gained_in[at] < S.turn then
        for _, beside in ipairs(NEIGHBOURS[at]) do
          -- Cells with units are left to the loop below.
          if not reached[beside] and S.owner[beside] == 0 and not S.unit[beside] then offer(beside) end
          reached[beside] = true
        end
      end
    end
    for _, at in ipairs(S.roster) do
      if S.unit_owner[at] == seat and S.owner[at] == 0 then offer(at) end
    end
  end,
  apply = function(seat, at)
    spend_order(seat, rules.EXPANSION_COST)
    world.claim(seat, at)
  end,
})

action("build", {
  help = "build on a deposit that you have held since an earlier turn",
  quiet = true,
  args = { rules.BUILDING, world.CELL },
  moves = function(seat)
    if not can_pay(seat, rules.BUILDING_COST) then return end
    for _, at in ipairs(world.territory(seat)) do
      if not S.building[at] and S.deposit[at] and S.gained_in[at] < S.turn then
        for _, kind in ipairs(rules.BIOMES[S.biome[at]].buildings) do offer(kind, at) end
      end
    end
  end,
  apply = function(seat, kind, at)
    spend_order(seat, rules.BUILDING_COST)
    world.add_building(at, kind)
  end,
})

local function can_recruit(seat, kind)
  return S.civs[seat].recruited_in < S.turn and can_pay(seat, rules.UNITS[kind])
end

local function recruit(seat, kind, at)
  spend_order(seat, rules.UNITS[kind])
  world.add_unit(seat, at, kind)
  S.civs[seat].recruited_in = S.turn
end

action("recruit", {
  help = "raise a land unit in your empty fortress",
  quiet = true,
  args = { rules.UNIT },
  moves = function(seat)
    if S.unit[S.civs[seat].fortress] then return end
    for _, kind in ipairs(rules.UNIT) do
      if kind ~= "ship" and can_recruit(seat, kind) then offer(kind) end
    end
  end,
  apply = function(seat, kind) recruit(seat, kind, S.civs[seat].fortress) end,
})

action("launch", {
  help = "recruit a ship, on the sea beside your fortress",
  quiet = true,
  args = { world.CELL },
  moves = function(seat)
    for _, at in ipairs(NEIGHBOURS[S.civs[seat].fortress]) do
      if world.is_sea(at) and not S.unit[at] and can_recruit(seat, "ship") then offer(at) end
    end
  end,
  apply = function(seat, at) recruit(seat, "ship", at) end,
})

action("done", {
  help = "give no more orders this turn",
  quiet = true,
  apply = function() S.orders_left = 0 end,
})

test("no order left", function() return S.orders_left == 0 end)

return orders
