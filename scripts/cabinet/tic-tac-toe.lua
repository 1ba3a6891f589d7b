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
