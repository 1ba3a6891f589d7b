-- The dice, the market and the towns at the browser table.

local catalogue = require("machi-koro.catalogue")
local draw_picture = require("machi-koro.pictures")
local towns = require("machi-koro.towns")

local S = towns.state

local STRONG = { blue = "#2668d8", green = "#1f8a47", red = "#d5342f", purple = "#8a4bc9" }
local PALE = { blue = "#dcebff", green = "#dff5dc", red = "#ffe1dc", purple = "#eee0ff" }
local GOLD, BUILT, UNBUILT = "#f5c518", "#a85a08", "#8b9199"

local ROLLS, HINTS, LOG_COLOURS = {}, {}, {}
for id, card in ipairs(catalogue.CARDS) do
  ROLLS[id], LOG_COLOURS[card.title] = table.concat(card.on, "–"), card.colour
  HINTS[id] = string.format("%s (%s), cost %d\nOn %s: %s", card.title, card.icon, card.cost, ROLLS[id], card.effect)
end

local function draw_price(cost, x, y, size)
  draw("circle", { x = x, y = y, size = size, text = cost, text_size = 0.68 * size, colour = GOLD })
end

local function draw_purses()
  draw_row()
  if #S.dice == 0 then draw("die", { size = 0.9 }) end
  for _, pips in ipairs(S.dice) do draw("die", { size = 0.9, text = pips }) end
  for seat = 1, players do
    draw("counter", { text = S.coins[seat], caption = S.coins[seat] == 1 and "coin" or "coins", colour = seat })
  end
end

local function draw_pile(card, buy, rolled)
  local left, colour = S.supply[card.id], STRONG[card.colour]
  draw("card", {
    id = card.name, width = 1.2, height = 1.8, colour = PALE[card.colour], opacity = left == 0 and 0.3 or 1,
    hint = string.format("%s\n%d left", HINTS[card.id], left), move = { buy, card.name },
  }, function()
    local band = rolled and GOLD or colour
    draw("square", { y = -0.7, width = 1.1, height = 0.3, text = ROLLS[card.id], text_size = 0.26, colour = band })
    draw_picture(card.icon, -0.26, 0.42, colour)
    draw_price(card.cost, -0.4, -0.26, 0.3)
    draw("text", { x = 0.41, y = -0.26, size = 0.26, text = "×" .. left, ink = colour })
    draw("text", { y = 0.21, width = 1.14, height = 0.44, text = card.title, text_size = 0.17, ink = "black" })
    draw("text", { y = 0.64, width = 1.1, height = 0.36, text = card.effect, text_size = 0.15, ink = colour })
  end)
end

local function draw_market(buy)
  local rolled = {}
  for _, card in ipairs(catalogue.ACTIVATED_BY[S.dice:sum()] or {}) do rolled[card] = true end
  draw_row { title = "Market" }
  for _, card in ipairs(catalogue.CARDS) do draw_pile(card, buy, rolled[card]) end
end

local function draw_landmark(landmark, built, build)
  local hint = landmark.title .. (built and ", built" or ", cost " .. landmark.cost) .. "\n" .. landmark.effect
  draw("card", {
    id = landmark.name, width = 1.5, height = 1.35, colour = built and "#ffe08a" or "#e6e7ea", hint = hint,
    move = build and { build, landmark.name },
  }, function()
    draw_picture(landmark.name, -0.24, 0.66, built and BUILT or UNBUILT)
    draw("text", { y = 0.38, width = 1.4, height = 0.48, text = landmark.title, text_size = 0.22, ink = "black" })
    if not built then draw_price(landmark.cost, -0.52, -0.44, 0.38) end
  end)
end

local function draw_establishment(card, copies, swap)
  draw("card", {
    id = card.name, width = 0.95, height = 1.35, colour = STRONG[card.colour], badge = copies > 1 and copies,
    hint = HINTS[card.id], move = swap and { swap, card.name },
  }, function()
    draw_picture(card.icon, -0.2, 0.6, PALE[card.colour])
    draw("text", { y = 0.4, width = 0.85, height = 0.45, text = ROLLS[card.id], text_size = 0.38, ink = "white" })
  end)
end

-- Only the town of the seat on turn can be clicked, or each landmark would light in all of them.
local function draw_town(seat, actions)
  local on_turn = seat == turn_seat()
  draw_row { seat = seat }
  for id, landmark in ipairs(catalogue.LANDMARKS) do
    draw_landmark(landmark, S.built[seat][id], on_turn and not S.built[seat][id] and actions.build)
  end
  draw_row { seat = seat }
  for id, card in ipairs(catalogue.CARDS) do
    if S.copies[seat][id] > 0 then draw_establishment(card, S.copies[seat][id], on_turn and actions.swap) end
  end
end

-- Returns the look for a script whose actions have the names in { buy, build, swap }.
return function(actions)
  return function()
    draw_page { log_colours = LOG_COLOURS }
    draw_purses()
    draw_market(actions.buy)
    for seat = 1, players do draw_town(seat, actions) end
  end
end
