-- What is printed on the cards. `name` is what a player types.

-- A card pays `coins` on the rolls in `on`; with `per`, that much for each of its owner's cards with that icon.
local CARDS = {
  { name = "wheat", title = "Wheat Field", cost = 1, on = { 1 }, colour = "blue", icon = "wheat", coins = 1 },
  { name = "ranch", title = "Ranch", cost = 1, on = { 2 }, colour = "blue", icon = "cow", coins = 1 },
  { name = "bakery", title = "Bakery", cost = 1, on = { 2, 3 }, colour = "green", icon = "bread", coins = 1 },
  { name = "cafe", title = "Café", cost = 2, on = { 3 }, colour = "red", icon = "cup", coins = 1 },
  { name = "store", title = "Convenience Store", cost = 2, on = { 4 }, colour = "green", icon = "bread", coins = 3 },
  { name = "forest", title = "Forest", cost = 3, on = { 5 }, colour = "blue", icon = "gear", coins = 1 },
  { name = "stadium", title = "Stadium", cost = 6, on = { 6 }, colour = "purple", icon = "tower", coins = 2 },
  { name = "tv", title = "TV Station", cost = 7, on = { 6 }, colour = "purple", icon = "tower", coins = 5 },
  { name = "business", title = "Business Center", cost = 8, on = { 6 }, colour = "purple", icon = "tower", coins = 0 },
  { name = "cheese", title = "Cheese Factory", cost = 5, on = { 7 }, colour = "green", icon = "factory",
    coins = 3, per = "cow" },
  { name = "furniture", title = "Furniture Factory", cost = 3, on = { 8 }, colour = "green", icon = "factory",
    coins = 3, per = "gear" },
  { name = "mine", title = "Mine", cost = 6, on = { 9 }, colour = "blue", icon = "gear", coins = 5 },
  { name = "restaurant", title = "Family Restaurant", cost = 3, on = { 9, 10 }, colour = "red", icon = "cup",
    coins = 2 },
  { name = "orchard", title = "Apple Orchard", cost = 3, on = { 10 }, colour = "blue", icon = "wheat", coins = 3 },
  { name = "market", title = "Fruit and Vegetable Market", cost = 2, on = { 11, 12 }, colour = "green", icon = "fruit",
    coins = 2, per = "wheat" },
}

local LANDMARKS = {
  { name = "station", title = "Train Station", cost = 4, effect = "may roll two dice" },
  { name = "mall", title = "Shopping Mall", cost = 10, effect = "+1 per cup, bread" },
  { name = "park", title = "Amusement Park", cost = 16, effect = "doubles: extra turn" },
  { name = "radio", title = "Radio Tower", cost = 22, effect = "may reroll once" },
}

local PURPLE_EFFECTS = { stadium = "%d from each seat", tv = "%d from one seat", business = "swap a card" }

local function effect(card)
  if card.colour == "purple" then return PURPLE_EFFECTS[card.name]:format(card.coins) end
  if card.colour == "red" then return card.coins .. " from the roller" end
  if card.per then return card.coins .. " per " .. card.per end
  return card.coins .. (card.colour == "blue" and " on any turn" or " on your turn")
end

for _, card in ipairs(CARDS) do card.effect = effect(card) end

-- Gives each entry its place in the list as `id`, and returns the type of their names and a look-up by name.
local function index(entries)
  local names, by_name = {}, {}
  for id, entry in ipairs(entries) do
    entry.id, names[id], by_name[entry.name] = id, entry.name, entry
  end
  return enum(names), by_name
end

local CARD, CARD_NAMED = index(CARDS)
local LANDMARK, LANDMARK_NAMED = index(LANDMARKS)

-- Both keep the order of CARDS, so the Stadium acts before the TV Station.
local ACTIVATED_BY, WITH_ICON = {}, {}
for total = 1, 12 do ACTIVATED_BY[total] = {} end
for _, card in ipairs(CARDS) do
  for _, total in ipairs(card.on) do table.insert(ACTIVATED_BY[total], card) end
  WITH_ICON[card.icon] = WITH_ICON[card.icon] or {}
  table.insert(WITH_ICON[card.icon], card)
end

return {
  CARDS = CARDS, CARD = CARD, CARD_NAMED = CARD_NAMED, ACTIVATED_BY = ACTIVATED_BY, WITH_ICON = WITH_ICON,
  LANDMARKS = LANDMARKS, LANDMARK = LANDMARK, LANDMARK_NAMED = LANDMARK_NAMED,
}
