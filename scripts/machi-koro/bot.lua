-- A plain opponent: it fills a town for one die from a shopping list, and saves for landmarks.

local catalogue = require("machi-koro.catalogue")
local towns = require("machi-koro.towns")
local habits = require("machi-koro.habits")

-- Best first, each up to a number of copies.
local SHOPPING_LIST = {
  { name = "tv", copies = 1 },
  { name = "store", copies = 4 },
  { name = "ranch", copies = 3 },
  { name = "bakery", copies = 4 },
  { name = "wheat", copies = 3 },
  { name = "cafe", copies = 1 },
}

local function construct(seat, can_build, can_buy)
  if can_build.mall then return "build", "mall" end
  if towns.has_built(seat, "mall") then
    for id = #catalogue.LANDMARK, 1, -1 do
      if can_build[catalogue.LANDMARK[id]] then return "build", catalogue.LANDMARK[id] end
    end
  end
  for _, wish in ipairs(SHOPPING_LIST) do
    if can_buy[wish.name] and towns.copies(seat, wish.name) < wish.copies then return "buy", wish.name end
  end
  return "pass"
end

bot("builder", {
  default = true,
  choose = function(seat)
    local can_build, can_buy = {}, {}
    for move, name in legal_moves() do
      if move == "roll" then
        return habits.wants_two_dice(seat) and "roll two" or "roll"
      elseif move == "keep" then
        return habits.wants_reroll(seat) and "reroll" or "keep"
      elseif move == "charge" then
        return "charge", habits.victim(seat)
      elseif move == "swap" then
        local given, other, taken = habits.swap(seat)
        if given then return "swap", given, other, taken end
        return "pass"
      elseif move == "build" then
        can_build[name] = true
      elseif move == "buy" then
        can_buy[name] = true
      end
    end
    return construct(seat, can_build, can_buy)
  end,
})
