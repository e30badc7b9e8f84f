local b = dofile "scenes/support.lua"
local sprite = require "ejoy2d.sprite"
local group, camera = sprite.group(), { x = 10, y = 10, scale = 0.95 }
for i = 1, b.HEROES do
	local hero = group:add(b.new "hero")
	hero:ps(b.random(b.WIDTH), b.random(b.HEIGHT))
	hero.frame = i
	hero:play()
end
b.play(function() end, function()
	group:draw(camera)
end)
