local staging = require("rithmomachia.tests.staging")
local stage, move = staging.stage, staging.move

-- White's move from a staged position must give this winner, or let play go on. Black has a piece to move.
local function example(name, placed, from, to, winner)
  scenario(name, function()
    stage(placed)
    S.board[S.board:cell(8, 15)] = 3
    move(from, to)
    if winner then expect(winners(), { winner }) else expect(asked(), 2) end
  end)
end

scenario("2, 4 and 6 in a line in the enemy half win", function()
  stage { [27] = { 5, 1 }, [26] = { 5, 3 }, [25] = { 6, 4 }, [11] = { 15, 0 } }
  move({ 6, 4 }, { 5, 5 })
  expect(scores(), { 1, 0 })
  expect(messages(), {
    "White has three pieces in arithmetic progression in the enemy half: "
      .. "circle 2 on b6, circle 4 on d6 and circle 6 on f6.",
  })
end)

example("the order and the spacing are free",
  { [26] = { 5, 0 }, [27] = { 5, 1 }, [25] = { 6, 6 } }, { 6, 6 }, { 5, 7 }, 1)

example("a geometric right angle wins", { [27] = { 1, 3 }, [26] = { 5, 3 }, [24] = { 6, 4 } }, { 6, 4 }, { 5, 5 }, 1)

example("a harmonic diagonal wins", { [35] = { 1, 5 }, [43] = { 3, 3 }, [42] = { 8, 1 } }, { 8, 1 }, { 5, 1 }, 1)

example("a diagonal right angle does not win",
  { [27] = { 5, 1 }, [26] = { 3, 3 }, [25] = { 6, 4 } }, { 6, 4 }, { 5, 5 })

example("a straight and a diagonal neighbour do not win",
  { [27] = { 3, 1 }, [26] = { 3, 3 }, [25] = { 6, 4 } }, { 6, 4 }, { 5, 5 })

example("all three must be in the enemy half",
  { [27] = { 3, 3 }, [26] = { 5, 3 }, [25] = { 9, 4 } }, { 9, 4 }, { 8, 3 })

example("a piece in between spoils the line",
  { [27] = { 5, 1 }, [2] = { 5, 2 }, [26] = { 5, 3 }, [25] = { 6, 4 } }, { 6, 4 }, { 5, 5 })

example("equal values are no progression", { [26] = { 5, 1 }, [37] = { 5, 3 }, [33] = { 6, 4 } }, { 6, 4 }, { 5, 5 })

example("a pyramid counts as one tier", { [27] = { 5, 1 }, [37] = { 5, 3 }, [25] = { 6, 4 } }, { 6, 4 }, { 5, 5 }, 1)

-- Worn down to 9 + 25, it stands between 4 and 64.
scenario("a pyramid counts as its total", function()
  stage { [33] = { 5, 1 }, [37] = { 5, 3 }, [30] = { 6, 4 }, [3] = { 14, 7 } }
  S.tiers[1] = { 50, 52 }
  move({ 6, 4 }, { 5, 5 })
  expect(winners(), { 1 })
end)

example("a capture can open the winning line",
  { [27] = { 5, 1 }, [12] = { 5, 2 }, [26] = { 5, 3 }, [25] = { 5, 5 }, [32] = { 7, 2 } }, { 7, 2 }, { 6, 1 }, 1)

example("a move that opens the enemy's line loses",
  { [20] = { 10, 0 }, [21] = { 10, 1 }, [30] = { 10, 2 }, [22] = { 10, 3 } }, { 10, 2 }, { 9, 3 }, 2)

example("when both have a progression, the mover wins", {
  [20] = { 8, 1 }, [21] = { 8, 2 }, [25] = { 8, 4 }, [22] = { 8, 6 }, [27] = { 7, 0 }, [26] = { 7, 3 },
}, { 8, 4 }, { 7, 5 }, 1)

scenario("a side with no legal move loses", function()
  stage { [24] = { 15, 0 }, [20] = { 0, 0 }, [30] = { 1, 1 } }
  move({ 15, 0 }, { 14, 1 })
  expect(winners(), { 1 })
  expect(messages(), { "Black has no legal move, and loses." })
end)

scenario("a side that can only jump plays on", function()
  stage { [24] = { 15, 0 }, [18] = { 0, 0 }, [44] = { 0, 1 }, [45] = { 1, 0 } }
  move({ 15, 0 }, { 14, 1 })
  expect(staging.destinations({ 0, 0 }), { "c2", "b3" })
end)

scenario("the game is drawn after 1000 plies", function()
  stage { [30] = { 15, 0 }, [20] = { 0, 7 } }
  for _ = 1, 250 do
    move({ 15, 0 }, { 14, 1 })
    move({ 0, 7 }, { 1, 6 })
    move({ 14, 1 }, { 15, 0 })
    move({ 1, 6 }, { 0, 7 })
  end
  expect(scores(), { 0, 0 })
  expect(messages(), { "Nobody has won after 1000 plies." })
end)

-- One side meets a 9 with a 9, having taken so much before.
local function threshold(name, set, side, before, wins)
  scenario(name, { set = set }, function()
    stage { [35] = { 9, 2 }, [14] = side == 1 and { 5, 2 } or { 7, 0 }, [24] = { 15, 0 }, [3] = { 0, 7 } }
    S.taken[side] = before
    if side == 1 then
      move({ 9, 2 }, { 7, 2 })
    else
      move({ 15, 0 }, { 14, 1 })
      move({ 7, 0 }, { 8, 1 })
    end
    expect(S.taken[side].value, (before.value or 0) + 9)
    if wins then expect(winners(), { side }) else expect(asked(), 3 - side) end
  end)
end

threshold("by default no amount taken wins", {}, 1, { pieces = 20, value = 1500 }, false)
threshold("14 pieces do not win", { win_by_pieces = true }, 1, { pieces = 13, value = 1500 }, false)
threshold("15 pieces win", { win_by_pieces = true }, 2, { pieces = 14 }, true)
threshold("a value of 1314 does not win for White", { win_by_value = true }, 1, { pieces = 20, value = 1305 }, false)
threshold("a value of 1315 wins for White", { win_by_value = true }, 1, { value = 1306 }, true)
threshold("a value of 983 does not win for Black", { win_by_value = true }, 2, { value = 974 }, false)
threshold("a value of 984 wins for Black", { win_by_value = true }, 2, { value = 975 }, true)
