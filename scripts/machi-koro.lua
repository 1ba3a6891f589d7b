game {
  title = "Machi Koro",
  players = { min = 2, max = 4 },
  about = "Roll, and the cards with that number pay their owners: on your own turn only, unless a card says "
    .. "any turn or the roller. Then buy a card or build a landmark. Build all four landmarks to win.",
}

local ending = option("ending", {
  default = "round",
  choices = { "round", "instant" },
  help = "whether the round is played out after a fourth landmark",
})

local catalogue = require("machi-koro.catalogue")
local towns = require("machi-koro.towns")
local dice = require("machi-koro.dice")
local income = require("machi-koro.income")
require("machi-koro.view")
require("machi-koro.bot")
look(require("machi-koro.look") { buy = "buy", build = "build", swap = "swap" })

local S, CARD = towns.state, catalogue.CARD

action("roll", { help = "roll one die", apply = function(seat) dice.roll(seat, 1) end })
action("roll two", { help = "roll two dice; only their sum counts", apply = function(seat) dice.roll(seat, 2) end })
action("keep", { help = "let the roll stand", apply = function() end })
action("reroll", { help = "roll the same dice again; the new result stands", apply = dice.reroll })

action("charge", {
  help = "name the seat that pays your TV Station",
  args = { any_seat() },
  moves = function(seat)
    for other = 1, players do
      if other ~= seat then offer(other) end
    end
  end,
  apply = function(_, victim) S.victim = victim end,
})

action("pay into reserves", { auto = true, quiet = true, apply = income.pay })
action("earn into reserve", { auto = true, quiet = true, apply = income.earn })
action("collect reserve", { auto = true, quiet = true, apply = income.collect })

action("swap", {
  help = "give one of your cards to a seat and take one of theirs, as in: swap wheat 2 mine",
  args = { CARD, any_seat(), CARD },
  arg_names = { "yours", "seat", "theirs" },
  quiet = true,
  moves = towns.offer_swaps,
  apply = towns.swap,
})

action("buy", towns.buy)
action("build", towns.build)
action("pass", towns.pass)
action("extra turn", { auto = true, apply = function() S.extra_turn = false end })

test("has train station", function(seat) return towns.has_built(seat, "station") end)
test("has radio tower", function(seat) return towns.has_built(seat, "radio") end)
test("tv station activated", function(seat) return dice.activates(seat, "tv") end)
test("business center activated", function(seat) return dice.activates(seat, "business") end)
test("won at once", function(seat) return ending == "instant" and towns.is_complete(seat) end)
test("no extra turn", function(seat) return not S.extra_turn or towns.is_complete(seat) end)
test("a town is complete", towns.any_complete)
