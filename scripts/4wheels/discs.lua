-- The machine's geometry: what is printed on the discs, and how the joystick drives them.

local discs = {
  NOTCHES = 16,
  DISC = enum { "N", "E", "S", "W" },
  WINDOW = enum { "NE", "SE", "SW", "NW" },
  STICK = enum { "centre", "N", "NE", "E", "SE", "S", "SW", "W", "NW" },
  OPPOSITE = { N = "S", E = "W", S = "N", W = "E", NE = "SW", SE = "NW", SW = "NE", NW = "SE" },
}

-- Clockwise from 12 o'clock, repeating around the disc.
local SYMBOLS = {
  N = { "8", "7", "A", "K", "Q", "J", "10", "9" },
  S = { "J", "10", "9", "8", "7", "A", "K", "Q" },
  E = { "S", "C", "H", "D" },
  W = { "D", "H", "C", "S" },
}

-- The disc and slot from which each window has its rank, and those of its suit.
discs.SOURCES = {
  NE = { rank = "N", rank_slot = 6, suit = "E", suit_slot = 14 },
  SE = { rank = "S", rank_slot = 2, suit = "E", suit_slot = 10 },
  SW = { rank = "S", rank_slot = 14, suit = "W", suit_slot = 6 },
  NW = { rank = "N", rank_slot = 10, suit = "W", suit_slot = 2 },
}

-- What a slot shows once the disc has turned so many notches clockwise.
function discs.symbol(disc, slot, notches)
  local symbols = SYMBOLS[disc]
  return symbols[(slot - notches) % #symbols + 1]
end

-- SPEED[way][disc] is in tenths of a notch a tick.
discs.SPEED = {}
for _, way in ipairs(discs.STICK) do
  discs.SPEED[way] = {}
  for _, disc in ipairs(discs.DISC) do
    local towards, beside = way:find(disc), #way == 1 and way ~= discs.OPPOSITE[disc]
    discs.SPEED[way][disc] = towards and 10 or beside and 1 or 0
  end
end

return discs
