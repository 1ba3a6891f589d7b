-- Replaces the board by these pieces, keyed by the names of their cells.
local function position(pieces)
  for at = 1, #S.board do S.board[at] = pieces[S.board:name(at)] or "." end
end

scenario("a man must jump if it can, but never backward", function()
  position { d5 = "w", h7 = "w", c4 = "b", e6 = "b" }
  expect(legal(), { "jump d5 b3" })
end)

scenario("a chain stays with its piece, one decision a jump", function()
  position { b7 = "w", h7 = "w", c6 = "b", g6 = "b", c4 = "b", e4 = "b" }
  play("jump", "b7", "d5")
  expect(legal(), { "jump d5 b3", "jump d5 f3" })
  play("jump", "d5", "b3")
  expect(asked(), 2)
end)

scenario("crowning ends the turn, and the king may jump backward in the next", function()
  position { b3 = "w", c2 = "b", e2 = "b", a4 = "b" }
  play("jump", "b3", "d1")
  play("step", "a4", "b5")
  expect(legal(), { "jump d1 f3" })
  play("jump", "d1", "f3")
end)

scenario("a seat that cannot move loses", function()
  position { a6 = "b", c8 = "w", a8 = "w" }
  play("step", "a8", "b7")
  expect(scores(), { 1, -1 })
end)

scenario("the fortieth step draws, even if it blocks the opponent", function()
  position { a6 = "b", c8 = "w", a8 = "w" }
  S.steps = 39
  play("step", "a8", "b7")
  expect(scores(), { 0, 0 })
end)
