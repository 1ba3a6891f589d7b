scenario("a diagonal wins", function()
  for _, at in ipairs({ "a1", "b1", "b2", "c1", "c3" }) do play("place", at) end
  expect(winners(), { 1 })
end)

scenario("a full board without a line is a draw", function()
  S.board = { 1, 2, 1, 1, 2, 2, 2, 1, 0 }
  expect(legal(), { "place c3" })
  play("place", "c3")
  expect(winners(), {})
end)
