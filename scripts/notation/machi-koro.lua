game {
  title = "Machi Koro",
  players = { min = 2, max = 4 },
  about = "Roll, take the income of the cards with that number, then buy a card or build a landmark. "
    .. "Build all four landmarks to win. The number of dice, the reroll, the TV Station and the Business Center "
    .. "follow fixed rules here, and there are no extra turns.",
}

local towns = require("machi-koro.towns")
local dice = require("machi-koro.dice")
local income = require("machi-koro.income")
local habits = require("machi-koro.habits")
require("machi-koro.view")
look(require("machi-koro.look") { buy = "Построить предприятие", build = "Построить достопримечательность" })

local S = towns.state

-- This spec has no steps for the choices around a roll, so habits make them.
action("Бросить кубик", {
  help = "roll",
  apply = function(seat)
    dice.roll(seat, habits.wants_two_dice(seat) and 2 or 1)
    if towns.has_built(seat, "radio") and habits.wants_reroll(seat) then dice.reroll(seat) end
    if dice.activates(seat, "tv") then S.victim = habits.victim(seat) end
  end,
})

action("Заплатить в резерв другому игроку", { auto = true, quiet = true, apply = income.pay })
action("Получить в свой резерв доход", { auto = true, quiet = true, apply = income.earn })

action("Получить деньги из резерва на счет", {
  auto = true,
  quiet = true,
  apply = function(seat)
    income.collect(seat)
    -- The swap follows the second pass, which ends with the last seat.
    local roller = outer_seat()
    if seat == players and dice.activates(roller, "business") then
      local given, other, taken = habits.swap(roller)
      if given then towns.swap(roller, given, other, taken) end
    end
  end,
})

action("Построить предприятие", towns.buy)
action("Построить достопримечательность", towns.build)
action("Пропустить строительство", towns.pass)

test("Условия завершения игры", towns.any_complete)
