scenario("a dropper takes the lowest lot and half of the bid back", { players = 3 }, function()
  S.lots = { 4, 17, 29 }
  play("raise", 3)
  play("raise", 4)
  play("drop")
  play("drop")
  expect(S.hand[3], { 4 })
  expect(S.hand[1], { 17 })
  expect(S.money, { 16, 14, 18 })
  expect(asked(), 2, "the winner opens")
end)

scenario("a poor player can only drop", { players = 3 }, function()
  S.money[2] = 3
  play("raise", 3)
  expect(legal(), { "drop" })
end)

scenario("the highest lot takes the highest cheque", { players = 3 }, function()
  while #S.cheques == 0 do play("drop") end
  S.hand = { { 5, 1 }, { 30, 2 }, { 12, 3 } }
  S.cheques = { 1, 8, 15 }
  play(3, "sell", 12)
  play(1, "sell", 5)
  expect(asked(), 2)
  play(2, "sell", 30)
  expect(S.money, { 19, 33, 26 })
end)
