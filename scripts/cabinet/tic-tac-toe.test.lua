scenario("the cabinet's game is tic-tac-toe itself", function()
  for _, at in ipairs({ "a1", "b1", "a2", "b2", "a3" }) do play("place", at) end
  expect(winners(), { 1 })
end)
