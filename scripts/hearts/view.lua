local position = require("hearts.position")

local S = position.state

local function show_passing(seat)
  local distance = position.pass_distance()
  show_text("Hand %d: three cards are passed %s.", S.hand_number, position.DIRECTIONS[distance])
  if seat > 0 and #S.passing[seat] > 0 then
    show_text("Set aside for %s: %s", seat_name(seat_after(seat, distance)), table.concat(S.passing[seat]:copy(), " "))
  end
end

local function show_play()
  show_text("Hand %d: hearts are %s.", S.hand_number, S.hearts_broken and "broken" or "not broken")
  if #S.trick > 0 then show_text("%s led %s.", seat_name(S.leader), S.trick[1]) end
end

view(function(viewer)
  local played, rows = {}, {}
  for place, card in ipairs(S.trick) do played[seat_after(S.leader, place - 1)] = card end
  for seat = 1, players do rows[seat] = { seat_name(seat), played[seat] or "", S.points[seat], S.total[seat] } end
  show_table { columns = { "trick", "points", "total" }, rows = rows }
  show("hand")
  if S.leader == 0 then show_passing(viewer) else show_play() end
end)
