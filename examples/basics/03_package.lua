-- A package: many pictures on one texture, each under its file's name. `make` packs this one with
--     ejpack atlas art -o packed/art.lua --filter nearest --pivot bottom --rate 8
local ej = require "ejoy2d"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local tree, bush, crate = ej.sprite("art", "tree"), ej.sprite("art", "bush"), ej.sprite("art", "crate")
tree:ps(50, 70)
crate:ps(92, 68)

ej.start {
	drawframe = function()
		ej.clear(0xff6fb85c)
		tree:draw()
		crate:draw()
		for x = 14, 114, 20 do
			bush:draw { x = x, y = 92 } -- one sprite stamps any number of copies
		end
	end,
}
