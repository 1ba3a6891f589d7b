-- Tic-tac-toe on nine buttons, each with an LED for X and one for O.

local board = require("tic-tac-toe").board

for at = 1, #board do
  local name = board:name(at)
  device(name, "button")
  device("X " .. name, "led")
  device("O " .. name, "led")
  trigger { device = name, play = { "place", at } }
end

outputs(function()
  for at, seat in ipairs(board) do
    set_led("X " .. board:name(at), seat == 1)
    set_led("O " .. board:name(at), seat == 2)
  end
end)

look(function()
  draw_board { width = 3, height = 3, colour = "#2b303a" }
  for at = 1, #board do
    local name, x, y = board:name(at), (at - 1) % 3 + 1, math.ceil(at / 3)
    draw("square", { device = name, move = { "place", at }, x = x, y = y, size = 0.88, colour = "#14171c" }, function()
      draw("ring", { device = "O " .. name, size = 0.54, thickness = 0.09, colour = "#5cb3ff" })
      draw("cross", { device = "X " .. name, size = 0.48, thickness = 0.09, colour = "#ff6257" })
    end)
  end
end)
