local stage = require("civilization.tests.stage")
local S = require("civilization.world").S

local function says(text, words) expect(text:find(words, 1, true) ~= nil, true, words .. " in " .. text) end

stage.scenario("the larger army and the most buildings both win at the limit", { turns = 1 }, function()
  stage.unit(1, "c3", "machine")
  stage.own(1, "b1", "farm")
  stage.unit(2, "e4", "warrior")
  stage.unit(2, "e5", "warrior")
  S.civs[2].stock.gold = 100
  says(shown(), "Largest army: B. Most buildings: A.")
  stage.finish_turn()
  expect(winners(), { 1, 2 })
end)

stage.scenario("ties go by strength and by gold", { turns = 1 }, function()
  stage.unit(1, "c3", "warrior", 3)
  stage.unit(2, "e4", "warrior")
  S.civs[2].stock.gold = 6
  stage.finish_turn()
  expect(winners(), { 2 })
end)

stage.scenario("remaining ties are shared", { turns = 2 }, function()
  stage.finish_turn()
  stage.finish_turn()
  says(shown(), "Year 30. Largest army: A B. Most buildings: A B.")
  expect(scores(), { 1, 1, 0, 0 })
end)

stage.scenario("the map tells a unit's owner from its cell's, and look tells the rest", {}, function()
  stage.own(2, "d3", "farm")
  stage.own(2, "d4", "farm")
  stage.unit(1, "d3", "machine", 6)
  stage.unit(2, "d4", "archer")
  stage.unit(2, "b2", "mage")
  for _, drawn in ipairs { "A!x", "Bfa", "B>g", "A#" } do says(shown(), drawn) end
  says(ask("look d3"), "d3: meadow, a deposit, farm, held by civilisation 2 (B)")
  says(ask("look d3"), "A's machine at d3 (power 5, health 6 of 8, range 1)")
  says(ask("costs"), "bought for 2 gold")
end)
