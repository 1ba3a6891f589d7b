-- What a searching bot knows of the other hands: where its passed cards went, and who could not follow which suit.

local pack = require("hearts.pack")
local position = require("hearts.position")

local S, SUIT = position.state, pack.SUIT
local MOST_TRIES = 100

sample(function(seat)
  if S.leader == 0 then return true end
  local receiver, passed = seat_after(seat, position.pass_distance()), {}
  for _, number in ipairs(S.passed[seat]) do passed[pack.CARD[number]] = true end

  local function may_hold(holder, card)
    if passed[card] then return holder == receiver end
    return not S.lacks[holder][SUIT[card]]
  end

  -- A card in the wrong hand is swapped into a hand that may hold it, which leaves the places before it in order.
  for steps = 1, players - 1 do
    local holder = seat_after(seat, steps)
    local hand = S.hand[holder]
    for place = 1, #hand do
      local tries = 0
      while not may_hold(holder, hand[place]) do
        local other = seat_after(seat, roll(players - 1))
        local theirs = S.hand[other]
        if #theirs > 0 and may_hold(other, hand[place]) then
          local pick = roll(#theirs)
          hand[place], theirs[pick] = theirs[pick], hand[place]
        end
        tries = tries + 1
        if tries > MOST_TRIES then return false end
      end
    end
  end
end)
