local function play_all(...)
  for _, move in ipairs { ... } do play(move) end
end

scenario("the dealer may not make the bids add up", function()
  play_all("bid 1", "bid 1")
  expect(legal(), { "bid 0", "bid 2", "bid 3" })
end)

scenario("a seat follows suit, and a trump takes the trick", function()
  S.hand = { { "AH", "2C" }, { "3H", "4S" }, { "2S", "5D" } }
  S.turned = "KS"
  play_all("bid 0", "bid 0", "bid 0", "play AH")
  expect(legal(), { "play 3H" })
  play_all("play 3H", "play 2S")
  expect(S.won, { 0, 0, 1 })
  expect(asked(), 3)
end)

scenario("an exact bid scores 10 more", { players = 4, set = { hands = 1 } }, function()
  S.hand = { { "AH" }, { "3H" }, { "2S" }, { "KH" } }
  S.turned = "KC"
  play_all("bid 1", "bid 0", "bid 1", "bid 0", "play AH", "play 3H", "play 2S", "play KH")
  expect(scores(), { 11, 10, 0, 10 })
end)
