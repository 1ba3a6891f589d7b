local rules = require("bulls-and-cows")

-- This spec has no step for choosing secrets, so they are drawn.
setup(function()
  for seat = 1, players do
    local unused, code = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 }, ""
    for _ = 1, 4 do
      code = code .. table.remove(unused, roll(#unused))
    end
    rules.state.secret[seat] = code
  end
end)

action("Попытаться угадать число", rules.guess)
action("Предоставить результат попытки", rules.answer)
test("Условия завершения игры", rules.solved)
