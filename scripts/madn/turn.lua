-- The die and the tries, which ordinary play and the admin commands share.
local S = require("madn.state")
local pieces = require("madn.pieces")

local turn = {}

function turn.rolling_off() return #S.contenders > 1 end
function turn.due_to_roll() return S.tries > 0 or turn.rolling_off() end

function turn.count_tries(seat) S.tries = pieces.need_six(seat) and 3 or 1 end

function turn.begin(seat)
  S.die[seat], S.showing_ids = 0, false
  turn.count_tries(seat)
end

function turn.take_roll(seat, die)
  say("%s rolls a %d.", seat_name(seat), die)
  S.die[seat], S.showing_ids = die, false
  S.lying.pips, S.lying.roller = die, seat
  S.tries = die == 6 and 0 or math.max(S.tries - 1, 0)
end

return turn
