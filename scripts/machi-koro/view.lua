-- One table is both the price list and the towns: a row for each card, and a column for each seat.

local catalogue = require("machi-koro.catalogue")
local towns = require("machi-koro.towns")

local S = towns.state

local BLANK = " " -- an empty text is drawn as a dot

local function card_row(card)
  local row = { card.name, table.concat(card.on, "-"), card.icon, card.effect, card.cost, S.supply[card.id] }
  for seat = 1, players do
    local copies = S.copies[seat][card.id]
    table.insert(row, copies > 0 and copies or "")
  end
  return row
end

local function landmark_row(landmark)
  local row = { landmark.name, BLANK, BLANK, landmark.effect, landmark.cost, BLANK }
  for seat = 1, players do table.insert(row, S.built[seat][landmark.id] and "yes" or "") end
  return row
end

view(function()
  local columns, rows = { "roll", "icon", "effect", "cost", "left" }, {}
  for seat = 1, players do table.insert(columns, "#" .. seat) end
  for _, card in ipairs(catalogue.CARDS) do table.insert(rows, card_row(card)) end
  for _, landmark in ipairs(catalogue.LANDMARKS) do table.insert(rows, landmark_row(landmark)) end
  table.insert(rows, { "coins", BLANK, BLANK, BLANK, BLANK, BLANK, unpack(S.coins) })
  show_table { columns = columns, rows = rows }
  if #S.dice > 0 then show_text("Last roll: %s", table.concat(S.dice:copy(), " + ")) end
end)
