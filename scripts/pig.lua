game {
  title = "Pig",
  players = { min = 2, max = 6 },
  about = "Roll as often as you dare, then hold to bank the pot. A 1 loses the pot and ends your turn.",
}

local goal = option("goal", { default = 100, min = 1, max = 1000, help = "banked points that win" })

local S = state {
  pot = int(0),
  banked = per_seat(int(0)),
}

action("roll", {
  help = "add a die to the pot",
  apply = function()
    local die = roll(6)
    say("The die shows %d.", die)
    S.pot = die == 1 and 0 or S.pot + die
  end,
})

action("hold", {
  help = "bank the pot and end your turn",
  apply = function(seat)
    S.banked[seat] = S.banked[seat] + S.pot
    S.pot = 0
  end,
})

-- Both a 1 and a hold leave the pot empty; any other roll does not.
test("turn over", function() return S.pot == 0 end)
test("goal reached", function(seat) return S.banked[seat] >= goal end)

score(function(seat) return S.banked[seat] end)
