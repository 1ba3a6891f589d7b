-- The balloons in the sky, and the weather cards, at the browser table.

local sky = require("aloft.sky")
local S = sky.state

local SEAT = any_seat()
local WIDTH, HEIGHT, LEFT, TOP, GROUND = 4, 2.2, 0.5, 1, 2.3
local COLOUR = { sun = "#ffe9a3", rain = "#c5d8f5", wind = "#d3f2e6" }
local EFFECT = { sun = "lifts by %d", rain = "drops by %d", wind = "steals %d" }

local function draw_cloud(x, y, size, colour)
  draw("circle", { x = x, y = y + 0.08 * size, width = size, height = 0.4 * size, colour = colour })
  draw("circle", { x = x - 0.05 * size, y = y - 0.08 * size, size = 0.5 * size, colour = colour })
end

local function draw_weather(weather, x, y, size)
  if weather == "sun" then
    draw("star", { x = x, y = y, size = size, colour = "orange" })
    draw("star", { x = x, y = y, size = size, colour = "orange", angle = 36 })
    draw("circle", { x = x, y = y, size = 0.62 * size, colour = "yellow" })
    return
  end
  local rain = weather == "rain"
  local colour = rain and "blue" or "teal"
  for i = -1, 1 do
    local drop = { (0.25 * i + 0.05) * size, 0.2 * size, (0.25 * i - 0.05) * size, 0.45 * size }
    local gust = { (0.1 * i - 0.35) * size, 0.28 * i * size, (0.1 * i + 0.35) * size, 0.28 * i * size }
    draw("line", { x = x, y = y, points = rain and drop or gust, colour = colour, thickness = size / 11 })
  end
  if rain then draw_cloud(x, y - 0.18 * size, size, "#59616b") end
end

local function draw_card(weather, move)
  local effect = EFFECT[weather]:format(sky.STRENGTH[weather])
  local hint = string.format("%s %s, and is blocked by %s", weather, effect, sky.BLOCKED_BY[weather])
  local colour = move and "white" or COLOUR[weather]
  draw("card", { width = 1.1, height = 1.3, colour = colour, hint = hint, move = move }, function()
    draw_weather(weather, 0, -0.25, 0.62)
    draw("text", { y = 0.23, height = 0.3, text = weather, text_size = 0.24, ink = "black" })
    draw("text", { y = 0.48, height = 0.2, text = effect, text_size = 0.16, ink = "black" })
  end)
end

local function draw_balloon(seat, ceiling, called)
  local height = S.height[seat]
  draw("circle", {
    id = seat, x = LEFT + WIDTH * (seat - 0.5) / players, y = GROUND - (GROUND - TOP) * height / ceiling,
    width = 0.5, height = 0.54, colour = sky.aloft(seat) and seat or "grey", text = height, pick = { SEAT, seat },
    hint = string.format("%s, at height %d", seat_name(seat), height),
  }, function()
    draw("line", { points = { -0.15, 0.22, -0.05, 0.38, 0.05, 0.38, 0.15, 0.22 }, colour = "brown", thickness = 0.015 })
    draw("square", { y = 0.41, width = 0.14, height = 0.1, colour = "brown" })
    if called and seat == S.target then draw_weather(S.weather, -0.22, -0.3, 0.36) end
  end)
end

local function draw_sky(called)
  draw_board { width = WIDTH, height = HEIGHT, colour = "#b5def7", title = "Tonight all sink by " .. S.round }
  draw_cloud(1.5, 1.6, 0.6, "#e8f5fd")
  draw_cloud(2.6, 0.7, 0.5, "#e8f5fd")
  draw_cloud(3.7, 1.9, 0.7, "#e8f5fd")
  draw("circle", { x = 1.4, y = 2.95, width = 3.6, height = 0.7, colour = "#7cbf6b" })
  draw("circle", { x = 3.8, y = 3, width = 3.6, height = 0.7, colour = "#5fa855" })
  local ceiling = math.max(sky.START_HEIGHT, S.height:max())
  for seat = 1, players do draw_balloon(seat, ceiling, called) end
end

local function claim()
  local caller, target = seat_name(turn_seat()), seat_name(S.target)
  if not sky.blocked() then return string.format("%s calls %s on %s.", caller, S.weather, target) end
  return string.format("%s claims %s, to block %s's %s.", seat_name(S.claimant), sky.claimed_card(), caller, S.weather)
end

look(function(viewer)
  local called = outer_seat() ~= 0 -- There is an outer seat only while a call is being answered.
  draw_page { instruction = called and claim() }
  draw_sky(called)
  if viewer == 0 then return end
  if viewer == turn_seat() and not called then
    draw_row { title = "Call any weather" }
    for _, weather in ipairs(sky.CARD) do draw_card(weather, { "call", weather }) end
  end
  draw_row { title = "Your hand" }
  for _, weather in ipairs(S.hand[viewer]) do draw_card(weather) end
end)
