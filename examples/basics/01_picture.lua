-- A lone image file as a sprite. It goes wherever you click.
local ej = require "ejoy2d"

local folder = arg[0]:match "^.*[/\\]" or ""
local tree = ej.image(folder .. "art/tree.png", { filter = "nearest" })
tree.pivot_x, tree.pivot_y = 28, 30
tree:ps(512, 384, 8)

ej.start {
	touch = function(_, x, y) tree:ps(x, y) end,
	drawframe = function()
		ej.clear(0xff6fb85c)
		tree:draw()
	end,
}
