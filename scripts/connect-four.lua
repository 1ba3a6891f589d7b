game { title = "Connect four", players = 2, about = "Drop a disc into a column. Four of yours in a line win." }

local S = state {
  board = grid(7, 6, owner { "X", "O" }, { labels = "columns" }),
  winner = owner { "X", "O" },
}

action("drop", {
  args = { range(1, 7) },
  moves = function() S.board:offer_columns() end,
  apply = function(seat, column)
    local at = S.board:drop(column, seat)
    if S.board:line(at) >= 4 then S.winner = seat end
  end,
})

test("game over", function() return S.winner ~= 0 or S.board:full() end)

score(function(seat) return S.winner == seat and 1 or 0 end)
