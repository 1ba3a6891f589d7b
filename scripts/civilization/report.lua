-- The statistics of each turn, the two leaders, and the end of a run.

local rules = require("civilization.rules")
local world = require("civilization.world")
local S = world.S

local report = {}

local function military_standing(seat)
  local count, strength = 0, 0
  for _, at in ipairs(S.roster) do
    if S.unit_owner[at] == seat then
      count, strength = count + 1, strength + rules.UNITS[S.unit[at]].power + S.health[at]
    end
  end
  return count, strength
end

local function economic_standing(seat) return S.civs[seat].buildings, S.civs[seat].stock.gold end

-- The set of seats that are best by the first result of `standing`, and then by the second.
local function best_by(standing)
  local leaders, best, best_tiebreak = {}, -1, -1
  for _, seat in ipairs(S.living) do
    local value, tiebreak = standing(seat)
    if value > best or value == best and tiebreak > best_tiebreak then
      leaders, best, best_tiebreak = {}, value, tiebreak
    end
    if value == best and tiebreak == best_tiebreak then leaders[seat] = true end
  end
  return leaders
end

function report.leaders() return best_by(military_standing), best_by(economic_standing) end

-- Names a set of leaders, as in "A C".
function report.marks(leaders)
  local marks = {}
  for _, seat in ipairs(S.living) do
    if leaders[seat] then table.insert(marks, rules.MARKS[seat]) end
  end
  return table.concat(marks, " ")
end

local function append(row, values)
  for _, value in ipairs(values) do table.insert(row, value) end
end

local columns = { "turn", "years", "civilisation", "seat", "age", "cells" }
for _, biome in ipairs(rules.BIOME) do table.insert(columns, biome .. " %") end
table.insert(columns, "gold")
append(columns, rules.GOODS)
for _, kind in ipairs(rules.UNIT) do table.insert(columns, kind .. "s") end
append(columns, { "buildings", "military leader", "economic leader" })

local add_civilisation = statistic("civilisations", columns)
local add_world = statistic("world", {
  "turn", "years", "living", "founded", "wars", "battles", "razed", "conquered", "died of age",
})

-- How many of some cells have each value of a layer.
local function census(layer, cells)
  local counts = {}
  for _, at in ipairs(cells) do counts[layer[at]] = (counts[layer[at]] or 0) + 1 end
  return counts
end

local function report_civilisation(seat, military_leader, economic_leader)
  local civ, territory, army = S.civs[seat], world.territory(seat), {}
  for _, at in ipairs(S.roster) do
    if S.unit_owner[at] == seat then table.insert(army, at) end
  end
  local biomes, kinds = census(S.biome, territory), census(S.unit, army)
  local age = (S.turn - civ.founded_in) * rules.YEARS_A_TURN

  local row = { S.turn, S.turn * rules.YEARS_A_TURN, civ.number, rules.MARKS[seat], age, #territory }
  for _, biome in ipairs(rules.BIOME) do
    table.insert(row, math.floor(1000 * (biomes[biome] or 0) / #territory + 0.5) / 10)
  end
  table.insert(row, civ.stock.gold)
  for _, good in ipairs(rules.GOODS) do table.insert(row, civ.stock[good]) end
  for _, kind in ipairs(rules.UNIT) do table.insert(row, kinds[kind] or 0) end
  append(row, { civ.buildings, military_leader and "yes" or "no", economic_leader and "yes" or "no" })
  add_civilisation(unpack(row))
end

action("end the turn", {
  auto = true,
  quiet = true,
  apply = function()
    local military, economic = report.leaders()
    for _, seat in ipairs(S.living) do report_civilisation(seat, military[seat], economic[seat]) end
    local totals = S.totals
    add_world(S.turn, S.turn * rules.YEARS_A_TURN, #S.living,
      totals.founded, totals.wars, totals.battles, totals.razed, totals.conquered, totals.aged)
    S.turn, S.mover = S.turn + 1, 0
  end,
})

test("turn limit", function() return rules.turns > 0 and S.turn > rules.turns end)

score(function(seat)
  local military, economic = report.leaders()
  return (military[seat] or economic[seat]) and 1 or 0
end)

return report
