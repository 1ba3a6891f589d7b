-- Poker hands in the Skat deck, where the ace is only high.

local CARD = cards { ranks = { "7", "8", "9", "10", "J", "Q", "K", "A" }, suits = { "C", "S", "H", "D" } }
local RANKS = 8

local CATEGORIES = {
  "a high card", "one pair", "two pair", "three of a kind", "a straight",
  "a flush", "a full house", "four of a kind", "a straight flush",
}
local HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH = 1, 2, 3, 4, 5, 6, 7, 8, 9

-- How many cards there are of each rank, in one suit or in all.
local function count_ranks(hand, suit)
  local counts = { 0, 0, 0, 0, 0, 0, 0, 0 }
  for _, card in ipairs(hand) do
    if suit == nil or CARD:suit(card) == suit then
      local rank = CARD:rank(card)
      counts[rank] = counts[rank] + 1
    end
  end
  return counts
end

-- Of at most seven cards, any flush has one among the first three.
local function flush_suit(hand)
  for first = 1, #hand - 4 do
    local suit, length = CARD:suit(hand[first]), 0
    for i = first, #hand do
      if CARD:suit(hand[i]) == suit then length = length + 1 end
    end
    if length >= 5 then return suit end
  end
  return nil
end

-- The highest rank held so many times, other than one; or 0.
local function highest(counts, times, except)
  for rank = RANKS, 1, -1 do
    if counts[rank] >= times and rank ~= except then return rank end
  end
  return 0
end

local function straight_top(counts)
  local run = 0
  for rank = RANKS, 1, -1 do
    run = counts[rank] > 0 and run + 1 or 0
    if run == 5 then return rank + 4 end
  end
  return 0
end

-- A strength's decimal digits are the category, the two ranks that make the hand, and five places for kickers.
local function pack(category, first, second, counts, kickers)
  local value, place = ((category * 10 + first) * 10 + second) * 100000, 10000
  for rank = RANKS, 1, -1 do
    if kickers > 0 and counts[rank] > 0 and rank ~= first and rank ~= second then
      value, place, kickers = value + rank * place, place / 10, kickers - 1
    end
  end
  return value
end

-- The strength of the best five of five to seven cards. A better hand has a higher number.
local function strength(hand)
  local counts, suit = count_ranks(hand), flush_suit(hand)
  if suit then
    -- Seven cards with a flush leave too few for a full house or four of a kind.
    local suited = count_ranks(hand, suit)
    local top = straight_top(suited)
    if top > 0 then return pack(STRAIGHT_FLUSH, top, 0, suited, 0) end
    return pack(FLUSH, 0, 0, suited, 5)
  end
  local four, three, top = highest(counts, 4), highest(counts, 3), straight_top(counts)
  local pair = highest(counts, 2, three)
  if four > 0 then return pack(FOUR, four, 0, counts, 1) end
  if three > 0 and pair > 0 then return pack(FULL_HOUSE, three, pair, counts, 0) end
  if top > 0 then return pack(STRAIGHT, top, 0, counts, 0) end
  if three > 0 then return pack(THREE, three, 0, counts, 2) end
  if pair == 0 then return pack(HIGH_CARD, 0, 0, counts, 5) end
  local second_pair = highest(counts, 2, pair)
  if second_pair > 0 then return pack(TWO_PAIR, pair, second_pair, counts, 1) end
  return pack(PAIR, pair, 0, counts, 3)
end

local function category(hand_strength) return CATEGORIES[math.floor(hand_strength / 10000000)] end

return { CARD = CARD, strength = strength, category = category }
