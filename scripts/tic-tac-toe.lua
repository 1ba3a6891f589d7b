game { title = "Tic-tac-toe", players = 2, about = "Three of your marks in a line win." }

local S = state { board = grid(3, 3, owner { "X", "O" }) }

local place = action("place", {
  args = { cell(S.board) },
  moves = function() S.board:offer_empty() end,
  apply = function(seat, at) S.board[at] = seat end,
})

local over = test("game over", function(seat) return S.board:has_line(seat, 3) or S.board:full() end)

score(function(seat) return S.board:has_line(seat, 3) and 1 or 0 end)

return { state = S, place = place, over = over } -- for scripts that require this one
