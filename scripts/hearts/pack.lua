-- The 52 cards, and what can be said of them without looking at the game.

local SUITS = { "C", "D", "S", "H" }
local CARD = cards {
  ranks = { "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A" },
  suits = SUITS,
}

local SUIT, RANK, POINTS = {}, {}, {}
local OF_SUIT, NOT_HEARTS, HARMLESS = { C = {}, D = {}, S = {}, H = {} }, {}, {} -- sets of cards

for _, card in ipairs(CARD) do
  local suit = CARD:suit(card)
  SUIT[card], RANK[card] = suit, CARD:rank(card)
  POINTS[card] = card == "QS" and 13 or suit == "H" and 1 or 0
  OF_SUIT[suit][card], NOT_HEARTS[card], HARMLESS[card] = true, suit ~= "H", POINTS[card] == 0
end

local pack = {
  CARD = CARD, SUITS = enum(SUITS), SUIT = SUIT, RANK = RANK, POINTS = POINTS,
  OF_SUIT = OF_SUIT, NOT_HEARTS = NOT_HEARTS, HARMLESS = HARMLESS,
}

-- The card that is winning a trick: the highest of the suit led.
function pack.best(trick)
  local best = trick[1]
  for _, card in ipairs(trick) do
    if SUIT[card] == SUIT[best] and RANK[card] > RANK[best] then best = card end
  end
  return best
end

function pack.points(pile)
  local points = 0
  for _, card in ipairs(pile) do points = points + POINTS[card] end
  return points
end

return pack
