local b = dofile "scenes/support.lua"
local sprite = require "ejoy2d.sprite"
local group, camera = sprite.group(), { x = 0, y = 0 }
for i = 0, b.WORLD * b.WORLD - 1 do
	group:add(b.new "dot"):ps(i % b.WORLD * 16, i // b.WORLD * 16)
end
b.play(function()
	camera.x, camera.y = camera.x - 7, camera.y - 5
end, function()
	group:draw(camera)
end)
