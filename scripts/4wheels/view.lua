local discs = require("4wheels.discs")
local position = require("4wheels.position")

local S = position.state

-- Seen from the joystick: a disc on each side, and a window in each corner.
local LAYOUT = { "NW", "N", "NE", "W", "", "E", "SW", "S", "SE" }

local function window_text(window)
  local card = position.card_in(window)
  if S.claimed:has(window) then return "[" .. card .. "]", turn_seat() end
  return S.free:has(card) and card or "(" .. card .. ")"
end

local function disc_text(name)
  local disc = S.disc[name]
  local travel = disc.tenths > 0 and string.format(" %.1f", disc.tenths / 10) or ""
  return string.format("%s %s %s%s", name, disc.on and "on" or "off", disc.clockwise and "cw" or "ccw", travel)
end

view(function()
  show_grid {
    columns = 3, rows = 3, labels = "none",
    cell = function(at)
      local place = LAYOUT[at]
      if discs.SOURCES[place] then return window_text(place) end
      return place ~= "" and disc_text(place) or position.countdown() or " "
    end,
  }
  show_text("cw turns clockwise; (card) is taken; [card] is claimed")
  show("community")
  show("hand")
end)
