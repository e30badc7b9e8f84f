-- common/camera.lua follows the panda, up to the edges of the wood. Click to send it there; the wheel zooms.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"
local tween = require "ejoy2d.tween"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }
package.path = folder .. "../common/?.lua;" .. package.path

local camera = require "camera" (128, 96, { 0, 0, 400, 300 })

local world = sprite.group { order = "y" }
for i = 1, 90 do
	world:add(ej.sprite("art", i % 4 == 0 and "tree" or "bush")):ps(i * i * 37 % 401, i * 67 % 307)
end
local panda = world:add(ej.sprite("art", "panda"))
panda:ps(64, 48)
panda:play()

ej.start {
	update = function(seconds) camera:follow(panda.x, panda.y, seconds) end,
	drawframe = function()
		ej.clear(0xff6fb85c)
		world:draw(camera)
	end,
	touch = function(what, screen_x, screen_y)
		if what == "BEGIN" then
			local x, y = camera:to_world(screen_x, screen_y)
			panda.scale_x = x < panda.x and -1 or 1
			tween.to(panda, math.sqrt((x - panda.x) ^ 2 + (y - panda.y) ^ 2) / 50, { x = x, y = y })
		end
	end,
	on_wheel = function(_, notches) camera:zoom(math.max(0.5, math.min(camera.scale * 1.2 ^ notches, 3))) end,
}
