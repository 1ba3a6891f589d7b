local stage = require("civilization.tests.stage")
local world = require("civilization.world")
local S, at = world.S, stage.at

scenario("the default world has four civilisations on 12 x 12, each a lone fortress", function()
  expect({ #S.biome, players, S.living:copy() }, { 144, 18, { 1, 2, 3, 4 } })
  expect({ S.owner:count(0), S.building:count("fortress"), #S.roster }, { 140, 4, 0 })
  expect(S.civs[4].stock, { gold = 5, food = 5, wood = 5, stone = 5, metal = 5, luxury = 5, technical = 5 })
  expect({ world.capital(1), world.capital(4) }, { "Ӝїvnoї", "Órlohrád" })
  S.civs[4].number = 10
  expect(world.capital(4), "Ӝїvnoї")
end)

scenario("the smallest map holds two", { set = { size = 4 } }, function()
  expect({ #S.biome, players, #S.living }, { 16, 2, 2 })
end)

scenario("the largest map holds 72", { set = { size = 24, civilisations = 72 } }, function()
  expect({ #S.biome, S.building:count("fortress") }, { 576, 72 })
end)

scenario("fortresses keep their distance where there is room", { set = { size = 24, civilisations = 6 } }, function()
  for a = 1, 6 do
    for b = 1, a - 1 do expect(S.biome:distance(S.civs[a].fortress, S.civs[b].fortress) >= 6, true) end
  end
end)

stage.scenario("a civilisation plays 20 turns plus its offset, and dies as the next begins", {}, function()
  S.civs[1].life_offset, S.civs[2].life_offset = -3, 3
  for _ = 1, 16 do stage.finish_turn() end
  expect({ S.turn, asked() }, { 17, 1 })
  stage.finish_turn()
  expect(messages(), { "After 255 years, civilisation 1 (A) dies of age." })
  for _ = 18, 22 do stage.finish_turn() end
  expect({ S.turn, S.civs[2].number }, { 23, 2 })
  stage.finish_turn()
  expect(messages()[1], "After 345 years, civilisation 2 (B) dies of age.")
end)

stage.scenario("a new lifespan applies to the living, who keep their offsets", {}, function()
  S.civs[2].life_offset = 1
  stage.finish_turn()
  set_option("lifespan", 2)
  stage.finish_turn()
  expect(S.living, { 2 })
end)

stage.scenario("the shortest life is one turn, and an empty world is settled afresh", { lifespan = 1 }, function()
  S.civs[2].life_offset = -3
  play("done")
  expect(asked(), 2)
  play("done")
  expect({ S.turn, asked(), S.civs[1].number, S.civs[2].number }, { 3, 1, 3, 4 })
end)

local function leave_ruins()
  S.civs[1].life_offset = -20
  stage.biome("water", "a2")
  for _, name in ipairs { "a2", "b1", "c1", "d1" } do stage.own(1, name, "farm") end
  stage.own(1, "b2")
  stage.unit(1, "b1", "warrior")
  stage.unit(2, "d1", "warrior")
end

-- The odds of 1 : 2 : 4 share out a roll of 7.
for drawn, successors in ipairs { 0, 1, 1, 2, 2, 2, 2 } do
  stage.scenario("a death leaves successors by the odds: roll " .. drawn, {}, function()
    leave_ruins()
    force(drawn)
    stage.finish_turn()
    expect({ #S.living, S.building:count("farm"), S.owner:count(0) }, { 1 + successors, 0, 35 - successors })
    expect(S.roster, { at("d1") })
  end)
end

stage.scenario("successors rise on built land free of foreign units, and act next turn by number", {}, function()
  leave_ruins()
  force(7)
  stage.finish_turn()
  expect({ S.building[at("b1")], S.building[at("c1")] }, { "fortress", "fortress" })
  expect({ S.civs[1].number, S.civs[3].number, S.civs[1].stock.gold }, { 3, 4, 5 })
  play("done")
  play("wait")
  expect({ S.turn, asked() }, { 3, 2 })
  play("done")
  play("wait")
  expect(asked(), 1)
end)

stage.scenario("too few sites mean fewer successors", {}, function()
  S.civs[1].life_offset = -20
  stage.own(1, "b1", "farm")
  force(7)
  stage.finish_turn()
  expect(#S.living, 2)
end)

scenario("successors cannot outnumber the seats", { set = { size = 4 } }, function()
  S.biome:fill("meadow")
  for place = 1, 16 do
    if S.owner[place] == 0 then
      world.claim(1, place)
      world.add_building(place, "farm")
    end
  end
  S.civs[1].life_offset = -20
  force(7)
  stage.finish_turn()
  expect(S.living, { 2, 1 })
end)
