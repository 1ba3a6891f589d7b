scenario("the attackers have forty opening moves", function()
  expect(#legal(), 40)
end)

scenario("a piece is captured between two enemies", function()
  S.board = { b2 = "A", c2 = "D", d1 = "A", f6 = "K" }
  play("move d1 d2")
  expect(S.board["c2"], nil)
end)

scenario("a corner helps to capture", function()
  S.board = { b1 = "D", c3 = "A", f6 = "K" }
  play("move c3 c1")
  expect(S.board["b1"], nil)
end)

scenario("so does the empty throne", function()
  S.board = { d3 = "D", a2 = "A", f6 = "K" }
  play("move a2 d2")
  expect(S.board["d3"], nil)
end)

scenario("two attackers do not take the king on his throne", function()
  S.board = { d4 = "K", c4 = "A", e1 = "A" }
  play("move e1 e4")
  expect(S.board["d4"], "K")
end)

scenario("the king escapes", function()
  S.board = { a3 = "K", f6 = "A" }
  play("move f6 f5")
  play("move a3 a1")
  expect(winners(), { 2 })
end)

scenario("a side with no move loses", function()
  S.board = { d1 = "K", c1 = "D", b1 = "A", e1 = "A", d2 = "A", c5 = "A" }
  play("move c5 c2")
  expect(winners(), { 1 })
end)

scenario("it is a draw after 200 moves", function()
  S.moves = 199
  play("move d1 c1")
  expect(winners(), {})
end)
