local catalogue = require("machi-koro.catalogue")
local towns = require("machi-koro.towns")

local S = towns.state
local dice = {}

function dice.roll(seat, count)
  local first = roll(6)
  local second = count == 2 and roll(6) or nil
  S.dice = { first, second }
  -- Settled now, so that a park built later in this turn grants nothing.
  S.extra_turn = first == second and towns.has_built(seat, "park")
  if second then
    say("The dice show %d + %d = %d.", first, second, first + second)
  else
    say("The die shows %d.", first)
  end
end

function dice.reroll(seat)
  dice.roll(seat, #S.dice)
end

-- The kinds of card that bear the number rolled.
function dice.activated()
  return catalogue.ACTIVATED_BY[S.dice:sum()]
end

-- Whether the seat owns the named card, and it bears the number rolled.
function dice.activates(seat, name)
  for _, card in ipairs(dice.activated()) do
    if card.name == name then return towns.copies(seat, name) > 0 end
  end
  return false
end

return dice
