local board = require("madn.board")

-- Piece ids and field numbers count from 0, so their indices here are one higher.
return state {
  progress = per_seat(array(4, range(board.HOUSE, board.END))),
  occupant = array(board.FIELDS, owner()), -- the same pieces by field, which saves searching for them
  contenders = deck(any_seat()), -- those still in the roll-off; after it, only the beginner
  die = per_seat(range(0, 6)), -- 0 until the seat has rolled
  lying = record { pips = range(0, 6), roller = owner() }, -- the die as it was last thrown
  tries = range(0, 3),
  finishers = list(3, any_seat()),
  showing_ids = bool(false),
}
