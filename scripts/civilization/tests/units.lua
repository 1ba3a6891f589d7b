-- luacheck: read globals play expect legal asked is_legal force messages

local stage = require("civilization.tests.stage")
local S, at = require("civilization.world").S, stage.at

stage.scenario("units act once each, oldest first, and friends swap", {}, function()
  stage.unit(1, "c3", "mage")
  stage.unit(1, "b3", "warrior")
  play("done")
  expect(legal(), { "step c2", "step b3", "step d3", "step c4", "wait" })
  play("step", "b3")
  expect({ S.unit[at("b3")], S.unit[at("c3")], S.active }, { "mage", "warrior", at("c3") })
  play("wait")
  expect(asked(), 2)
end)

stage.scenario("the map does not wrap, and no step or swap grounds a ship", {}, function()
  stage.biome("water", "f2", "f3")
  stage.unit(1, "f2", "ship")
  stage.unit(1, "e2", "warrior")
  play("done")
  expect(legal("step"), { "step f3" })
  play("wait")
  expect(is_legal("step", "f2"), false)
end)

stage.scenario("a survivor strikes back, and the attacker stays out", {}, function()
  stage.unit(1, "c3", "warrior")
  stage.unit(2, "d3", "warrior")
  play("done")
  play("step", "d3")
  expect({ S.health[at("c3")], S.health[at("d3")], S.unit_owner[at("d3")] }, { 2, 2, 2 })
end)

stage.scenario("striking back can kill", {}, function()
  stage.unit(1, "c3", "warrior")
  stage.unit(2, "d3", "machine")
  play("done")
  play("step", "d3")
  expect({ S.roster:copy(), S.health[at("d3")] }, { { at("d3") }, 6 })
end)

for act, place in pairs { step = "d3", attack = "c3" } do
  stage.scenario("only a winner that was entering moves in: " .. act, {}, function()
    stage.unit(1, "c3", "machine")
    stage.unit(2, "d3", "warrior")
    play("done")
    play(act, "d3")
    expect({ S.roster:copy(), S.health[at(place)] }, { { at(place) }, 8 })
  end)
end

stage.scenario("range is counted in steps, and limits striking back", {}, function()
  stage.unit(1, "c3", "archer")
  stage.unit(2, "d4", "machine")
  stage.unit(2, "e4", "warrior")
  play("done")
  expect(legal("attack"), { "attack d4" })
  play("attack", "d4")
  expect({ S.health[at("c3")], S.health[at("d4")] }, { 5, 5 })
end)

stage.scenario("a land unit at sea neither attacks nor strikes back", {}, function()
  stage.biome("ocean", "c3")
  stage.unit(1, "c3", "machine")
  stage.unit(2, "d3", "warrior")
  play("done")
  expect({ legal("attack"), is_legal("step", "d3") }, { {}, false })
  play("wait")
  play("done")
  play("attack", "c3")
  expect({ S.health[at("c3")], S.health[at("d3")] }, { 6, 4 })
end)

stage.scenario("a fortress takes 1 off each blow at its own unit", {}, function()
  stage.unit(1, "a1", "warrior")
  stage.unit(2, "b1", "warrior")
  play("done")
  play("attack", "b1")
  expect({ S.health[at("a1")], S.health[at("b1")] }, { 3, 2 })
end)

stage.scenario("waiting heals only at home, up to full health", {}, function()
  stage.unit(1, "a1", "warrior", 3)
  stage.unit(1, "c3", "warrior", 3)
  for _ = 1, 2 do
    stage.finish_turn()
    expect({ S.health[at("a1")], S.health[at("c3")] }, { 4, 3 })
  end
end)

stage.scenario("conquest takes a turn each to enter, raze, remove the border and expand", {}, function()
  stage.own(2, "d3", "farm")
  stage.unit(1, "c3", "warrior")
  for _, act in ipairs { "step", "raze", "unclaim" } do
    expect(is_legal("expand", "d3"), false)
    play("done")
    expect({ is_legal("raze"), is_legal("unclaim") }, { act == "raze", act == "unclaim" })
    if act == "step" then play("step", "d3") else play(act) end
    stage.finish_turn()
  end
  play("expand", "d3")
  expect({ S.owner[at("d3")], S.civs[2].buildings, S.civs[2].makers.food }, { 1, 1, 0 })
end)

stage.scenario("losing the fortress is death, and the successor waits for the next turn", {}, function()
  stage.own(2, "e6", "farm")
  stage.unit(2, "e5", "machine")
  stage.unit(1, "f6", "warrior")
  play("done")
  force(2)
  play("raze")
  expect(messages(), {
    "Orshaў falls: civilisation 1 (A) conquers civilisation 2 (B).",
    "Чelyagяad is founded at e6, the capital of civilisation 3 (B).",
  })
  expect({ S.turn, asked(), S.owner[at("f6")], S.roster:copy() }, { 2, 1, 0, { at("f6") } })
end)
