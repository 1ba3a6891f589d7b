-- What a unit can do: step, attack, raze, remove a border or wait.

local life = require("civilization.life")
local rules = require("civilization.rules")
local world = require("civilization.world")
local S, UNITS, is_rival, is_sea = world.S, rules.UNITS, world.is_rival, world.is_sea

local units = {}

-- These three take a unit's kind and place, not the unit, so that the bot can ask about the future.

function units.can_stand(kind, at) return kind ~= "ship" or is_sea(at) end

function units.can_fight(kind, at) return kind == "ship" or not is_sea(at) end

local function damage(kind, victim_seat, at)
  return UNITS[kind].power - (S.civs[victim_seat].fortress == at and rules.FORTRESS_ARMOUR or 0)
end

-- Returns the damage that an attack deals to a target with some health left, and the damage struck back.
function units.blows(seat, kind, from, target, target_health)
  local defender = S.unit[target]
  local dealt = damage(kind, S.unit_owner[target], target)
  local strikes_back = dealt < target_health and units.can_fight(defender, target)
    and S.biome:distance(from, target) <= UNITS[defender].range
  return dealt, strikes_back and damage(defender, seat, from) or 0
end

function units.healing(seat, kind, at, health)
  return S.owner[at] == seat and math.min(rules.HEALING, UNITS[kind].health - health) or 0
end

-- Such as "B's mage at c4".
function units.describe(at)
  return string.format("%s's %s at %s", rules.MARKS[S.unit_owner[at]], S.unit[at], S.biome:name(at))
end

local function wound(at, amount)
  S.health[at] = S.health[at] - amount
  if S.health[at] <= 0 then world.remove_unit(at) end
end

local function fight(seat, target)
  local from = S.active
  local dealt, taken = units.blows(seat, S.unit[from], from, target, S.health[target])
  local attacker, defender = units.describe(from), units.describe(target)
  wound(target, dealt)
  wound(from, taken)
  world.tally("battles")
  if not S.unit[target] then
    say("%s kills %s.", attacker, defender)
  elseif not S.unit[from] then
    say("%s hits %s for %d, and is killed.", attacker, defender, dealt)
  else
    say("%s hits %s for %d, and takes %d.", attacker, defender, dealt, taken)
  end
end

action("call up a unit", {
  auto = true,
  quiet = true,
  apply = function(seat)
    S.active = nil
    for _, at in ipairs(S.roster) do
      if S.unit_owner[at] == seat and S.acted_in[at] < S.turn then
        S.active, S.acted_in[at] = at, S.turn
        return
      end
    end
  end,
})

test("no unit left", function() return S.active == nil end)

local function can_step(seat, from, to)
  local kind, other = S.unit[from], S.unit[to]
  if not units.can_stand(kind, to) then return false end
  if is_rival(S.unit_owner[to], seat) then return units.can_fight(kind, from) end
  return not other or units.can_stand(other, from)
end

action("step", {
  help = "move the unit one cell: it swaps with a friend, and attacks an enemy",
  quiet = true,
  args = { world.CELL },
  moves = function(seat)
    for _, to in ipairs(world.NEIGHBOURS[S.active]) do
      if can_step(seat, S.active, to) then offer(to) end
    end
  end,
  apply = function(seat, to)
    if is_rival(S.unit_owner[to], seat) then fight(seat, to) end
    if not is_rival(S.unit_owner[to], seat) then world.move_unit(S.active, to) end
  end,
})

action("attack", {
  help = "strike an enemy within range, without moving",
  quiet = true,
  args = { world.CELL },
  moves = function(seat)
    local from = S.active
    if not units.can_fight(S.unit[from], from) then return end
    for _, target in ipairs(world.WITHIN[UNITS[S.unit[from]].range][from]) do
      if is_rival(S.unit_owner[target], seat) then offer(target) end
    end
  end,
  apply = fight,
})

action("raze", {
  help = "destroy the rival's building under the unit",
  quiet = true,
  moves = function(seat)
    if is_rival(S.owner[S.active], seat) and S.building[S.active] then offer() end
  end,
  apply = function(seat)
    local at = S.active
    local victim, kind = S.owner[at], S.building[at]
    if kind == "fortress" then
      say("%s falls: %s conquers %s.", world.capital(victim), world.title(seat), world.title(victim))
      world.tally("conquered")
      life.fall(victim)
    else
      say("%s razes %s's %s.", units.describe(at), rules.MARKS[victim], kind)
      world.tally("razed")
      world.remove_building(at)
    end
  end,
})

action("unclaim", {
  help = "remove the rival's border from the bare cell under the unit",
  quiet = true,
  moves = function(seat)
    if is_rival(S.owner[S.active], seat) and not S.building[S.active] then offer() end
  end,
  apply = function() S.owner[S.active] = 0 end,
})

action("wait", {
  help = "leave the unit where it is; inside your borders it heals",
  quiet = true,
  apply = function(seat)
    local at = S.active
    S.health[at] = S.health[at] + units.healing(seat, S.unit[at], at, S.health[at])
  end,
})

return units
