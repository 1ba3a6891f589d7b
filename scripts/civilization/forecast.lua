-- The bot's search through one unit's next actions. A bot cannot write the state, so a `future`
-- notes what the unit has done on the way, and each note is taken back after use.

local rules = require("civilization.rules")
local units = require("civilization.units")
local world = require("civilization.world")
local S, UNITS, WORTH, is_rival = world.S, rules.UNITS, rules.WORTH, world.is_rival

-- A gain counts a shade less for each turn it waits. Otherwise "wait, then raze" would tie with
-- "raze", and a unit could put it off for ever.
local LATER = 0.999

local forecast = { LATER = LATER }

function forecast.strength_worth(seat) return S.civs[seat].at_war and WORTH.strength or 0 end

-- By cell, `wounds` is the damage done to the unit there, and `ruin` the steps of conquest taken.
function forecast.begin(seat, kind) return { seat = seat, kind = kind, wounds = {}, ruin = {} } end

local function follow_up(future, at, health, turns)
  return turns > 1 and LATER * forecast.best(future, at, health, turns - 1) or 0
end

-- The strength that a blow takes from a unit: its power goes with the last of its health.
local function strength_lost(kind, health, damage)
  return damage < health and damage or health + UNITS[kind].power
end

-- The gain from attacking, and whether it is greater when a winner moves in.
local function attack_gain(future, at, health, turns, target, target_health)
  local seat, kind, wounds = future.seat, future.kind, future.wounds
  local dealt, taken = units.blows(seat, kind, at, target, target_health)
  local gain = forecast.strength_worth(S.unit_owner[target]) * strength_lost(S.unit[target], target_health, dealt)
    - forecast.strength_worth(seat) * strength_lost(kind, health, taken)
  if taken >= health then return gain, false end

  local before = wounds[target]
  wounds[target] = (before or 0) + dealt
  local staying, entering = follow_up(future, at, health - taken, turns), 0
  if dealt >= target_health and S.biome:distance(at, target) == 1 and units.can_stand(kind, target) then
    entering = follow_up(future, target, health, turns)
  end
  wounds[target] = before
  return gain + math.max(staying, entering), entering > staying
end

-- The gain and name of what is best done without leaving a cell: the next step of conquest, or rest.
local function staying_gain(future, at, health, turns)
  local seat, ruin = future.seat, future.ruin
  if is_rival(S.owner[at], seat) then
    local building, done = S.building[at], ruin[at] or 0
    local steps_left = (building and 2 or 1) - done
    if steps_left > 0 then
      local gain, act = WORTH.cell, "unclaim"
      if steps_left == 2 then gain, act = building == "fortress" and WORTH.fortress or WORTH.building, "raze" end
      ruin[at] = done + 1
      gain = gain + follow_up(future, at, health, turns)
      ruin[at] = done
      return gain, act
    end
  end
  local healed = units.healing(seat, future.kind, at, health)
  if healed == 0 then return 0, "wait" end
  return healed * forecast.strength_worth(seat) + follow_up(future, at, health + healed, turns), "wait"
end

-- Returns the best gain of a unit within some turns, and the action and cell that it begins with.
-- Friends are never pushed aside: two units that want one cell would swap for ever.
function forecast.best(future, at, health, turns)
  local seat, kind = future.seat, future.kind
  local best, best_act = staying_gain(future, at, health, turns)
  local best_at = at

  if units.can_fight(kind, at) then
    for _, target in ipairs(world.WITHIN[UNITS[kind].range][at]) do
      local holder = S.unit_owner[target]
      local left = holder ~= 0 and holder ~= seat and S.health[target] - (future.wounds[target] or 0) or 0
      if left > 0 then
        local gain, enters = attack_gain(future, at, health, turns, target, left)
        if gain > best or gain == best and target < best_at then
          best, best_act, best_at = gain, enters and "step" or "attack", target
        end
      end
    end
  end

  -- A step gains nothing by itself, so it is no use as the last action.
  if turns > 1 then
    for _, to in ipairs(world.NEIGHBOURS[at]) do
      local is_empty = to == S.active or S.health[to] <= (future.wounds[to] or 0)
      if is_empty and units.can_stand(kind, to) then
        local gain = follow_up(future, to, health, turns)
        if gain > best or gain == best and to < best_at then best, best_act, best_at = gain, "step", to end
      end
    end
  end
  return best, best_act, best_at
end

return forecast
