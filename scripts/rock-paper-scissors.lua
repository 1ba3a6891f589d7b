game {
  title = "Rock, paper, scissors",
  players = 2,
  about = "Both throw at once. Rock beats scissors, scissors beat paper, and paper beats rock.",
}

local needed = option("wins", { default = 1, min = 1, max = 100, help = "throws to win the match" })

local SIGN = enum { "rock", "paper", "scissors" }
local BEATS = { rock = "scissors", scissors = "paper", paper = "rock" }

local S = state {
  thrown = per_seat(optional(SIGN)),
  wins = per_seat(int(0)),
}

action("throw", {
  args = { SIGN },
  apply = function(seat, sign) S.thrown[seat] = sign end,
})

action("compare", {
  quiet = true,
  apply = function()
    for seat = 1, 2 do
      if BEATS[S.thrown[seat]] == S.thrown[3 - seat] then
        S.wins[seat] = S.wins[seat] + 1
        say("%s takes the throw.", seat_name(seat))
      end
    end
  end,
})

test("match won", function() return S.wins:has(needed) end)

score(function(seat) return S.wins[seat] end)
