-- The map, its key and the charts at the browser table.

local icons = require("civilization.icons")
local report = require("civilization.report")
local rules = require("civilization.rules")
local units = require("civilization.units")
local world = require("civilization.world")
local S, MARKS, WIDTH = world.S, rules.MARKS, rules.width

-- Pale, so that the civilisations' colours stand out.
local GROUND = {
  meadow = "#c3d99a", forest = "#93bb86", mountains = "#bab3aa", wasteland = "#e3cf9f", tundra = "#e4ebe9",
  water = "#a3cde3", ocean = "#7fb0d4",
}
local DEPOSIT = {
  meadow = "#9dba6a", forest = "#5f9160", mountains = "#8a827a", wasteland = "#c2a76c", tundra = "#b2c3c6",
  water = "#78afcd", ocean = "#5c92bb",
}
local SIDES = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } }
local EDGE = 0.44 -- from a cell's centre to its border, which stays inside so that two neighbours' both show

local function place(at) return (at - 1) % WIDTH + 1, math.ceil(at / WIDTH) end

local function describe_cell(at)
  local holder, building = S.owner[at], S.building[at]
  local words = S.biome:name(at) .. ": " .. S.biome[at]
  if building or S.deposit[at] then words = words .. " with a " .. (building or "deposit") end
  if holder ~= 0 then words = words .. ", held by " .. MARKS[holder] end
  return S.unit[at] and words .. "\n" .. units.describe(at) .. ", health " .. S.health[at] or words
end

local function draw_deposit(biome, _, x, y)
  draw("polygon", { x = x, y = y, points = icons[biome], colour = DEPOSIT[biome] })
end

local function draw_ground()
  for at, biome in ipairs(S.biome) do
    local x, y = place(at)
    draw("square", { x = x, y = y, colour = GROUND[biome], hint = describe_cell(at) })
  end
  for at, biome in ipairs(S.biome) do
    if S.deposit[at] and not S.building[at] then draw_deposit(biome, nil, place(at)) end
  end
end

-- Neighbours in a line share one thing, which saves work on a large map. This gives the length of the
-- line of cells that pass a test, or 0 unless `at` is its first.
local function run_from(at, right, down, passes)
  local length, before = 0, S.owner:step(at, -right, -down)
  if not passes(at) or before and passes(before) then return 0 end
  while at and passes(at) do length, at = length + 1, S.owner:step(at, right, down) end
  return length
end

local function draw_tint(at, seat)
  local length = run_from(at, 1, 0, function(other) return S.owner[other] == seat end)
  if length == 0 then return end
  local x, y = place(at)
  draw("square", { x = x + (length - 1) / 2, y = y, width = length, colour = seat, opacity = 0.38 })
end

local function draw_border(at, seat, right, down)
  local along_x, along_y = math.abs(down), math.abs(right)
  local length = run_from(at, along_x, along_y, function(other)
    local beyond = S.owner:step(other, right, down)
    return S.owner[other] == seat and not (beyond and S.owner[beyond] == seat)
  end)
  if length == 0 then return end
  local x, y = place(at)
  local reach = length - 1 + 2 * EDGE
  x, y = x + (right - along_x) * EDGE, y + (down - along_y) * EDGE
  draw("line", { points = { x, y, x + along_x * reach, y + along_y * reach }, colour = seat, thickness = 0.12 })
end

local function draw_territories()
  for at, seat in ipairs(S.owner) do
    if seat ~= 0 then
      draw_tint(at, seat)
      for _, side in ipairs(SIDES) do draw_border(at, seat, side[1], side[2]) end
    end
  end
end

local function draw_building(kind, seat, x, y)
  draw("polygon", {
    x = x, y = y, points = icons[kind], colour = seat, outline = "white", thickness = 0.06,
    text = kind == "fortress" and MARKS[seat],
  })
end

local function draw_unit(kind, seat, x, y)
  draw("circle", { x = x, y = y, size = 0.72, colour = "black", outline = seat, thickness = 0.13 })
  draw("polygon", { x = x, y = y, points = icons[kind], colour = "white" })
end

local function draw_map()
  draw_board { width = WIDTH, height = rules.height, colour = "#3d4a57" }
  draw_ground()
  draw_territories()
  for at, seat in ipairs(S.owner) do
    if S.building[at] then draw_building(S.building[at], seat, place(at)) end
  end
  for _, at in ipairs(S.roster) do
    local x, y = place(at)
    local aside = S.building[at] and 0.14 or 0
    draw_unit(S.unit[at], S.unit_owner[at], x + aside, y + aside)
  end
end

-- Clear squares above everything, of which the page lights those that can be chosen.
local function draw_targets()
  for at = 1, rules.cells do
    local x, y = place(at)
    draw("square", { x = x, y = y, size = 0.82, colour = "none", pick = { S.biome, at }, hint = describe_cell(at) })
    if at == S.active then
      draw("ring", { x = x, y = y, size = 1.15, colour = "white", thickness = 0.12, blink = true })
    end
  end
end

local function draw_stock(seat)
  local stock = S.civs[seat].stock
  draw_row { title = "The stock of " .. world.title(seat) }
  draw("counter", { text = stock.gold, caption = "gold", colour = seat })
  for _, good in ipairs(rules.GOODS) do draw("counter", { text = stock[good], caption = good }) end
end

local function draw_key()
  local function entry(name, colour, draw_icon)
    draw("square", { size = 1.05, colour = colour }, function()
      draw_icon(name, "grey", 0, -0.1)
      draw("text", { y = 0.41, text = name, text_size = 0.18, ink = "black" })
    end)
  end
  draw_row { title = "Key; a mark on the ground is a deposit" }
  for _, biome in ipairs(rules.BIOME) do entry(biome, GROUND[biome], draw_deposit) end
  for _, kind in ipairs(rules.BUILDING) do entry(kind, GROUND.tundra, draw_building) end
  for _, kind in ipairs(rules.UNIT) do entry(kind, GROUND.tundra, draw_unit) end
end

local function instruction(seat)
  local year = string.format("Year %d", (S.turn - 1) * rules.YEARS_A_TURN)
  if seat == 0 or seat ~= S.mover then return year end
  if S.active then return string.format("%s: move %s.", year, units.describe(S.active)) end
  return string.format("%s: expand, build or recruit. Orders left: %d.", year, S.orders_left)
end

look(function(seat)
  draw_page { instruction = instruction(seat), pace = { 0, 10000 } }
  draw_map()
  if seat ~= 0 and seat == S.mover then draw_targets() end
  if seat ~= 0 and S.living:has(seat) then draw_stock(seat) end
  local military, economic = report.leaders()
  show_text("Largest army: %s. Most buildings: %s.", report.marks(military), report.marks(economic))
  draw_key()
  for _, column in ipairs { "cells", "buildings", "gold" } do
    draw_chart { statistic = "civilisations", x = "years", y = column, by = "seat" }
  end
  draw_chart { statistic = "world", x = "years", y = "battles", title = "Battles so far" }
end)
