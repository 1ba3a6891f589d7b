local stage = require("civilization.tests.stage")
local S, at = require("civilization.world").S, stage.at

local function bot() return play_bot("lookahead") end

stage.scenario("with no neighbour, the bot expands towards a resource and recruits nothing", {}, function()
  S.deposit[at("b1")] = false
  expect({ bot(), bot(), bot() }, { "expand a2", "expand b1", "done" })
end)

stage.scenario("ties go to the lowest row, then column", {}, function()
  stage.own(1, "d3", "farm")
  stage.own(2, "b1")
  expect({ bot(), bot(), bot() }, { "expand a2", "expand d2", "expand c3" })
end)

stage.scenario("it builds what it has fewer of", {}, function()
  stage.biome("mountains", "b1", "a2")
  stage.own(1, "b1")
  stage.own(1, "a2")
  expect({ bot(), bot() }, { "build quarry b1", "build mine a2" })
end)

stage.scenario("a rival at the border makes an army worth having", {}, function()
  stage.own(2, "b1")
  stage.finish_turn()
  expect(bot(), "recruit machine")
end)

stage.scenario("a unit passes a near building for a fortress that it can raze in three turns", {}, function()
  stage.own(2, "d5", "farm")
  stage.unit(1, "d6", "warrior")
  for _, move in ipairs { "step e6", "step f6", "raze" } do
    play("done")
    expect(bot(), move)
    if move ~= "raze" then stage.finish_turn() end
  end
end)

stage.scenario("it razes at once, though razing later would gain as much", {}, function()
  stage.own(2, "c3", "farm")
  stage.unit(1, "c3", "warrior")
  play("done")
  expect(bot(), "raze")
end)

stage.scenario("it takes a fight that it wins, and shuns one that it loses", {}, function()
  S.civs[1].at_war, S.civs[2].at_war = true, true
  stage.unit(1, "b3", "warrior")
  stage.unit(1, "e1", "mage")
  stage.unit(2, "a3", "machine")
  stage.unit(2, "f2", "warrior")
  play("done")
  expect({ bot(), bot() }, { "step c3", "attack f2" })
end)

stage.scenario("with nothing to gain a unit heads for the nearest rival cell, a ship by sea", {}, function()
  stage.biome("water", "a4", "a3", "b3", "c3", "c4", "c5", "c6")
  stage.own(2, "c6")
  stage.unit(1, "f1", "warrior")
  stage.unit(1, "a4", "ship")
  play("done")
  expect({ bot(), bot() }, { "step f2", "step a3" })
end)
