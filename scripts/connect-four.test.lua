scenario("a disc that fills the gap in a line wins", function()
  for _, column in ipairs({ 1, 1, 2, 2, 4, 4, 3 }) do play("drop", column) end
  expect(winners(), { 1 })
end)

scenario("a full column takes no disc", function()
  for _ = 1, 6 do play("drop", 4) end
  expect(is_legal("drop", 4), false)
  expect(#legal(), 6)
end)
