-- A group that sorts a wood by y, and a camera, which is only an srt. 19_camera has a fuller one.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local world = sprite.group { order = "y" }
math.randomseed(1)
for i = 1, 300 do
	world:add(ej.sprite("art", i % 4 == 0 and "tree" or "bush")):ps(math.random(-400, 400), math.random(-400, 400))
end
local panda = world:add(ej.sprite("art", "panda"))
panda:play()

local camera, angle = { x = 0, y = 0 }, 0

ej.start {
	update = function(seconds)
		angle = angle + seconds / 8
		panda:ps(250 * math.sin(angle), 250 * math.cos(angle))
		panda.scale_x = panda.y > 0 and 1 or -1
		camera.x, camera.y = 64 - panda.x, 60 - panda.y
	end,
	drawframe = function()
		ej.clear(0xff6fb85c)
		world:draw(camera) -- one call, which skips what is out of view
	end,
}
