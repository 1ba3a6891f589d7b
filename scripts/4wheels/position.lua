-- The state, and the card that it puts in each window.

local discs = require("4wheels.discs")
local CARD = require("4wheels.poker").CARD

local start = option("discs", { default = "fixed", choices = { "fixed", "random" }, help = "how the discs begin" })

local HAND_SIZE = 5

local S = state {
  disc = per_name(discs.DISC, record {
    on = bool(false),
    clockwise = bool(true),
    notch = int(0), -- clockwise from home, never wrapped, so that a motor knows which way to go
    tenths = int(0), -- of a notch, travelled in this countdown
  }),
  left_locked = bool(false),
  right_locked = bool(false),
  tick = int(0), -- the one being steered, or 0 outside the countdown
  extra_steps = int(0), -- taken by the machine in search of a free card
  claiming = bool(false), -- from the end of the countdown until the cards are taken
  claimed = list(2, discs.WINDOW),
  free = deck(CARD),
  community = list(2, CARD),
  hand = per_seat(list(HAND_SIZE, CARD)),
}

setup(function()
  if start == "fixed" then return end
  for _, disc in ipairs(discs.DISC) do S.disc[disc].notch = roll(discs.NOTCHES) - 1 end
end)

local function card_in(window)
  local from = discs.SOURCES[window]
  return discs.symbol(from.rank, from.rank_slot, S.disc[from.rank].notch)
    .. discs.symbol(from.suit, from.suit_slot, S.disc[from.suit].notch)
end

-- Where a disc is now, in notches, part way through a countdown too.
local function angle(name)
  local disc = S.disc[name]
  return disc.notch + (disc.clockwise and disc.tenths or -disc.tenths) / 10
end

local COUNTDOWN = { 1, 2, 3, 4, 5, 5, 4, 3, 2, 1 }
local function countdown() return COUNTDOWN[S.tick] end

invariant("each card is in one place", function()
  for _, card in ipairs(CARD) do
    if S.free:count(card) + S.community:count(card) + S.hand[1]:count(card) + S.hand[2]:count(card) ~= 1 then
      return false
    end
  end
  return true
end)

return { state = S, HAND_SIZE = HAND_SIZE, card_in = card_in, angle = angle, countdown = countdown }
