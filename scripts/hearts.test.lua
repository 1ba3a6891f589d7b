local function split(text)
  local words = {}
  for word in text:gmatch("%S+") do table.insert(words, word) end
  return words
end

local function set_hands(...)
  for seat, hand in ipairs({ ... }) do S.hand[seat] = split(hand) end
end

local function play_cards(text)
  for _, card in ipairs(split(text)) do play("play", card) end
end

local function expect_playable(text)
  local wanted = split(text)
  for i, card in ipairs(wanted) do wanted[i] = "play " .. card end
  expect(legal(), wanted)
end

-- Sets the hands that the seats hold once the cards have been passed to the left.
local function begin_with(...)
  local hands = { ... }
  for seat = 1, 4 do hands[seat] = split(hands[seat]) end
  for seat = 1, 4 do
    local dealt, receiver = { unpack(hands[seat]) }, hands[seat % 4 + 1]
    for i = 1, 3 do dealt[i] = receiver[i] end
    S.hand[seat] = dealt
  end
  for seat = 1, 4 do
    for i = 1, 3 do play(seat, "pass", hands[seat % 4 + 1][i]) end
  end
end

-- Seat 1 takes a harmless first trick, and leads the second from these hands.
local function second_trick(first, second, third, fourth)
  begin_with("5C 2D 3D", "2C 4D 5D", "3C 6D 7D", "4C 8D 9D")
  set_hands("5C " .. first, "2C " .. second, "3C " .. third, "4C " .. fourth)
  play_cards("2C 3C 4C 5C")
end

local function suit_of(suit) return (("2_ 3_ 4_ 5_ 6_ 7_ 8_ 9_ 10_ J_ Q_ K_ A_"):gsub("_", suit)) end

local function finish_hand()
  local hand = S.hand_number
  while asked() and S.hand_number == hand do play_bot("random") end
end

