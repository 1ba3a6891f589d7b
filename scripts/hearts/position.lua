-- The state, and what always holds of it.

local pack = require("hearts.pack")

local CARD = pack.CARD

-- How many seats clockwise the cards travel, hand after hand.
local PASS_DISTANCES = { 1, 3, 2, 0 }
local DIRECTIONS = { "to the left", "across", "to the right" } -- by distance

local S = state {
  hand_number = int(0),
  deck = deck(hidden(CARD)),
  hand = per_seat(list(13, private(CARD))),
  passing = per_seat(list(3, private(CARD))),
  leader = owner(), -- nobody until the cards have been passed
  trick = list(4, CARD), -- from the leader's card on
  gone = list(#CARD, CARD), -- the cards of this hand's finished tricks
  hearts_broken = bool(false),
  points = per_seat(int(0)),
  total = per_seat(int(0)),
  -- What an attentive player remembers of this hand. Passed cards are noted by number, as they lie elsewhere.
  passed = per_seat(list(3, private(range(1, #CARD)))),
  lacks = per_seat(per_name(pack.SUITS, bool(false))),
}

local function pass_distance() return PASS_DISTANCES[(S.hand_number - 1) % #PASS_DISTANCES + 1] end

invariant("each card is in one place", function()
  local places, seen, count = { S.deck, S.trick, S.gone }, {}, 0
  for seat = 1, players do
    table.insert(places, S.hand[seat])
    table.insert(places, S.passing[seat])
  end
  for _, place in ipairs(places) do
    for _, card in ipairs(place) do
      if seen[card] then return false end
      seen[card], count = true, count + 1
    end
  end
  return count == #CARD
end)

invariant("the points taken are those of the cards gone", function() return S.points:sum() == pack.points(S.gone) end)

return { state = S, pass_distance = pass_distance, DIRECTIONS = DIRECTIONS }
