-- The state, and all that changes a town: buying, building and swapping.

local catalogue = require("machi-koro.catalogue")

local CARDS, CARD_NAMED = catalogue.CARDS, catalogue.CARD_NAMED
local LANDMARKS, LANDMARK_NAMED = catalogue.LANDMARKS, catalogue.LANDMARK_NAMED
local STARTING_COINS = 3

local S = state {
  coins = per_seat(int(STARTING_COINS)),
  reserve = per_seat(int(0)), -- this roll's income, which cannot pay this roll's debts
  issued = int(STARTING_COINS * players), -- what the bank has paid out, less what it has taken
  supply = array(#CARDS, int(0)),
  copies = per_seat(array(#CARDS, int(0))),
  built = per_seat(array(#LANDMARKS, bool(false))),
  dice = list(2, range(1, 6)),
  extra_turn = bool(false),
  victim = owner(), -- of the TV Station
}

local towns = { state = S }

local function pile_size(card) return card.colour == "purple" and 4 or 6 end
local function starting_copies(card) return (card.name == "wheat" or card.name == "bakery") and 1 or 0 end

setup(function()
  for id, card in ipairs(CARDS) do
    S.supply[id] = pile_size(card)
    for seat = 1, players do S.copies[seat][id] = starting_copies(card) end
  end
end)

function towns.copies(seat, name) return S.copies[seat][CARD_NAMED[name].id] end
function towns.has_built(seat, name) return S.built[seat][LANDMARK_NAMED[name].id] end
function towns.is_complete(seat) return S.built[seat]:full() end

function towns.any_complete()
  for seat = 1, players do
    if towns.is_complete(seat) then return true end
  end
  return false
end

local function spend(seat, cost)
  S.coins[seat] = S.coins[seat] - cost
  S.issued = S.issued - cost
end

local function add_copies(seat, card, change)
  local copies = S.copies[seat]
  copies[card.id] = copies[card.id] + change
end

towns.buy = {
  help = "buy an establishment",
  args = { catalogue.CARD },
  moves = function(seat)
    local coins, supply, copies = S.coins[seat], S.supply, S.copies[seat]
    for id, card in ipairs(CARDS) do
      if card.cost <= coins and supply[id] > 0 and (card.colour ~= "purple" or copies[id] == 0) then
        offer(card.name)
      end
    end
  end,
  why_not = function(seat, name)
    local card = CARD_NAMED[name]
    if card.cost > S.coins[seat] then return string.format("the %s costs %d", card.title, card.cost) end
    return S.supply[card.id] == 0 and "none is left" or "you may own only one of each purple card"
  end,
  apply = function(seat, name)
    local card = CARD_NAMED[name]
    spend(seat, card.cost)
    S.supply[card.id] = S.supply[card.id] - 1
    add_copies(seat, card, 1)
  end,
}

towns.build = {
  help = "build a landmark",
  args = { catalogue.LANDMARK },
  moves = function(seat)
    local coins, built = S.coins[seat], S.built[seat]
    for id, landmark in ipairs(LANDMARKS) do
      if landmark.cost <= coins and not built[id] then offer(landmark.name) end
    end
  end,
  apply = function(seat, name)
    local landmark = LANDMARK_NAMED[name]
    spend(seat, landmark.cost)
    S.built[seat][landmark.id] = true
    if towns.is_complete(seat) then say("%s has all four landmarks.", seat_name(seat)) end
  end,
}

towns.pass = { help = "build nothing", apply = function() end }

-- The seat's kinds of card that a Business Center can move.
function towns.swappable(seat)
  local kinds, copies = {}, S.copies[seat]
  for id, card in ipairs(CARDS) do
    if card.colour ~= "purple" and copies[id] > 0 then kinds[#kinds + 1] = card end
  end
  return kinds
end

function towns.offer_swaps(seat)
  local own = towns.swappable(seat)
  for other = 1, players do
    if other ~= seat then
      for _, taken in ipairs(towns.swappable(other)) do
        for _, given in ipairs(own) do
          if given ~= taken then offer(given.name, other, taken.name) end
        end
      end
    end
  end
end

local function hand_over(card, from, to)
  add_copies(from, card, -1)
  add_copies(to, card, 1)
end

function towns.swap(seat, given_name, other, taken_name)
  local given, taken = CARD_NAMED[given_name], CARD_NAMED[taken_name]
  hand_over(given, seat, other)
  hand_over(taken, other, seat)
  say("%s swaps their %s for %s's %s.", seat_name(seat), given.title, seat_name(other), taken.title)
end

-- Landmarks give the placings, and coins count only among those who have all four.
score(function(seat)
  return S.built[seat]:count(true) + (towns.is_complete(seat) and S.coins[seat] or 0)
end)

invariant("coins are conserved", function() return S.coins:sum() == S.issued end)
invariant("nobody is in debt", function() return S.coins:min() >= 0 end)
invariant("reserves are empty between rolls", function() return S.reserve:count(0) == players end)

invariant("cards are conserved", function()
  for id, card in ipairs(CARDS) do
    local total = S.supply[id]
    for seat = 1, players do total = total + S.copies[seat][id] end
    if S.supply[id] < 0 or total ~= pile_size(card) + starting_copies(card) * players then return false end
  end
  return true
end)

return towns
