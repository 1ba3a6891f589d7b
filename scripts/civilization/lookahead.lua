-- The default bot. It scores a move by the best change in worth over three turns, following it up on
-- the same cell or with the same unit while everybody else stands still.

local orders = require("civilization.orders")
local rules = require("civilization.rules")
local forecast = require("civilization.forecast")
local units = require("civilization.units")
local world = require("civilization.world")
local S, WORTH, LATER = world.S, rules.WORTH, forecast.LATER

local HORIZON = 3

local function outlay(seat, cost)
  local gold, goods = orders.quote(seat, cost)
  return gold + goods
end

-- The gain from building with some turns still to come, in each of which the building produces.
local function building_gain(seat, turns_after)
  local produce = turns_after * (rules.gold_output + rules.goods_output)
  return WORTH.building - outlay(seat, rules.BUILDING_COST) + LATER * produce
end

-- What a new cell's deposit adds, if there will be gold to build on it in the next turn.
local function deposit_gain(seat)
  local civ = S.civs[seat]
  local gold_then = civ.stock.gold - rules.EXPANSION_COST.gold + civ.buildings * rules.gold_output
  if gold_then < orders.quote(seat, rules.BUILDING_COST) then return 0 end
  return LATER * math.max(0, building_gain(seat, HORIZON - 2))
end

local function recruit_gain(seat, kind, at)
  local unit = rules.UNITS[kind]
  local future = forecast.begin(seat, kind)
  return forecast.strength_worth(seat) * (unit.power + unit.health) - outlay(seat, unit)
    + LATER * forecast.best(future, at, unit.health, HORIZON - 1)
end

-- Of the two buildings that a cell may take, the one whose good has fewer makers.
local function scarcer_building(seat, at)
  local makers, kinds = S.civs[seat].makers, rules.BIOMES[S.biome[at]].buildings
  local first, last = kinds[1], kinds[#kinds]
  return makers[rules.PRODUCT[first]] < makers[rules.PRODUCT[last]] and first or last
end

local function choose_order(seat)
  local for_cell = WORTH.cell - outlay(seat, rules.EXPANSION_COST)
  local for_deposit, for_building = deposit_gain(seat), building_gain(seat, HORIZON - 1)
  local best, best_order, best_at, best_kind = 0, "done", 0, nil
  for order, first, second in legal_moves() do
    local gain, at, kind = 0, first, nil
    if order == "expand" then
      gain = for_cell + (S.deposit[at] and for_deposit or 0)
    elseif order == "build" then
      gain, at = for_building, second
    elseif order == "recruit" then
      kind, at = first, S.civs[seat].fortress
      gain = recruit_gain(seat, kind, at)
    elseif order == "launch" then
      gain = recruit_gain(seat, "ship", at)
    end
    if gain > best or gain > 0 and gain == best and at < best_at then
      best, best_order, best_at, best_kind = gain, order, at, kind
    end
  end
  if best_order == "build" then return "build", scarcer_building(seat, best_at), best_at end
  return best_order, best_kind or best_at
end

-- The first step of a shortest open path to a rival's cell, or nil.
local function step_towards_rival(seat, kind, from)
  local queue, first_step = { from }, { [from] = from }
  for _, at in ipairs(queue) do
    for _, to in ipairs(world.NEIGHBOURS[at]) do
      if not first_step[to] and not S.unit[to] and units.can_stand(kind, to) then
        first_step[to] = at == from and to or first_step[at]
        if world.is_rival(S.owner[to], seat) then return first_step[to] end
        queue[#queue + 1] = to
      end
    end
  end
end

local function choose_unit_action(seat, from)
  local kind = S.unit[from]
  local gain, act, target = forecast.best(forecast.begin(seat, kind), from, S.health[from], HORIZON)
  if gain > 0 then return act, target end
  local to = step_towards_rival(seat, kind, from)
  if to then return "step", to end
  return "wait"
end

bot("lookahead", {
  default = true,
  choose = function(seat)
    if S.active then return choose_unit_action(seat, S.active) end
    return choose_order(seat)
  end,
})
