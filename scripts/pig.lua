game {
  title = "Pig",
  players = { min = 2, max = 6 },
  about = "Roll as often as you dare, then hold to bank the pot. A 1 loses the pot and ends your turn.",
}

local goal = option("goal", { default = 100, min = 1, max = 1000, help = "banked points that win" })

local S = state {
  pot = int(0),
  banked = per_seat(int(0)),
  die = range(0, 6), -- only for the look
}

action("roll", {
  help = "add a die to the pot",
  apply = function()
    local die = roll(6)
    say("The die shows %d.", die)
    S.die, S.pot = die, die == 1 and 0 or S.pot + die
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

view(function()
  show("pot")
  show("banked")
end)

-- A bar that fills from the left as the points near the goal.
local function draw_bar(points, colour, opacity)
  local width = 0.05 + 2.95 * math.min(points / goal, 1)
  draw("square", { x = (width - 3) / 2, width = width, height = 0.3, colour = colour, opacity = opacity })
end

look(function()
  draw_row()
  -- With a new id the die tumbles, even where the same number comes again.
  draw("die", { id = S.pot, size = 1.6, text = S.die > 0 and S.die, ink = S.die == 1 and "red" })
  draw("counter", { text = S.pot, caption = "in the pot" })
  for seat = 1, players do
    local banked = S.banked[seat]
    draw_row { seat = seat }
    draw("square", { width = 3, height = 0.3, colour = "none", hint = banked .. " of " .. goal }, function()
      draw_bar(goal, "grey", 0.25)
      if seat == turn_seat() then draw_bar(banked + S.pot, seat, 0.4) end
      draw_bar(banked, seat, 1)
    end)
    draw("counter", { text = banked, caption = "of " .. goal })
  end
end)
