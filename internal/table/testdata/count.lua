game { players = 2 }

local goal = option("goal", { default = 1000000, min = 1, live = true })
local breaks = option("breaks", { default = 0, min = 0 })
local S = state { total = int(0) }
local report = statistic("totals", { "total" })

action("add", {
  args = { range(1, 3) },
  apply = function(_, n)
    S.total = S.total + n
    assert(breaks == 0 or S.total < breaks, "the counter broke")
    report(S.total)
  end,
})
test("enough", function() return S.total >= goal() end)
