game { players = 2 }

local S = state { side = per_seat(private(int(0))) }

action("side", { args = { range(1, 2) }, secret = true, apply = function(seat, side) S.side[seat] = side end })
action("vote", {})
action("trip", {
  apply = function()
    if S.side[2] == 2 then error("a traitor") end
    error("a friend")
  end,
})
test("traitor", function(seat) return S.side[seat] == 2 end)
