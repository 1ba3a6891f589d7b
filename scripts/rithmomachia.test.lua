require("rithmomachia.tests.moves")
require("rithmomachia.tests.captures")
require("rithmomachia.tests.endings")
require("rithmomachia.tests.lookups")
