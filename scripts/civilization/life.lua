-- The map, and the founding and death of civilisations.

local rules = require("civilization.rules")
local world = require("civilization.world")
local S = world.S

local life = {}

local function random_biome()
  local percent = roll(100)
  for _, biome in ipairs(rules.BIOME) do
    percent = percent - rules.BIOMES[biome].share
    if percent <= 0 then return biome end
  end
end

local function land_cells()
  local land = {}
  for at = 1, rules.cells do
    if not world.is_sea(at) then table.insert(land, at) end
  end
  return land
end

-- The new civilisation takes the first empty seat, and first acts in the turn after `turn`.
local function found(at, turn)
  local seat = 1
  while S.civs[seat].number ~= 0 do seat = seat + 1 end
  world.tally("founded")
  S.living:add(seat)

  local civ = S.civs[seat]
  civ.number, civ.founded_in, civ.fortress = S.totals.founded, turn, at
  civ.life_offset = roll(2 * rules.lifespan_spread + 1) - rules.lifespan_spread - 1
  civ.stock.gold = rules.start_gold
  for _, good in ipairs(rules.GOODS) do civ.stock[good] = rules.start_goods end
  S.owner[at], S.gained_in[at] = seat, turn
  world.add_building(at, "fortress")
  say("%s is founded at %s, the capital of %s.", world.capital(seat), S.biome:name(at), world.title(seat))
end

-- Founds civilisations on random sites that are far enough from every fortress, or else as far as can be.
local function settle(sites, count, turn)
  local room = {}
  for i = 1, #sites do room[i] = rules.spacing end
  local function keep_away_from(seat)
    local fortress = S.civs[seat].fortress
    for i, at in ipairs(sites) do room[i] = math.min(room[i], S.biome:distance(at, fortress)) end
  end
  for _, seat in ipairs(S.living) do keep_away_from(seat) end

  for _ = 1, count do
    local best, most_room = {}, 1
    for i, at in ipairs(sites) do
      if room[i] > most_room then best, most_room = {}, room[i] end
      if room[i] == most_room then table.insert(best, at) end
    end
    found(best[roll(#best)], turn)
    keep_away_from(S.living:last())
  end
end

setup(function()
  repeat
    for at = 1, rules.cells do S.biome[at], S.deposit[at] = random_biome(), roll(100) <= rules.deposits end
  until #land_cells() >= rules.civilisations
  settle(land_cells(), rules.civilisations, 0)
end)

local function random_successor_count()
  local none, one, two = unpack(rules.successor_odds)
  local drawn = roll(none + one + two)
  return drawn <= none and 0 or drawn <= none + one and 1 or 2
end

-- Wipes a civilisation off the map. Up to two successors rise where its buildings stood.
function life.fall(seat)
  for i = #S.roster, 1, -1 do
    if S.unit_owner[S.roster[i]] == seat then world.remove_unit(S.roster[i]) end
  end
  local ruins = {}
  for _, at in ipairs(world.territory(seat)) do
    local kind = S.building[at]
    if kind and kind ~= "fortress" and not world.is_sea(at) and not S.unit[at] then table.insert(ruins, at) end
    S.owner[at], S.building[at] = 0, nil
  end
  S.civs[seat] = {}
  S.living:remove(seat)
  settle(ruins, math.min(random_successor_count(), #ruins, players - #S.living), S.turn)
end

local function turns_played(seat) return S.turn - S.civs[seat].founded_in - 1 end

seats("civilisations", function() return S.living:copy() end)

-- Since the turn began, the seat may have been emptied by conquest, or passed to a successor.
test("may act", function(seat) return S.civs[seat].number ~= 0 and turns_played(seat) >= 0 end)

-- Everybody plays at least one turn, so even the shortest lifespan leaves decisions to be made.
test("too old", function(seat)
  return turns_played(seat) >= math.max(1, rules.lifespan() + S.civs[seat].life_offset)
end)

action("die", {
  auto = true,
  quiet = true,
  apply = function(seat)
    say("After %d years, %s dies of age.", turns_played(seat) * rules.YEARS_A_TURN, world.title(seat))
    world.tally("aged")
    life.fall(seat)
  end,
})

test("nobody left", function() return #S.living == 0 end)

action("settle afresh", {
  auto = true,
  quiet = true,
  apply = function()
    say("The world is empty, and is settled afresh.")
    settle(land_cells(), rules.civilisations, S.turn)
  end,
})

return life
