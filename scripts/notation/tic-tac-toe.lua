local rules = require("tic-tac-toe")

action("Поставить символ", rules.place)
test("Условия завершения игры", rules.over)
