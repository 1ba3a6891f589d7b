game {
  title = "TITLE",
  players = { min = 2, max = 4 },
  about = "Throw one to three dice and score their sum, or nothing if any shows a 1. "
    .. "When a round ends with somebody at the goal, the most points win.",
}

local goal = option("goal", { default = 30, min = 1, max = 1000, help = "points that end the game" })

-- All that changes during a match is declared here.
local S = state {
  points = per_seat(int(0)),
}

action("throw", {
  help = "throw so many dice",
  args = { range(1, 3) },
  arg_names = { "dice" },
  apply = function(seat, count)
    local dice, sum, spoilt = {}, 0, false
    for i = 1, count do
      dice[i] = roll(6)
      sum, spoilt = sum + dice[i], spoilt or dice[i] == 1
    end
    local gain = spoilt and 0 or sum
    say("%s throws %s and scores %d.", seat_name(seat), table.concat(dice, " "), gain)
    S.points[seat] = S.points[seat] + gain
  end,
})

test("goal reached", function() return S.points:max() >= goal end)

score(function(seat) return S.points[seat] end)

invariant("nobody has negative points", function() return S.points:min() >= 0 end)