scenario("everybody is dealt thirteen cards, and passes at once", function()
  for seat = 1, 4 do expect(#S.hand[seat], 13) end
  expect({ asked() }, { 1, 2, 3, 4 })
  expect(#legal(3), 13)
end)

scenario("cards go left, right, across, nowhere, and left again", { set = { limit = 1000 } }, function()
  for _, receivers in ipairs({ { 2, 3, 4, 1 }, { 4, 1, 2, 3 }, { 3, 4, 1, 2 }, {}, { 2, 3, 4, 1 } }) do
    local dealt = S.hand:copy()
    for giver = #receivers, 1, -1 do
      for i = 1, 3 do play(giver, "pass", dealt[giver][i]) end
    end
    for giver = 1, 4 do
      for i, card in ipairs(dealt[giver]) do
        expect(S.hand[i <= 3 and receivers[giver] or giver]:has(card), true, card)
      end
    end
    expect_playable("2C")
    finish_hand()
  end
end)

scenario("a card is passed only once, and nothing arrives before all have chosen", function()
  local own, coming = S.hand[2][1], { unpack(S.hand[1]:copy(), 1, 3) }
  for _, card in ipairs(coming) do play(1, "pass", card) end
  play(2, "pass", own)
  expect(is_legal(2, "pass", own), false)
  expect(is_legal(2, "pass", coming[1]), false)
  expect({ asked() }, { 2, 3, 4 })
end)

scenario("whoever holds the two of clubs after the passing leads it", function()
  begin_with(suit_of("D"), suit_of("S"), suit_of("C"), suit_of("H"))
  expect(asked(), 3)
  expect_playable("2C")
  play_cards("2C")
  expect(asked(), 4)
end)

scenario("suit must be followed", function()
  second_trick("5S", "AD 2S KS 3H", "AC 9D QS", "AH")
  play_cards("5S")
  expect_playable("2S KS")
end)

scenario("a seat that cannot follow may play anything after the first trick", function()
  second_trick("5D", "AC QS 3H", "6D", "7D")
  play_cards("5D")
  expect_playable("AC QS 3H")
end)

scenario("no points may be thrown on the first trick", function()
  begin_with("2C 3C 4C", "AD QS KS 2H", "5C 6C 7C", "8C 9C 10C")
  play_cards("2C")
  expect_playable("AD KS")
end)

scenario("a hand of nothing but points may throw them on the first trick", function()
  begin_with("2C 3C 4C", "QS 2H AH", "5C 6C 7C", "8C 9C 10C")
  play_cards("2C")
  expect_playable("QS 2H AH")
end)

scenario("the highest card of the suit led takes the trick and its points, and leads", function()
  second_trick("9D 6C", "AH 7C", "10D 8C", "QS 9C")
  play_cards("9D AH 10D QS")
  expect(S.points, { 0, 0, 14, 0 })
  expect(asked(), 3)
end)

scenario("the ace is high", function()
  second_trick("KD 6C", "2D 7C", "3D 8C", "AD 9C")
  play_cards("KD 2D 3D AD")
  expect(asked(), 4)
end)

scenario("hearts may be led only once one has been played", function()
  second_trick("AD QS 2H", "3H 6C", "2D 7C", "3D 8C")
  expect_playable("AD QS")
  play_cards("AD 3H 2D 3D")
  expect_playable("QS 2H")
end)

scenario("the queen of spades does not break hearts", function()
  second_trick("AD KD 2H", "QS 6C", "2D 7C", "3D 8C")
  play_cards("AD QS 2D 3D")
  expect_playable("KD")
end)

scenario("a hand of nothing but hearts may lead one, which breaks them", function()
  second_trick("2H 3H", "AH 4H 6C", "2D 7C", "3D 8C")
  expect_playable("2H 3H")
  play_cards("2H AH 2D 3D")
  expect_playable("6C 4H")
end)

scenario("shooting the moon gives the others 26, and the next hand starts afresh", function()
  begin_with(suit_of("D"), suit_of("C"), suit_of("S"), suit_of("H"))
  finish_hand()
  expect(S.total, { 26, 0, 26, 26 })
  expect({ S.points, S.hearts_broken, #S.gone }, { { 0, 0, 0, 0 }, false, 0 })
end)

-- Seat 1 takes the first trick, and seat 2 the other twelve. Seat 4 has only hearts to throw.
local function play_one_point_short_of_the_moon()
  begin_with("AC 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD", "2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AD",
    suit_of("S"), suit_of("H"))
  finish_hand()
end

scenario("25 points are not the moon", function()
  play_one_point_short_of_the_moon()
  expect(S.total, { 1, 25, 0, 0 })
end)

scenario("the match goes on at 99", function()
  S.total = { 98, 0, 0, 0 }
  play_one_point_short_of_the_moon()
  expect(S.hand_number, 2)
end)

scenario("the match ends after the hand in which a total reaches 100, and the lowest wins", function()
  S.total = { 99, 10, 40, 34 }
  play_one_point_short_of_the_moon()
  expect(scores(), { -100, -35, -40, -34 })
  expect(winners(), { 4 })
end)

scenario("the limit is an option, and equal totals share the win", { set = { limit = 25 } }, function()
  play_one_point_short_of_the_moon()
  expect(winners(), { 3, 4 })
end)

scenario("others see the size of a hand", function()
  local _, unseen = shown(1):gsub("%?", "")
  expect(unseen, 39)
end)

scenario("the default bot passes its worst cards", function()
  S.hand[1] = split("2C 3D AD QS AS 4H")
  expect({ play_bot(1, "cautious"), play_bot(1, "cautious"), play_bot(1, "cautious") },
    { "pass QS", "pass AS", "pass AD" })
end)

scenario("the default bot stays just under the winning card", function()
  second_trick("10D", "2D 9D KD", "3D", "4D")
  play_cards("10D")
  expect(play_bot("cautious"), "play 9D")
end)

scenario("a seat that cannot follow is known to lack the suit led", function()
  second_trick("2D 3S", "3D 4S", "5S 6S", "4D 7S")
  play_cards("2D 3D 5S")
  expect({ S.lacks[2].D, S.lacks[3].D, S.lacks[3].S }, { false, true, false })
end)
