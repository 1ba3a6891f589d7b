-- Every number of the game.

local rules = { YEARS_A_TURN = 15, FORTRESS_ARMOUR = 1, HEALING = 1 }

local function number(name, default, min, max, help)
  return option(name, { default = default, min = min, max = max, help = help })
end

local size = number("size", 12, 4, 24, "cells along each side of the map")
rules.width = number("width", size, 4, 24, "columns, for a map that is not square")
rules.height = number("height", size, 4, 24, "rows, for a map that is not square")
rules.cells = rules.width * rules.height

-- A seat is a slot that one civilisation after another lives in. One character marks it on the map.
local slots = math.floor(rules.cells / 8)
local ALL_MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456789abcdefghijklmnopqrstuvwxyzΓΔΘΛΞΠΣΦΨΩЖ"
rules.MARKS = {}
for character in ALL_MARKS:gmatch(".[\128-\191]*") do
  if #rules.MARKS < slots then table.insert(rules.MARKS, character) end
end

game {
  title = "Civilization",
  players = slots,
  seat_names = rules.MARKS,
  about = "Expand, build and recruit, then move each unit. Raze a rival's fortress to destroy it. "
    .. "The largest army and the most buildings lead, but every civilisation dies of age.",
}

rules.civilisations = number("civilisations", math.min(4, slots), 1, slots, "how many are founded at the start")
rules.spacing = number("spacing", 6, 1, 48, "steps between a new fortress and the others, where there is room")
rules.deposits = number("deposits", 75, 0, 100, "percentage of cells that can take a building")
rules.gold_output = number("gold_output", 1, 0, 100, "gold from each building in a turn")
rules.goods_output = number("goods_output", 1, 0, 100, "goods from each building in a turn")
rules.start_gold = number("start_gold", 5, 0, 10000, "gold of a new civilisation")
rules.start_goods = number("start_goods", 5, 0, 10000, "its stock of each good")
rules.lifespan = option("lifespan", {
  default = 20, min = 1, max = 10000, live = true, help = "turns of 15 years that a civilisation lives",
})
rules.lifespan_spread = number("lifespan_spread", 3, 0, 100, "most turns by which a life is longer or shorter")
rules.successor_odds = {
  number("no_successor", 1, 0, 100, "odds that a death leaves no successor"),
  number("one_successor", 2, 1, 100, "odds that it leaves one"),
  number("two_successors", 4, 0, 100, "odds that it leaves two"),
}
rules.orders = number("orders", 3, 1, 20, "orders in a turn")
rules.price = number("price", 2, 0, 100, "gold for a good that a civilisation cannot make")
rules.turns = option("turns", { default = 0, playtest = 40, min = 0, help = "turns to play, or 0 for no end" })

rules.GOODS = { "food", "wood", "stone", "metal", "luxury", "technical" }

-- `share` is the percentage of the map.
rules.BIOME = enum { "meadow", "forest", "mountains", "wasteland", "tundra", "water", "ocean" }
rules.BIOMES = {
  meadow = { share = 25, buildings = { "farm" } },
  forest = { share = 20, buildings = { "sawmill" } },
  mountains = { share = 15, buildings = { "mine", "quarry" } },
  wasteland = { share = 10, buildings = { "manufactory", "factory" } },
  tundra = { share = 10, buildings = { "manufactory", "factory" } },
  water = { share = 12, buildings = { "farm" }, sea = true },
  ocean = { share = 8, buildings = { "farm" }, sea = true },
}

rules.BUILDING = enum { "farm", "sawmill", "mine", "quarry", "manufactory", "factory", "fortress" }
rules.PRODUCT = {
  farm = "food", sawmill = "wood", mine = "metal", quarry = "stone", manufactory = "luxury", factory = "technical",
}

rules.EXPANSION_COST = { gold = number("expand_gold", 1, 0, 100, "gold to expand by a cell"), goods = {} }
rules.BUILDING_COST = { gold = number("build_gold", 2, 0, 100, "gold for a building"), goods = { wood = 1, stone = 1 } }

-- An entry also serves as the unit's cost.
rules.UNIT = enum { "warrior", "archer", "mage", "machine", "ship" }
rules.UNITS = {
  warrior = { power = 2, health = 4, range = 1, gold = 1, goods = { food = 1, wood = 1, metal = 1 } },
  archer = { power = 3, health = 5, range = 2, gold = 2, goods = { food = 1, wood = 2, metal = 1 } },
  mage = { power = 5, health = 4, range = 2, gold = 3, goods = { food = 1, luxury = 2, metal = 1 } },
  machine = { power = 5, health = 8, range = 1, gold = 5, goods = { food = 1, technical = 2, metal = 2 } },
  ship = { power = 4, health = 6, range = 2, gold = 5, goods = { food = 1, technical = 2, wood = 2 } },
}

-- What the default bot thinks things are worth, in gold. A good is worth 1.
rules.WORTH = {
  cell = number("cell_worth", 3, 0, 1000, "the bot's value of a cell"),
  building = number("building_worth", 8, 0, 1000, "the bot's value of a building"),
  fortress = number("fortress_worth", 30, 0, 1000, "the bot's value of a fortress"),
  strength = number("strength_worth", 2, 0, 1000, "the bot's value of a point of power or health, in war"),
}

-- Three each of Vostomir, Zapadoslav and Jugaria.
rules.CAPITALS = {
  "Ӝїvnoї", "Orshaў", "Чelyagяad",
  "Órlohrád", "Tarnavčín", "Lípovice",
  "Ћievljavić", "Gostiш", "Џžice",
}

return rules
