scenario("the brief's tree stops as soon as a line is made", function()
  for _, at in ipairs({ "a1", "a2", "b1", "b2", "c1" }) do play("Поставить символ", at) end
  expect(winners(), { 1 })
end)
