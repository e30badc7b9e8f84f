-- A map in Tiled's format, with a panda that walks along its path. `make` imports it with
--     ejpack import park.tmx -o packed/park.lua --filter nearest
local ej = require "ejoy2d"
local map = require "ejoy2d.map"
local tween = require "ejoy2d.tween"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art", "park" }

local park = map.new("park", "park", { sorted = { "things" } })
local start, finish = assert(park:object "start"), assert(park:object "finish")

local panda = park:layer("things").group:add(ej.sprite("art", "panda"))
panda:ps(start.x, start.y)
panda:play()
local seconds = (finish.x - start.x) / start.properties.speed
tween.to(panda, seconds, { x = finish.x }):to(panda, 0, { scale_x = -1 })
	:to(panda, seconds, { x = start.x }):to(panda, 0, { scale_x = 1 })
	:loop()

local camera = { x = 0 }

ej.start {
	drawframe = function()
		camera.x = math.max(128 - park.width, math.min(64 - panda.x, 0))
		ej.clear()
		park:draw(camera)
	end,
}
