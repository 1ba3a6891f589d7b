game {
  title = "Othello",
  seat_names = { "Black", "White" },
  about = "Place a disc so that it encloses a line of the other colour, which turns over. Most discs wins.",
}

local BLACK, WHITE, EMPTY = 1, 2, 0
local DIRECTIONS = { { -1, -1 }, { 0, -1 }, { 1, -1 }, { -1, 0 }, { 1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 } }

local S = state { board = grid(8, 8, owner { "X", "O" }) }

setup(function()
  local board = S.board
  board[board:cell(4, 4)], board[board:cell(5, 5)] = WHITE, WHITE
  board[board:cell(5, 4)], board[board:cell(4, 5)] = BLACK, BLACK
end)

-- The discs that a disc on this cell would turn over. Both the rule for placing and its effect follow from them.
local function flips(seat, at)
  local discs = {}
  if S.board[at] ~= EMPTY then return discs end
  for _, direction in ipairs(DIRECTIONS) do
    local dx, dy = direction[1], direction[2]
    local line = {}
    local here = S.board:step(at, dx, dy)
    while here and S.board[here] == seat_after(seat) do
      table.insert(line, here)
      here = S.board:step(here, dx, dy)
    end
    if here and S.board[here] == seat then
      for _, disc in ipairs(line) do table.insert(discs, disc) end
    end
  end
  return discs
end

local function can_place(seat)
  for at = 1, #S.board do
    if #flips(seat, at) > 0 then return true end
  end
  return false
end

action("place", {
  args = { cell(S.board) },
  moves = function(seat)
    for at = 1, #S.board do
      if #flips(seat, at) > 0 then offer(at) end
    end
  end,
  apply = function(seat, at)
    for _, disc in ipairs(flips(seat, at)) do S.board[disc] = seat end
    S.board[at] = seat
  end,
})

action("pass", {
  moves = function(seat)
    if not can_place(seat) then offer() end
  end,
  apply = function() end,
})

test("nobody can place", function() return not can_place(BLACK) and not can_place(WHITE) end)

score(function(seat) return S.board:count(seat) end)
