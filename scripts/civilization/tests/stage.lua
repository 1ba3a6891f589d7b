-- Sets up positions by hand: a 6 x 6 meadow, with A's fortress at a1 and B's at f6.

local world = require("civilization.world")

local stage = {}
local S = world.S

function stage.at(name) return S.biome:cell(name:byte(1) - ("a"):byte() + 1, tonumber(name:sub(2))) end

function stage.own(seat, name, building)
  local at = stage.at(name)
  S.owner[at], S.gained_in[at] = seat, 0
  if building then world.add_building(at, building) end
end

function stage.unit(seat, name, kind, health)
  local at = stage.at(name)
  world.add_unit(seat, at, kind)
  S.acted_in[at], S.health[at] = 0, health or S.health[at]
end

function stage.biome(biome, ...)
  for _, name in ipairs { ... } do S.biome[stage.at(name)] = biome end
end

-- The scenario begins at A's first order, with 6 gold and 5 of each good.
function stage.scenario(name, options, body)
  local set = { size = 6, civilisations = 2, lifespan_spread = 0 }
  for option, value in pairs(options) do set[option] = value end
  scenario(name, { set = set }, function()
    S.biome:fill("meadow")
    S.deposit:fill(true)
    S.owner:reset()
    S.building:reset()
    for seat, site in ipairs { "a1", "f6" } do
      S.civs[seat].fortress, S.civs[seat].buildings, S.civs[seat].at_war = stage.at(site), 0, false
      stage.own(seat, site, "fortress")
    end
    body()
  end)
end

-- Everybody idles until the next turn begins.
function stage.finish_turn()
  local turn = S.turn
  while S.turn == turn do play(S.active and "wait" or "done") end
end

return stage
