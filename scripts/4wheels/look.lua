-- The cabinet at the browser table. Its devices turn the discs and light the lamps, so this only says where they are.

local discs = require("4wheels.discs")
local position = require("4wheels.position")

local S = position.state

local CASE, PLATE, STEEL, LAMP, FACE = "#2b303a", "#14171c", "#59616e", "#ffb52e", "#f6efdc"
local SUITS = { S = "♠", C = "♣", H = "♥", D = "♦" }
local BEARING = { N = 0, NE = 45, E = 90, SE = 135, S = 180, SW = 225, W = 270, NW = 315 }
local SIDE, CENTRE, HUB, RIM, PRINT = 12, 6.5, 3.5, 2.44, 2

-- The point so far from the origin, at so many degrees clockwise from the top.
local function polar(distance, degrees)
  return distance * math.sin(math.rad(degrees)), -distance * math.cos(math.rad(degrees))
end

local function draw_disc(name)
  local x, y = polar(HUB, BEARING[name])
  local disc = S.disc[name]
  x, y = CENTRE + x, CENTRE + y
  draw("circle", { device = "disc " .. name, x = x, y = y, size = 2 * RIM, colour = FACE }, function()
    for slot = 0, discs.NOTCHES - 1 do
      local symbol, degrees = discs.symbol(name, slot, 0), 360 * slot / discs.NOTCHES
      local across, down = polar(PRINT, degrees)
      draw("text", {
        x = across, y = down, angle = degrees + 180 - BEARING[name], -- upright as it passes the middle
        text = SUITS[symbol] or symbol, text_size = SUITS[symbol] and 0.75 or 0.52,
        ink = (symbol == "H" or symbol == "D") and "#cc2525" or "black",
      })
    end
  end)
  draw("circle", {
    x = x, y = y, size = 2.3, colour = disc.on and "#1f7a52" or STEEL, outline = PLATE, text = name, text_size = 0.8,
    caption = not disc.on and "off" or disc.clockwise and "on ↻" or "on ↺",
  })
end

-- A frame around the two symbols that meet, its lamp, and the card that they make.
local function draw_window(window)
  local card = position.card_in(window)
  local function place(distance, thing)
    local x, y = polar(distance, BEARING[window])
    thing.x, thing.y = CENTRE + x, CENTRE + y
    return thing
  end
  local spinning, claimed = S.tick > 0, S.claimed:has(window)
  local taken = not spinning and not S.free:has(card)
  draw("square", place(HUB / math.sqrt(2), {
    width = 1.85, height = 0.86, angle = BEARING[window], colour = "none", outline = LAMP, thickness = 0.09,
  }))
  draw("circle", place(4.1, { size = 0.62, colour = PLATE }))
  draw("circle", place(4.1, { device = window, size = 0.48, colour = LAMP }))
  draw("card", place(6.1, {
    id = window, width = 1.7, text = card, back = spinning, opacity = taken and 0.3 or 1, move = { "claim", window },
    outline = claimed and LAMP, thickness = claimed and 0.2 or 0.02,
    device = S.claiming and "stick" or nil, reading = S.claiming and window or nil,
    hint = taken and card .. " is taken",
  }))
end

local function draw_wheels()
  draw_board { width = SIDE, height = SIDE, colour = CASE }
  for _, name in ipairs(discs.DISC) do draw_disc(name) end
  for _, window in ipairs(discs.WINDOW) do draw_window(window) end
  draw("circle", {
    device = "countdown", x = CENTRE, y = CENTRE, size = 1.8, colour = PLATE, ink = "#ff5240", text_size = 1.25,
  })
end

-- A cross of switches around a start button. A lever is down while its switch is off.
local function draw_bank(bank, x, button, title, marks)
  draw("text", { x = x, y = 0.9, width = 3.6, text = title, text_size = 0.4, ink = FACE })
  for _, name in ipairs(discs.DISC) do
    local across, down = polar(1.3, BEARING[name])
    local switch = {
      device = bank .. " " .. name, move = { bank, name },
      x = x + across, y = 3.4 + down * 1.1, width = 1.15, height = 1.35, colour = PLATE,
    }
    draw("square", switch, function() draw("square", { y = 0.31, width = 0.95, height = 0.55, colour = "#2f6fb5" }) end)
    draw("text", { x = switch.x, y = switch.y - 0.31, text = marks[1], text_size = 0.44, ink = FACE })
    draw("text", { x = switch.x, y = switch.y + 0.31, text = marks[2], text_size = 0.44, ink = FACE })
  end
  draw("disc", { device = button, move = { "start" }, x = x, y = 3.4, size = 1.15, colour = "red", text = "Start" })
end

local function draw_joystick(x, y)
  for _, way in ipairs(discs.STICK) do
    if BEARING[way] then
      local points = {}
      for _, corner in ipairs { { 0.8, -20 }, { 2.05, -21 }, { 2.05, 0 }, { 2.05, 21 }, { 0.8, 20 } } do
        points[#points + 1], points[#points + 2] = polar(corner[1], BEARING[way] + corner[2])
      end
      draw("polygon", { device = "stick", reading = way, x = x, y = y, points = points, colour = STEEL }, function()
        local across, down = polar(1.55, BEARING[way])
        local colour = discs.SOURCES[way] and LAMP or FACE
        draw("triangle", { x = across, y = down, size = 0.4, angle = BEARING[way], colour = colour })
      end)
    end
  end
  draw("disc", { device = "stick", x = x, y = y, size = 1.35, colour = "black", outline = FACE })
  draw("square", {
    device = "stick press", move = { "confirm" }, x = x, y = y + 2.75, width = 3, height = 1.05,
    colour = LAMP, text = "Take",
  })
end

local function draw_cards(cards, places, middle, title, colour)
  draw("square", {
    x = middle, y = 6.85, width = places * 0.95, height = 0.56, colour = colour, text = title, text_size = 0.38,
  })
  for i = 1, places do
    local x, card = middle + (i - (places + 1) / 2) * 0.97, i <= #cards and cards[i]
    draw("card", { x = x, y = 7.9, width = 0.9, text = card, colour = not card and PLATE })
  end
end

local function draw_controls()
  draw_board { width = 12.4, height = 8.2, colour = CASE }
  draw_bank("power", 2.45, "left button", "Power", { "on", "off" })
  draw_joystick(6.7, 2.7)
  draw_bank("direction", 10.95, "right button", "Direction", { "↺", "↻" })
  draw_cards(S.hand[1], position.HAND_SIZE, 3, seat_name(1), 1)
  draw_cards(S.community, 2, 6.7, "Shared", STEEL)
  draw_cards(S.hand[2], position.HAND_SIZE, 10.4, seat_name(2), 2)
end

local function task()
  if #S.claimed > 0 then return "press Take, or change your claim." end
  if S.claiming then return "claim a card, or two opposite ones." end
  if S.tick > 0 then return "hold the joystick towards a disc that is on." end
  if S.left_locked and S.right_locked then return "press Start." end
  if S.left_locked then return "flip one direction switch." end
  return S.right_locked and "flip one power switch." or "flip one switch on each side."
end

look(function()
  local mover = turn_seat()
  draw_page { instruction = mover ~= 0 and seat_name(mover) .. ", " .. task() }
  draw_wheels()
  draw_controls()
end)
