-- The trick and the hands at the browser table.

local pack = require("hearts.pack")
local position = require("hearts.position")

local S = position.state

-- Where a seat's card lies, from the viewer clockwise.
local PLACES = { { 0, 0.75 }, { -1.15, 0 }, { 0, -0.75 }, { 1.15, 0 } }
local WINNING = "#fff2b8"

-- Lays cards before the seats that played them, and tints the one that wins.
local function draw_trick(trick, leader, viewer, scale, hint)
  draw("square", { width = 3.4 * scale, height = 3 * scale, colour = "none", hint = hint }, function()
    for turn = 1, players do
      local seat, card = seat_after(leader, turn - 1), trick[turn]
      local place = PLACES[(seat - math.max(viewer, 1)) % players + 1]
      local x, y = place[1] * scale, place[2] * scale
      if card then
        draw("card", { x = x, y = y, size = scale, text = card, colour = card == pack.best(trick) and WINNING })
      else
        draw("card", { x = x, y = y, size = scale, colour = "black", opacity = 0.18 })
      end
      draw("disc", { x = x + 0.3 * scale, y = y - 0.5 * scale, size = 0.24 * scale, colour = seat })
    end
  end)
end

-- The last trick and its leader, which follows from the place of the winning card.
local function last_trick()
  local trick = {}
  for turn = 1, players do trick[turn] = S.gone[#S.gone + 1 - turn] end
  for turn, card in ipairs(trick) do
    if card == pack.best(trick) then return trick, seat_after(S.leader, 1 - turn) end
  end
end

local function draw_play(viewer)
  draw_row { title = S.hearts_broken and "Hearts are broken" or "Hearts are not broken" }
  draw_trick(S.trick:copy(), S.leader, viewer, 1)
  draw_row { title = "Last trick" }
  if #S.gone == 0 then return draw_trick({}, S.leader, viewer, 0.55) end
  local trick, leader = last_trick()
  draw_trick(trick, leader, viewer, 0.55, seat_name(S.leader) .. " took " .. table.concat(trick, " "))
end

local function draw_passing(viewer)
  if viewer == 0 then return end
  draw_row { title = "For " .. seat_name(seat_after(viewer, position.pass_distance())) }
  for _, card in ipairs(S.passing[viewer]) do draw("card", { text = card }) end
  for _ = #S.passing[viewer] + 1, 3 do draw("card", { colour = "black", opacity = 0.18 }) end
end

local function draw_seat(seat, viewer)
  draw_row { seat = seat }
  draw("counter", { text = S.points[seat], caption = "points" })
  draw("counter", { text = S.total[seat], caption = "total" })
  if seat ~= viewer then return end
  draw_row { seat = seat }
  for _, card in ipairs(S.hand[seat]) do draw("card", { id = card, text = card, pick = { pack.CARD, card } }) end
end

look(function(viewer)
  if S.leader == 0 then
    local words = viewer ~= 0 and #S.passing[viewer] < 3 and "Pass three cards %s." or "Three cards go %s."
    draw_page { instruction = string.format(words, position.DIRECTIONS[position.pass_distance()]) }
    draw_passing(viewer)
  else
    draw_play(viewer)
  end
  for seat = 1, players do draw_seat(seat, viewer) end
end)
