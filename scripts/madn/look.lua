-- The board, the die and the buttons at the browser table.
local S = require("madn.state")
local admin = require("madn.admin")
local board = require("madn.board")
local pieces = require("madn.pieces")
local turn = require("madn.turn")

local CENTRE, LINES = 6, "#3b3325"
local HOUSES = { { 1.5, 10.5 }, { 1.5, 1.5 }, { 10.5, 1.5 }, { 10.5, 10.5 } }

local X, Y, TRACK = {}, {}, {}
for cell, field in ipairs(board.LAYOUT) do
  if field then X[field], Y[field] = (cell - 1) % board.SIZE + 1, math.ceil(cell / board.SIZE) end
end
for field = 0, 40 do
  table.insert(TRACK, X[field % 40])
  table.insert(TRACK, Y[field % 40])
end

local function draw_field(field, seat)
  local x, y = X[field], Y[field]
  draw("circle", { x = x, y = y, size = 0.8, colour = "white", outline = LINES, hint = admin.enabled and field })
  if seat then draw("circle", { x = x, y = y, size = 0.76, colour = seat, opacity = 0.28 }) end
end

local function draw_fields()
  draw("line", { points = TRACK, colour = LINES, thickness = 0.07 })
  for seat, house in ipairs(HOUSES) do
    local last, deepest = board.FIELD[seat][board.GOAL - 1], board.FIELD[seat][board.END]
    draw("square", { x = house[1], y = house[2], size = 2.05, colour = seat, opacity = 0.45 })
    draw("line", { points = { X[last], Y[last], X[deepest], Y[deepest] }, colour = seat, thickness = 0.16 })
  end
  for seat, fields in ipairs(board.FIELD) do
    local start = fields[board.START]
    for progress = board.HOUSE, board.START do draw_field(fields[progress], seat) end
    for progress = 1, 9 do draw_field(fields[progress]) end
    for progress = board.GOAL, board.END do draw_field(fields[progress], seat) end
    draw("triangle", { x = X[start], y = Y[start], size = 0.34, angle = 90 * (seat - 1), colour = LINES })
  end
end

local function draw_piece(seat, id, numbered, movable)
  local field = pieces.field(seat, id)
  draw("disc", {
    id = seat .. "-" .. id, x = X[field], y = Y[field], size = 0.74, colour = seat,
    text = numbered and id, move = movable and { "piece", id },
    hint = string.format("%s's piece %d, on field %d", seat_name(seat), id, field),
  })
end

local function draw_target(seat, id)
  local field = board.FIELD[seat][pieces.destination(seat, id, S.die[seat])]
  draw("ring", { x = X[field], y = Y[field], size = 0.9, thickness = 0.1, colour = seat, with = seat .. "-" .. id })
end

local function instruction(seat)
  local name = seat_name(seat)
  if turn.rolling_off() then return name .. ", roll to see who begins." end
  if S.tries == 0 then return string.format("%s, move a piece with your %d.", name, S.die[seat]) end
  if not pieces.need_six(seat) then return name .. ", roll the die." end
  return string.format("%s, roll a six. Tries left: %d.", name, S.tries)
end

look(function()
  local mover, movable = turn_seat(), {}
  if mover ~= 0 and not turn.due_to_roll() then
    for _, id in ipairs(pieces.choices(mover, S.die[mover])) do movable[id] = true end
  end
  draw_page {
    instruction = mover ~= 0 and instruction(mover), background = mover, admin = admin.enabled,
    log_colours = { Red = 1, Blue = 2, Green = 3, Yellow = 4 },
  }

  draw_board { width = board.SIZE, height = board.SIZE, colour = "#f7e7b4" }
  draw_fields()
  for seat = 1, players do
    for id = 0, 3 do
      local may_move = seat == mover and movable[id]
      draw_piece(seat, id, may_move or seat == mover and S.showing_ids, may_move)
    end
  end
  for id in pairs(movable) do draw_target(mover, id) end
  draw("die", {
    id = "die " .. S.tries, -- With a new id it tumbles, even where the same number comes again.
    x = CENTRE, y = CENTRE, size = 0.92, text = S.lying.pips, outline = S.lying.roller, move = { "roll" },
  })

  draw_row()
  draw("button", { text = "Dice", colour = mover, move = { "roll" } })
  for id = 0, 3 do draw("button", { text = id, colour = mover, move = { "piece", id } }) end
end)
