-- What is printed on the cards at the browser table. A face is made once, as a function that draws it.

local catalogue = require("machi-koro.catalogue")
local picture = require("machi-koro.pictures")

local STRONG = { blue = "#2668d8", green = "#1f8a47", red = "#d5342f", purple = "#8a4bc9" }
local PALE = { blue = "#dcebff", green = "#dff5dc", red = "#ffe1dc", purple = "#eee0ff" }

-- A picture, and more things of the form { shape, settings }.
local function face(things, ...)
  for _, thing in ipairs({ ... }) do table.insert(things, thing) end
  return function()
    for i = 1, #things do draw(things[i][1], things[i][2]) end
  end
end

local function price(cost, x, y, size)
  return { "circle", { x = x, y = y, size = size, text = cost, text_size = 0.68 * size, colour = "yellow" } }
end

local function words(text, y, width, height, size, ink)
  return { "text", { text = text, y = y, width = width, height = height, text_size = size, ink = ink } }
end

local faces = { CARDS = {}, LANDMARKS = {} } -- by id

for id, card in ipairs(catalogue.CARDS) do
  local rolls, strong, pale = table.concat(card.on, "–"), STRONG[card.colour], PALE[card.colour]
  faces.CARDS[id] = {
    rolls = rolls, strong = strong, pale = pale,
    hint = string.format("%s (%s), cost %d\nOn %s: %s", card.title, card.icon, card.cost, rolls, card.effect),
    in_market = face(picture(card.icon, -0.26, 0.42, strong), price(card.cost, -0.4, -0.26, 0.3),
      words(card.title, 0.21, 1.14, 0.44, 0.17, "black"), words(card.effect, 0.64, 1.1, 0.36, 0.15, strong)),
    in_town = face(picture(card.icon, -0.2, 0.6, pale), words(rolls, 0.4, 0.85, 0.45, 0.38, "white")),
  }
end

for id, landmark in ipairs(catalogue.LANDMARKS) do
  local title = words(landmark.title, 0.38, 1.4, 0.48, 0.22, "black")
  faces.LANDMARKS[id] = {
    built = face(picture(landmark.name, -0.24, 0.66, "#a85a08"), title),
    planned = face(picture(landmark.name, -0.24, 0.66, "grey"), title, price(landmark.cost, -0.52, -0.44, 0.38)),
  }
end

return faces
