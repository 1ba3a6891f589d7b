local staging = require("rithmomachia.tests.staging")
local stage, move = staging.stage, staging.move

local HEADINGS = "side shape value cell (row,column) alive "

local function expect_within(words, part)
  if not words:find(part, 1, true) then expect(words, part, "a part of the answer") end
end

scenario("an id's side, shape, value and location, and the assault that stands from the start", function()
  expect(ask("piece 29"), HEADINGS .. "id 29 White triangle 72 b12 (11,1) yes "
    .. "id 29 aims (ranged) at id 13 (triangle 12 on b5) "
    .. "id 29 is aimed at (ranged) by id 13 (triangle 12 on b5)")
  expect(ask("at b12"), ask("piece 29"))
  expect(ask("at a1"), "a1 is empty.")
end)

scenario("a captured piece or tier has location -1", function()
  stage { [31] = { 5, 5 }, [11] = { 3, 7 } }
  move({ 5, 5 }, { 4, 6 })
  expect(ask("piece 56"), HEADINGS .. "id 56 Black triangle tier 36 - -1 no "
    .. "It aims at nothing, and nothing aims at it.")
  expect_within(ask("pieces"), "id 11 Black pyramid 154 h4 (3,7) yes id 12 Black triangle 16 - -1 no")
  expect_within(ask("pieces"), "id 58 Black square tier 64 h4 (3,7) yes")
end)

scenario("melee lists whatever is touched, and ranged only what an assault fits", function()
  stage { [47] = { 8, 3 }, [2] = { 5, 3 }, [20] = { 9, 4 }, [19] = { 13, 3 }, [18] = { 8, 7 } }
  expect(ask("piece 47"), HEADINGS .. "id 47 White square 25 d9 (8,3) yes "
    .. "id 47 aims (melee) at id 2 (square 225 on d6) "
    .. "id 47 is aimed at (melee) by id 2 (square 225 on d6), id 20 (circle 3 on e10) "
    .. "id 47 aims (ranged) at id 19 (triangle 100 on d14) "
    .. "id 47 is aimed at (ranged) by id 19 (triangle 100 on d14)")
end)

scenario("tiers aim and are aimed at under their own ids", function()
  stage { [24] = { 4, 6 }, [11] = { 3, 7 } }
  S.tiers[2] = { 54, 58 }
  expect_within(ask("piece 24"),
    "id 24 aims (melee) at id 11 (pyramid 80 on h4), id 54 (tier 16 on h4), id 58 (tier 64 on h4) "
      .. "id 24 is aimed at (melee) by id 11 (pyramid 80 on h4), id 54 (tier 16 on h4)")
  expect_within(ask("at h4"), "id 54 aims (melee) at id 24 (circle 8 on g5)")
end)

scenario("the view shows side, shape, value, what was won and the remaining tiers", function()
  stage { [31] = { 5, 5 }, [11] = { 3, 7 } }
  move({ 5, 5 }, { 4, 6 })
  expect_within(shown(), "◆154 ○36")
  expect_within(shown(), "1-8 0 0 ●16 ▲25 ■49 ■64")
  expect_within(shown(), "9-16 0 36 fallen")
end)
