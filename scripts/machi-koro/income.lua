-- Income takes two passes over the seats, inside the roller's turn. In the first, each seat pays its debts
-- from its coins into the others' reserves, and earns into its own. In the second, reserves become coins.
-- So the roller pays red cards before earning, whatever the order of the seats.

local catalogue = require("machi-koro.catalogue")
local towns = require("machi-koro.towns")
local dice = require("machi-koro.dice")

local S = towns.state
local income = {}

local function count_icons(seat, icon)
  local count, copies = 0, S.copies[seat]
  for _, card in ipairs(catalogue.WITH_ICON[icon]) do count = count + copies[card.id] end
  return count
end

-- What all of a seat's copies of a card bring in.
local function yield(seat, card)
  local copies, each = S.copies[seat][card.id], card.coins
  if copies == 0 then return 0 end
  if card.per then each = each * count_icons(seat, card.per) end
  if (card.icon == "cup" or card.icon == "bread") and towns.has_built(seat, "mall") then each = each + 1 end
  return copies * each
end

-- What the debtor cannot pay is forgotten.
local function settle(debtor, creditor, card)
  local owed = yield(creditor, card)
  if owed == 0 then return end
  local paid = math.min(owed, S.coins[debtor])
  S.coins[debtor] = S.coins[debtor] - paid
  S.reserve[creditor] = S.reserve[creditor] + paid
  if paid == owed then
    say("%s pays %d to %s (%s).", seat_name(debtor), paid, seat_name(creditor), card.title)
  else
    say("%s can pay %d of %d to %s (%s).", seat_name(debtor), paid, owed, seat_name(creditor), card.title)
  end
end

function income.pay(seat)
  local roller = outer_seat()
  for _, card in ipairs(dice.activated()) do
    if seat == roller and card.colour == "red" then
      -- Against the direction of play, which matters when the roller runs short.
      -- No two red cards share a number, so each owner is paid in full before the next.
      for back = 1, players - 1 do settle(seat, seat_after(seat, -back), card) end
    elseif seat ~= roller and (card.name == "stadium" or card.name == "tv" and seat == S.victim) then
      settle(seat, roller, card)
    end
  end
end

function income.earn(seat)
  for _, card in ipairs(dice.activated()) do
    if card.colour == "blue" or card.colour == "green" and seat == outer_seat() then
      local earned = yield(seat, card)
      if earned > 0 then
        S.reserve[seat] = S.reserve[seat] + earned
        S.issued = S.issued + earned
        say("%s earns %d (%s).", seat_name(seat), earned, card.title)
      end
    end
  end
end

function income.collect(seat)
  S.coins[seat] = S.coins[seat] + S.reserve[seat]
  S.reserve[seat] = 0
end

return income
