-- Commands for trying out positions. The spec says when each may be given.
local S = require("madn.state")
local board = require("madn.board")
local pieces = require("madn.pieces")
local turn = require("madn.turn")

local enabled = option("admin", { default = false, help = "let people give admin commands when they are due to roll" })

test("admin", function() return enabled end)

action("SKIP_DETERMINE_BEGINNER", {
  admin = true,
  help = "end the roll-off, and let Red begin",
  apply = function() S.contenders = { 1 } end,
})

action("DICE", {
  admin = true,
  help = "roll this number",
  args = { range(1, 6) },
  apply = turn.take_roll,
})

action("MOVE", {
  admin = true,
  help = "put one of your pieces on a field",
  arg_names = { "id", "field" },
  why_not = function() return "a piece cannot go on your own piece, nor into another colour's house or goal" end,
  args = { pieces.ID, range(0, board.FIELDS - 1) },
  moves = function(seat)
    for field = 0, board.FIELDS - 1 do
      if board.PROGRESS[seat][field] and pieces.occupant(field) ~= seat then
        for id = 0, 3 do offer(id, field) end
      end
    end
  end,
  apply = function(seat, id, field)
    pieces.move(seat, id, board.PROGRESS[seat][field])
    turn.count_tries(seat)
  end,
})

action("SHOW_ID", {
  admin = true,
  help = "show the ids on your pieces until the next roll",
  apply = function() S.showing_ids = true end,
})

action("NEXT_PLAYER", { admin = true, help = "end your turn" })

return { enabled = enabled }
