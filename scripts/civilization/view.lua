-- The map, and the questions that a person can ask.

local report = require("civilization.report")
local rules = require("civilization.rules")
local units = require("civilization.units")
local world = require("civilization.world")
local S, MARKS = world.S, rules.MARKS

local SYMBOL = {
  meadow = ".", forest = "♣", mountains = "^", wasteland = ":", tundra = "*", water = "~", ocean = "≈",
  farm = "f", sawmill = "s", mine = "m", quarry = "q", manufactory = "l", factory = "t", fortress = "#",
  warrior = "w", archer = "a", mage = "g", machine = "x", ship = "v",
}

local function legend(names)
  local entries = {}
  for i, name in ipairs(names) do entries[i] = SYMBOL[name] .. " " .. name end
  return table.concat(entries, "  ")
end

local LEGEND = {
  "A cell is its owner (A, B, …), its ground or building, and its unit. Ask `look c4` or `costs`.",
  "  " .. legend(rules.BIOME) .. "  (doubled: a deposit)",
  "  " .. legend(rules.BUILDING),
  "  " .. legend(rules.UNIT) .. "  (A>w: A's, on free land; A!w: invading)",
}

-- Three characters: whose it is, the ground or building, and the unit. A unit abroad shows its own owner.
local function draw_cell(at)
  local holder, building, unit = S.owner[at], S.building[at], S.unit[at]
  local ground, last = SYMBOL[building or S.biome[at]], " "
  if unit then
    if S.unit_owner[at] ~= holder then ground = holder == 0 and ">" or "!" end
    holder, last = S.unit_owner[at], SYMBOL[unit]
  elseif S.deposit[at] and not building then
    last = ground
  end
  return (MARKS[holder] or " ") .. ground .. last, holder
end

local function describe_unit(at)
  local kind = rules.UNITS[S.unit[at]]
  return string.format("%s (power %d, health %d of %d, range %d)",
    units.describe(at), kind.power, S.health[at], kind.health, kind.range)
end

local function show_mover(seat)
  local stock = S.civs[seat].stock
  local amounts = { stock.gold .. " gold" }
  for _, good in ipairs(rules.GOODS) do table.insert(amounts, stock[good] .. " " .. good) end
  show_text("%s, %s: %s", world.capital(seat), world.title(seat), table.concat(amounts, ", "))
  if S.active then
    show_text("To act: %s", describe_unit(S.active))
  else
    show_text("Orders left: %d", S.orders_left)
  end
end

view(function()
  local military, economic = report.leaders()
  show_text("Year %d. Largest army: %s. Most buildings: %s.",
    (S.turn - 1) * rules.YEARS_A_TURN, report.marks(military), report.marks(economic))
  show_grid { columns = rules.width, rows = rules.height, cell = draw_cell }
  for _, line in ipairs(LEGEND) do show_text("%s", line) end
  if S.mover ~= 0 then show_mover(S.mover) end
end)

query("look", {
  help = "everything about one cell",
  args = { world.CELL },
  answer = function(_, at)
    local holder = S.owner[at]
    show_text("%s: %s, %s deposit, %s, held by %s", S.biome:name(at), S.biome[at], S.deposit[at] and "a" or "no",
      S.building[at] or "no building", holder == 0 and "nobody" or world.title(holder))
    if S.unit[at] then show_text("%s", describe_unit(at)) end
  end,
})

local function cost_row(name, cost)
  local row = { name, cost.gold }
  for _, good in ipairs(rules.GOODS) do table.insert(row, cost.goods[good] or "") end
  for _, figure in ipairs { "power", "health", "range" } do table.insert(row, cost[figure] or "") end
  return row
end

query("costs", {
  help = "what each order costs, and how strong the units are",
  answer = function()
    local columns = { "gold", unpack(rules.GOODS) }
    for _, figure in ipairs { "power", "health", "range" } do table.insert(columns, figure) end
    local rows = { cost_row("expand", rules.EXPANSION_COST), cost_row("build", rules.BUILDING_COST) }
    for _, kind in ipairs(rules.UNIT) do table.insert(rows, cost_row(kind, rules.UNITS[kind])) end
    show_table { columns = columns, rows = rows }
    show_text("A missing good that none of your buildings makes is bought for %d gold.", rules.price)
  end,
})
