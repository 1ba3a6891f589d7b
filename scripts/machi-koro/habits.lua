-- Fixed rules for the choices around a roll. The bot follows them, and so does every seat of
-- notation/machi-koro, whose spec has no steps for these choices.

local catalogue = require("machi-koro.catalogue")
local towns = require("machi-koro.towns")
local dice = require("machi-koro.dice")

local S = towns.state
local habits = {}

local function works_on_own_roll(seat, card)
  return card.colour ~= "red" and S.copies[seat][card.id] > 0
end

-- Two dice, if the seat may roll them and has a card that one die cannot reach.
function habits.wants_two_dice(seat)
  if not towns.has_built(seat, "station") then return false end
  for _, card in ipairs(catalogue.CARDS) do
    if card.on[1] > 6 and works_on_own_roll(seat, card) then return true end
  end
  return false
end

-- A reroll, if the roll activates none of the seat's own cards.
function habits.wants_reroll(seat)
  for _, card in ipairs(dice.activated()) do
    if works_on_own_roll(seat, card) then return false end
  end
  return true
end

-- The richest opponent; among equals, the next to play.
function habits.victim(seat)
  local order = seats_from(seat)
  local richest = order[2]
  for place = 3, players do
    if S.coins[order[place]] > S.coins[richest] then richest = order[place] end
  end
  return richest
end

-- The seat's cheapest card for the opponents' dearest, as the arguments of a swap; nil if that gains nothing.
-- Among equals it takes from the next to play, and picks the lower number.
function habits.swap(seat)
  local given
  for _, card in ipairs(towns.swappable(seat)) do
    if not given or card.cost < given.cost then given = card end
  end
  local order, taken, from = seats_from(seat), given, nil
  for place = 2, players do
    for _, card in ipairs(towns.swappable(order[place])) do
      if card.cost > taken.cost then taken, from = card, order[place] end
    end
  end
  if not from then return nil end
  return given.name, from, taken.name
end

return habits
