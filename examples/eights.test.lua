local function position(top, ...)
  S.pile, S.suit = { top }, top:sub(-1)
  for seat, hand in ipairs({ ... }) do S.hand[seat] = hand end
end

scenario("match suit or rank, or play an eight", function()
  position("5H", { "5C", "9H", "8S", "KD" })
  expect(legal(), { "play 5C", "play 9H", "play 8S" })
end)

scenario("an eight names a suit", function()
  position("5H", { "8S", "KD" }, { "3S", "3D" })
  play("play 8S")
  play("suit D")
  expect(legal(), { "play 3D" })
end)

scenario("a two makes the next seat draw two", function()
  position("5H", { "2H", "KD" }, { "3S" })
  play("play 2H")
  expect(#S.hand[2], 3)
  expect(asked(), 3)
end)

scenario("a queen skips", { players = 4 }, function()
  position("5H", { "QH", "KD" })
  play("play QH")
  expect(asked(), 3)
end)

scenario("an ace reverses", { players = 5 }, function()
  position("5H", { "AH", "KD" })
  play("play AH")
  expect(asked(), 5)
end)

scenario("the discards are reshuffled", function()
  position("5H", { "KD" })
  S.stock, S.pile = {}, { "3C", "4C", "5H" }
  play("draw")
  expect(S.pile, { "5H" })
  expect(#S.stock, 1)
end)

scenario("penalties", { set = { limit = 50 } }, function()
  position("5H", { "6H" }, { "8C", "KD" }, { "AS" })
  play("play 6H")
  expect(scores(), { 0, -60, -1 })
  expect(winners(), { 1 })
end)
