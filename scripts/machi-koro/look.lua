-- The dice, the market and the towns at the browser table.

local catalogue = require("machi-koro.catalogue")
local faces = require("machi-koro.faces")
local towns = require("machi-koro.towns")

local S = towns.state

local LOG_COLOURS = {}
for _, card in ipairs(catalogue.CARDS) do LOG_COLOURS[card.title] = card.colour end

local function draw_dice_and_coins()
  draw_row { title = "Last roll" }
  if #S.dice == 0 then draw("die", { size = 0.9 }) end
  for _, pips in ipairs(S.dice) do draw("die", { size = 0.9, text = pips }) end
  draw_row { title = "Coins" }
  for seat = 1, players do draw("counter", { text = S.coins[seat], caption = seat_name(seat), colour = seat }) end
end

local function draw_pile(card, buy, rolled)
  local left, face = S.supply[card.id], faces.CARDS[card.id]
  draw("card", {
    id = card.name, width = 1.2, height = 1.8, colour = face.pale, opacity = left == 0 and 0.3,
    hint = string.format("%s\n%d left", face.hint, left), move = { buy, card.name },
  }, function()
    local band = rolled and "yellow" or face.strong
    draw("square", { y = -0.7, width = 1.1, height = 0.3, text = face.rolls, text_size = 0.26, colour = band })
    draw("text", { x = 0.41, y = -0.26, size = 0.26, text = "×" .. left, ink = face.strong })
    face.in_market()
  end)
end

local function draw_market(buy)
  local rolled = {}
  for _, card in ipairs(catalogue.ACTIVATED_BY[S.dice:sum()] or {}) do rolled[card] = true end
  draw_row { title = "Market" }
  for _, card in ipairs(catalogue.CARDS) do draw_pile(card, buy, rolled[card]) end
end

local function draw_landmark(landmark, built, build)
  draw("card", {
    id = landmark.name, width = 1.5, height = 1.35, colour = built and "#ffe08a" or "#e6e7ea",
    hint = landmark.title .. (built and ", built" or ", cost " .. landmark.cost) .. "\n" .. landmark.effect,
    move = build and not built and { build, landmark.name },
  }, faces.LANDMARKS[landmark.id][built and "built" or "planned"])
end

local function draw_establishment(card, copies, swap)
  local face = faces.CARDS[card.id]
  draw("card", {
    id = card.name, width = 0.95, height = 1.35, colour = face.strong, badge = copies > 1 and copies,
    hint = face.hint, move = swap and { swap, card.name },
  }, face.in_town)
end

-- Only the town of the seat on turn can be clicked, or each landmark would light in all of them.
local function draw_town(seat, actions)
  local on_turn, built, copies = seat == turn_seat(), S.built[seat], S.copies[seat]
  draw_row { seat = seat }
  for id, landmark in ipairs(catalogue.LANDMARKS) do draw_landmark(landmark, built[id], on_turn and actions.build) end
  draw_row { seat = seat }
  for id, card in ipairs(catalogue.CARDS) do
    if copies[id] > 0 then draw_establishment(card, copies[id], on_turn and actions.swap) end
  end
end

-- Returns the look for a script whose actions have the names in { buy, build, swap }.
return function(actions)
  return function()
    draw_page { log_colours = LOG_COLOURS }
    draw_dice_and_coins()
    draw_market(actions.buy)
    for seat = 1, players do draw_town(seat, actions) end
  end
end
