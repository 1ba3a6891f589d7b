scenario("a long sowing skips the house that it came from", function()
  S.houses = { 12, 0, 0, 0, 0, 0, 4, 4, 4, 4, 4, 4 }
  play("sow", 1)
  expect(S.houses, { 0, 2, 1, 1, 1, 1, 5, 5, 5, 5, 5, 5 })
end)

scenario("twos and threes are captured backwards, on the other side only", function()
  S.houses = { 0, 0, 0, 0, 3, 1, 1, 2, 4, 0, 0, 0 }
  play("sow", 5)
  expect(S.captured, { 5, 0 })
end)

scenario("a grand slam captures nothing", function()
  S.houses = { 1, 0, 0, 0, 0, 2, 1, 2, 0, 0, 0, 0 }
  play("sow", 6)
  expect(S.captured, { 0, 0 })
end)

scenario("a starving opponent must be fed", function()
  S.houses = { 5, 0, 4, 0, 1, 1, 0, 0, 0, 0, 0, 0 }
  expect(legal(), { "sow 3", "sow 6" })
end)

scenario("a seat that cannot feed keeps its seeds", function()
  S.houses, S.captured = { 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0 }, { 23, 23 }
  play("sow", 6)
  expect(scores(), { 23, 25 })
end)

scenario("a repeated position ends the game, and each side keeps its seeds", function()
  S.houses, S.captured = { 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1 }, { 23, 23 }
  S.history = { { mover = 1, houses = S.houses } }
  for _ = 1, 12 do play_bot("random") end -- two lone seeds chase each other once around the board
  expect(scores(), { 24, 24 })
end)
