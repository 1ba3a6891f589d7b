std = "lua51"
max_line_length = 120
exclude_files = { "**/testdata/**" }

read_globals = {
  "game", "players", "option", "state", "setup", "action", "test", "seats", "score", "invariant",
  "view", "query", "bot", "sample", "statistic",
  "int", "range", "bool", "enum", "cards", "digits", "any_seat", "owner", "cell", "optional",
  "array", "per_seat", "per_name", "record", "list", "deck", "grid", "hidden", "private",
  "offer", "roll", "force_roll", "say", "tell", "outer_seat", "turn_seat", "seats_from", "seat_name",
  "seat_after", "may_see",
  "device", "trigger", "outputs", "set_led", "set_display", "set_motor", "require_switch",
  "look", "draw", "draw_board", "draw_row", "draw_chart", "draw_page",
  "show", "show_text", "show_grid", "show_table", "legal_moves", "random",
}

local scenarios = {
  globals = { "S" },
  read_globals = {
    "scenario", "force", "play", "play_bot", "is_legal", "legal", "asked", "set_option",
    "scores", "winners", "messages", "shown", "ask", "expect",
  },
}
files["**/*.test.lua"] = scenarios
files["**/tests/*.lua"] = scenarios
