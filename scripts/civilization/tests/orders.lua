local stage = require("civilization.tests.stage")
local S, at = require("civilization.world").S, stage.at

stage.scenario("expand, build and produce take a turn each", {}, function()
  local stock = S.civs[1].stock
  expect(legal("expand"), { "expand b1", "expand a2" })
  play("expand", "b1")
  expect({ stock.gold, legal("expand"), legal("build") }, { 5, { "expand a2" }, {} })
  stage.finish_turn()
  play("build", "farm", "b1")
  expect({ stock.gold, stock.wood, stock.stone, stock.food }, { 4, 4, 4, 5 })
  expect(legal("build"), {})
  stage.finish_turn()
  expect({ stock.gold, stock.food }, { 6, 6 })
end)

stage.scenario("a turn has three orders", {}, function()
  play("expand", "b1")
  play("expand", "a2")
  expect(asked(), 1)
  play("recruit", "warrior")
  expect(asked(), 2, "and the recruit does not act yet")
end)

stage.scenario("expansion avoids rivals and their units, and reaches under one's own", {}, function()
  stage.own(2, "b1")
  stage.unit(2, "a2", "warrior")
  stage.unit(1, "d4", "warrior")
  expect(legal("expand"), { "expand d4" })
end)

stage.scenario("a building needs its biome and a deposit", {}, function()
  for name, biome in pairs {
    b1 = "meadow", c1 = "forest", d1 = "mountains", e1 = "wasteland", f1 = "tundra", a2 = "water", b2 = "ocean",
    c2 = "forest",
  } do
    stage.biome(biome, name)
    stage.own(1, name)
  end
  S.deposit[at("c2")] = false
  expect(legal("build"), {
    "build farm b1", "build farm a2", "build farm b2", "build sawmill c1", "build mine d1", "build quarry d1",
    "build manufactory e1", "build manufactory f1", "build factory e1", "build factory f1",
  })
end)

stage.scenario("each building yields gold and its good, unless an enemy stands on it", {
  gold_output = 2, goods_output = 3, start_gold = 0, start_goods = 0,
}, function()
  for i, kind in ipairs { "farm", "sawmill", "mine", "quarry", "manufactory", "factory" } do
    stage.own(2, "c" .. i, kind)
  end
  stage.own(2, "d1", "farm")
  stage.unit(1, "d1", "warrior")
  stage.unit(2, "c1", "warrior")
  play("done")
  play("wait")
  expect(S.civs[2].stock, { gold = 14, food = 3, wood = 3, stone = 3, metal = 3, luxury = 3, technical = 3 })
end)

stage.scenario("a missing good costs 2 gold, but only if one cannot make it", {}, function()
  local stock = S.civs[1].stock
  stage.own(1, "b1")
  stage.own(1, "c1")
  stock.gold, stock.wood, stock.stone = 5, 0, 0
  expect(legal("build"), {})
  stock.gold = 6
  play("build", "farm", "b1")
  expect({ stock.gold, stock.wood, stock.stone }, { 0, 0, 0 })
  stock.gold = 100
  stage.own(1, "a2", "sawmill")
  expect(legal("build"), {})
end)

for _, case in ipairs {
  { "warrior", { gold = 5, food = 4, wood = 4, stone = 5, metal = 4, luxury = 5, technical = 5 } },
  { "archer", { gold = 4, food = 4, wood = 3, stone = 5, metal = 4, luxury = 5, technical = 5 } },
  { "mage", { gold = 3, food = 4, wood = 5, stone = 5, metal = 4, luxury = 3, technical = 5 } },
  { "machine", { gold = 1, food = 4, wood = 5, stone = 5, metal = 3, luxury = 5, technical = 3 } },
} do
  stage.scenario("the cost of a recruit: " .. case[1], {}, function()
    play("recruit", case[1])
    expect({ S.unit[at("a1")], S.civs[1].stock }, case)
  end)
end

stage.scenario("a ship is launched beside the fortress, as the turn's one recruit", {}, function()
  stage.biome("water", "b1", "c1")
  expect({ legal("launch"), is_legal("recruit", "ship") }, { { "launch b1" }, false })
  play("launch", "b1")
  expect(S.civs[1].stock, { gold = 1, food = 4, wood = 3, stone = 5, metal = 5, luxury = 5, technical = 3 })
  expect(legal("recruit"), {})
end)

stage.scenario("an occupied fortress raises no land unit", {}, function()
  stage.unit(1, "a1", "warrior")
  expect(legal("recruit"), {})
end)
