-- Named children and anchors, which porter.lua describes. Click to give the panda something else to carry.
local ej = require "ejoy2d"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "?", "porter" }

local porter = ej.sprite("porter", "porter")
porter:ps(64, 72)
porter:play()
porter.body:play() -- a named child keeps its own frame

local LOADS, carried = { "crate", "lantern", "bush" }, 0

local function carry_next()
	carried = carried % #LOADS + 1
	porter.head = ej.sprite("porter", LOADS[carried]) -- assigning mounts it
end
carry_next()

ej.start {
	touch = function(what)
		if what == "BEGIN" then
			carry_next()
		end
	end,
	drawframe = function()
		ej.clear(0xff6fb85c)
		porter:draw()
	end,
}
