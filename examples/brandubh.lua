game {
  title = "Brandubh",
  seat_names = { "Attackers", "Defenders" },
  about = "Pieces move like rooks, and are captured between two enemies. The king wins on a corner.",
}

local limit = option("limit", { default = 200, min = 1, max = 1000, help = "moves until a draw" })

local S = state {
  board = grid(7, 7, optional(enum { "A", "D", "K" }), { labels = "chess" }),
  moves = int(0),
  winner = owner(),
}

local SIDE = { A = 1, D = 2, K = 2 }
local WAYS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local THRONE = S.board:cell("d4")
local CORNER = {}
for _, name in ipairs { "a1", "g1", "a7", "g7" } do CORNER[S.board:cell(name)] = true end

setup(function()
  S.board = {
    d1 = "A", d2 = "A", d6 = "A", d7 = "A", a4 = "A", b4 = "A", f4 = "A", g4 = "A",
    d3 = "D", d5 = "D", c4 = "D", e4 = "D", d4 = "K",
  }
end)

-- Calls visit(from, to) for each legal move of the seat.
local function each_move(seat, visit)
  for from = 1, #S.board do
    if SIDE[S.board[from]] == seat then
      for _, way in ipairs(WAYS) do
        for _, to in ipairs(S.board:ray(from, way[1], way[2])) do
          if to ~= THRONE and (S.board[from] == "K" or not CORNER[to]) then visit(from, to) end
        end
      end
    end
  end
end

local function can_move(seat)
  local any = false
  each_move(seat, function() any = true end)
  return any
end

-- The corners and the empty throne help either side to capture.
local function helps(at, seat)
  return at and (CORNER[at] or SIDE[S.board[at]] == seat or at == THRONE and not S.board[at])
end

-- On or beside the throne, the king must be surrounded.
local function king_holds(at)
  if S.board:distance(at, THRONE) > 1 then return false end
  for _, near in ipairs(S.board:neighbours(at)) do
    if not helps(near, 1) then return true end
  end
  return false
end

local function capture(seat, at)
  if S.board[at] == "K" then
    if king_holds(at) then return end
    S.winner = seat
  end
  S.board[at] = nil
  say("%s capture %s.", seat_name(seat), S.board:name(at))
end

action("move", {
  help = "slide a piece along its row or column",
  args = { cell(S.board), cell(S.board) },
  arg_names = { "from", "to" },
  moves = function(seat) each_move(seat, offer) end,
  apply = function(seat, from, to)
    S.board[from], S.board[to] = nil, S.board[from]
    S.moves = S.moves + 1
    for _, way in ipairs(WAYS) do
      local near = S.board:step(to, way[1], way[2])
      if near and SIDE[S.board[near]] == 3 - seat and helps(S.board:step(near, way[1], way[2]), seat) then
        capture(seat, near)
      end
    end
    if CORNER[to] or not can_move(3 - seat) then S.winner = seat end
  end,
})

test("game over", function() return S.winner ~= 0 or S.moves >= limit end)
score(function(seat) return S.winner == seat and 1 or 0 end)

invariant("the king stands until he is taken", function() return S.board:has("K") or S.winner == 1 end)

view(function()
  show_grid {
    columns = 7, rows = 7, labels = "chess",
    cell = function(at) return S.board[at] or (CORNER[at] or at == THRONE) and "+" or nil, SIDE[S.board[at]] end,
  }
end)
