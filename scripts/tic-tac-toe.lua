game { title = "Tic-tac-toe", players = 2, about = "Three of your marks in a line win." }

local S = state { board = grid(3, 3, owner { "X", "O" }) }
local board = S.board

local place = action("place", {
  args = { cell(board) },
  moves = function() board:offer_empty() end,
  apply = function(seat, at) board[at] = seat end,
})

local over = test("game over", function(seat) return board:has_line(seat, 3) or board:full() end)

score(function(seat) return board:has_line(seat, 3) and 1 or 0 end)

return { board = board, place = place, over = over } -- for scripts that require this one
