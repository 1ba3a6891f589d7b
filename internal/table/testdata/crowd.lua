game { players = { min = 1, max = 128 } }

local cells = option("cells", { default = 1, min = 1, max = 20000 })
local S = state { bids = per_seat(int(0)), field = array(cells, int(0)) }

action("bid", { args = { range(1, 3) }, apply = function(seat, n) S.bids[seat] = n end })
test("never", function() return false end)
