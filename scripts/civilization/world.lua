-- The state, and the small questions and changes that the other modules share.

local rules = require("civilization.rules")

local function layer(item) return grid(rules.width, rules.height, item) end

local function amounts(fields)
  for _, good in ipairs(rules.GOODS) do fields[good] = int() end
  return record(fields)
end

local MAP = layer(rules.BIOME)
local CELL = cell(MAP)

local S = state {
  turn = int(1),
  biome = MAP,
  deposit = layer(bool()),
  owner = layer(owner(rules.MARKS)),
  gained_in = layer(int()),
  building = layer(optional(rules.BUILDING)),

  unit = layer(optional(rules.UNIT)),
  unit_owner = layer(owner(rules.MARKS)),
  health = layer(int()),
  acted_in = layer(int()),
  roster = list(rules.cells, CELL), -- where all units stand, oldest first

  living = list(players, any_seat()), -- in order of founding
  civs = per_seat(record {
    number = int(), -- 0 while the seat is empty
    founded_in = int(),
    life_offset = int(),
    fortress = CELL,
    stock = amounts { gold = int() },
    makers = amounts {}, -- how many buildings make each good
    buildings = int(),
    at_war = bool(),
    recruited_in = int(),
  }),

  mover = owner(rules.MARKS), -- whose turn it is
  orders_left = int(),
  active = optional(CELL), -- the unit whose action it is
  totals = record { founded = int(), wars = int(), battles = int(), razed = int(), conquered = int(), aged = int() },
}

local world = { S = S, CELL = CELL }

-- WITHIN[range][cell] lists the other cells at most that many steps away, by row and then column.
world.WITHIN = { {}, {} }
for range, lists in ipairs(world.WITHIN) do
  for from = 1, rules.cells do
    lists[from] = {}
    for down = -range, range do
      local across = range - math.abs(down)
      for right = -across, across do
        local to = S.biome:step(from, right, down)
        if to and to ~= from then table.insert(lists[from], to) end
      end
    end
  end
end
world.NEIGHBOURS = world.WITHIN[1]

function world.is_sea(at) return rules.BIOMES[S.biome[at]].sea == true end

-- Whether an entry of `owner` or `unit_owner` is somebody else's.
function world.is_rival(holder, seat) return holder ~= 0 and holder ~= seat end

function world.territory(seat)
  local cells = {}
  for at, holder in ipairs(S.owner) do
    if holder == seat then cells[#cells + 1] = at end
  end
  return cells
end

function world.claim(seat, at) S.owner[at], S.gained_in[at] = seat, S.turn end

local function count_building(at, change)
  local civ, good = S.civs[S.owner[at]], rules.PRODUCT[S.building[at]]
  civ.buildings = civ.buildings + change
  if good then civ.makers[good] = civ.makers[good] + change end
end

function world.add_building(at, kind)
  S.building[at] = kind
  count_building(at, 1)
end

function world.remove_building(at)
  count_building(at, -1)
  S.building[at] = nil
end

-- A new unit counts as having acted, so it waits for the next turn.
function world.add_unit(seat, at, kind)
  S.unit[at], S.unit_owner[at], S.health[at], S.acted_in[at] = kind, seat, rules.UNITS[kind].health, S.turn
  S.roster:add(at)
end

function world.remove_unit(at)
  S.unit[at], S.unit_owner[at], S.health[at], S.acted_in[at] = nil, 0, 0, 0
  S.roster:remove(at)
end

-- Moves a unit, and any friend in its way to where it came from.
function world.move_unit(from, to)
  local mover, friend = S.roster:find(from), S.roster:find(to)
  S.roster[mover] = to
  if friend then S.roster[friend] = from end
  for _, field in ipairs { S.unit, S.unit_owner, S.health, S.acted_in } do
    field[from], field[to] = field[to], field[from]
  end
end

function world.tally(event) S.totals[event] = S.totals[event] + 1 end

function world.capital(seat) return rules.CAPITALS[(S.civs[seat].number - 1) % #rules.CAPITALS + 1] end

-- Such as "civilisation 14 (B)".
function world.title(seat) return string.format("civilisation %d (%s)", S.civs[seat].number, rules.MARKS[seat]) end

function world.suits(kind, at)
  if kind == "fortress" then return not world.is_sea(at) end
  local kinds = rules.BIOMES[S.biome[at]].buildings
  return S.deposit[at] and (kinds[1] == kind or kinds[2] == kind)
end

invariant("buildings stand on their biome inside their borders", function()
  local standing = 0
  for at = 1, rules.cells do
    local kind = S.building[at]
    if kind then
      if S.owner[at] == 0 or not world.suits(kind, at) then return false end
      standing = standing + 1
    end
  end
  for _, seat in ipairs(S.living) do standing = standing - S.civs[seat].buildings end
  return standing == 0
end)

invariant("the living have one fortress each and no debts, and only they hold cells", function()
  local held = 0
  for _, seat in ipairs(S.living) do
    local civ = S.civs[seat]
    if S.building[civ.fortress] ~= "fortress" or S.owner[civ.fortress] ~= seat then return false end
    for _, amount in pairs(civ.stock) do
      if amount < 0 then return false end
    end
    held = held + S.owner:count(seat)
  end
  return S.building:count("fortress") == #S.living and held + S.owner:count(0) == rules.cells
end)

invariant("units are alive, stand alone and serve the living, and ships are at sea", function()
  for i, at in ipairs(S.roster) do
    if S.health[at] < 1 or S.roster:find(at) ~= i or not S.living:has(S.unit_owner[at]) then return false end
    if S.unit[at] == "ship" and not world.is_sea(at) then return false end
  end
  return #S.roster + S.unit_owner:count(0) == rules.cells
end)

return world
