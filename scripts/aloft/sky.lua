-- The cards, the balloons, and the state that holds them.
local START_HEIGHT = option("height", { default = 20, min = 1, max = 100, help = "the height at which all start" })

local sky = {
  CARD = enum { "sun", "rain", "wind" },
  BLOCKED_BY = { sun = "rain", rain = "wind", wind = "sun" },
  STRENGTH = { sun = 3, rain = 4, wind = 2 },
  START_HEIGHT = START_HEIGHT,
}
local COPIES, HAND_SIZE = 5, 2

local S = state {
  deck = deck(hidden(sky.CARD), COPIES),
  hand = per_seat(list(HAND_SIZE, private(sky.CARD))),
  height = per_seat(int(START_HEIGHT)),
  round = int(1),
  landed = list(players - 1, any_seat()), -- in the order that they went out
  weather = sky.CARD,
  target = any_seat(),
  claimant = any_seat(), -- the caller, until somebody blocks
  folded = bool(false),
}
sky.state = S

function sky.aloft(seat) return S.height[seat] > 0 end
function sky.one_left() return #S.landed == players - 1 end

function sky.blocked() return S.claimant ~= turn_seat() end
function sky.claimed_card() return sky.blocked() and sky.BLOCKED_BY[S.weather] or S.weather end

function sky.fill_hand(seat)
  S.deck:shuffle()
  S.deck:deal(S.hand[seat], HAND_SIZE - #S.hand[seat])
end

function sky.return_hand(seat) S.hand[seat]:deal(S.deck, HAND_SIZE) end

function sky.lift(seat, amount, cause)
  S.height[seat] = S.height[seat] + amount
  say("The %s lifts %s to %d.", cause, seat_name(seat), S.height[seat])
end

function sky.drop(seat, amount, cause)
  S.height[seat] = math.max(S.height[seat] - amount, 0)
  if sky.aloft(seat) then
    say("The %s brings %s down to %d.", cause, seat_name(seat), S.height[seat])
  else
    say("The %s brings %s to the ground, and out of the game.", cause, seat_name(seat))
    S.landed:add(seat)
    sky.return_hand(seat)
  end
end

invariant("no card is lost or gained", function()
  for _, card in ipairs(sky.CARD) do
    local count = S.deck:count(card)
    for seat = 1, players do count = count + S.hand[seat]:count(card) end
    if count ~= COPIES then return false end
  end
  return true
end)

invariant("a balloon is aloft with a full hand, or has landed with none", function()
  for seat = 1, players do
    local aloft = sky.aloft(seat)
    if S.landed:has(seat) == aloft or #S.hand[seat] ~= (aloft and HAND_SIZE or 0) then return false end
  end
  return true
end)

return sky
