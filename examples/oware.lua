game {
  title = "Oware",
  seat_names = { "South", "North" },
  about = "Sow the seeds of one of your houses, and capture twos and threes on the other side. 25 seeds win.",
}

local HOUSES, SEEDS = 6, 4
local RING, HALF = 2 * HOUSES, HOUSES * SEEDS
local MEMORY = 1000 -- OpenSpiel's limit for a whole game

local S = state {
  houses = array(RING, int(SEEDS)), -- in the order of sowing, South's first
  captured = per_seat(int()),
  -- Only the positions since the last capture, as no earlier one can come back.
  history = list(MEMORY, record { mover = any_seat(), houses = array(RING, int()) }),
  repeated = bool(),
}

local function first_house(seat) return (seat - 1) * HOUSES + 1 end
local function last_house(seat) return seat * HOUSES end

local function seeds_of(seat)
  local total = 0
  for house = first_house(seat), last_house(seat) do total = total + S.houses[house] end
  return total
end

-- The houses that a seat may sow, numbered from its own left. A starving opponent must be fed.
local function playable(seat)
  local starving = seeds_of(seat_after(seat)) == 0
  local numbers = {}
  for number = 1, HOUSES do
    local seeds = S.houses[first_house(seat) + number - 1]
    if seeds > 0 and (not starving or number + seeds > HOUSES) then table.insert(numbers, number) end
  end
  return numbers
end

-- Returns the house of the last seed.
local function sow(from)
  local seeds, house = S.houses[from], from
  S.houses[from] = 0
  while seeds > 0 do
    house = house % RING + 1
    if house ~= from then
      S.houses[house] = S.houses[house] + 1
      seeds = seeds - 1
    end
  end
  return house
end

-- Returns whether anything was captured.
local function capture(seat, last)
  local other = seat_after(seat)
  if last > last_house(other) then return false end
  local taken, total = {}, 0
  for house = last, first_house(other), -1 do
    local seeds = S.houses[house]
    if seeds ~= 2 and seeds ~= 3 then break end
    table.insert(taken, house)
    total = total + seeds
  end
  -- A grand slam may be played, but takes nothing: the opponent has to be left a move.
  if total == 0 or total == seeds_of(other) then return false end
  for _, house in ipairs(taken) do S.houses[house] = 0 end
  S.captured[seat] = S.captured[seat] + total
  return true
end

local function is_current(position, mover)
  if position.mover ~= mover then return false end
  for house = 1, RING do
    if position.houses[house] ~= S.houses[house] then return false end
  end
  return true
end

local function remember(mover)
  for _, position in ipairs(S.history) do
    if is_current(position, mover) then S.repeated = true end
  end
  if S.history:full() then S.history:remove_at(1) end
  S.history:add { mover = mover, houses = S.houses }
end

setup(function() remember(1) end)

action("sow", {
  args = { range(1, HOUSES) },
  arg_names = { "house" },
  moves = function(seat)
    for _, number in ipairs(playable(seat)) do offer(number) end
  end,
  apply = function(seat, number)
    local last = sow(first_house(seat) + number - 1)
    if capture(seat, last) then S.history:clear() end
    remember(seat_after(seat))
  end,
})

local decided = test("decided", function()
  local south, north = S.captured[1], S.captured[2]
  return south > HALF or north > HALF or (south == HALF and north == HALF)
end)

-- A won game counts too, as OpenSpiel also hands out the seeds that are left then.
test("play is stuck", function(seat) return S.repeated or decided() or #playable(seat_after(seat)) == 0 end)

action("collect", {
  apply = function()
    for seat = 1, players do S.captured[seat] = S.captured[seat] + seeds_of(seat) end
    S.houses:fill(0)
  end,
})

score(function(seat) return S.captured[seat] end)

invariant("no seed is lost", function() return S.houses:sum() + S.captured:sum() == RING * SEEDS end)

-- The seeds go round anticlockwise, so North's houses are numbered from the right.
local function number_at(seat, column) return seat == 1 and column or HOUSES + 1 - column end
local function seeds_at(seat, column) return S.houses[first_house(seat) + number_at(seat, column) - 1] end

-- Without a view, the whole history would be drawn.
view(function()
  for seat = players, 1, -1 do
    local numbers, seeds = {}, { "seeds" }
    for column = 1, HOUSES do
      table.insert(numbers, tostring(number_at(seat, column)))
      table.insert(seeds, seeds_at(seat, column))
    end
    show_table { title = seat_name(seat) .. "'s houses", columns = numbers, rows = { seeds } }
  end
  show("captured")
end)

look(function()
  draw_board { width = HOUSES, height = 2, colour = "wood" }
  for seat = 1, players do
    for column = 1, HOUSES do
      local number, seeds = number_at(seat, column), seeds_at(seat, column)
      draw("circle", {
        x = column, y = 3 - seat, size = 0.84, colour = seat, text = seeds, caption = "house " .. number,
        hint = string.format("%s's house %d: %d", seat_name(seat), number, seeds),
        move = seat == turn_seat() and { "sow", number },
      })
    end
  end
  show("captured")
end)
